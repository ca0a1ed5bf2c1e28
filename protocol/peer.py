"""One machine at a started table, sans-I/O: frames and `now` go in, an `Output` comes out.

The peer only wires its parts together: the replica believes, the member signs, gossip sends and
presence keeps the time. A spectator is a peer without the member.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from engine import IllegalMove, Move, Text
from protocol.consensus.failure_detector import HEARTBEAT_S, Presence
from protocol.consensus.gossip import Gossip
from protocol.consensus.member import Member
from protocol.consensus.presence_events import Lookout
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Chose, Item, Notary, Pledged, Woke
from protocol.events import Chat, Ended, Event, Shuffling
from protocol.game.steps import Play
from protocol.pending_move import Turns
from protocol.records import file
from protocol.wire.charter import Charter
from protocol.wire.codec import MAX_CHAT, Malformed, clean, decode
from protocol.wire.identity import Identity
from protocol.wire.messages import (
    Evidence,
    Frame,
    Have,
    Leave,
    Say,
    Signed,
    Stance,
    Status,
    Steps,
    Tick,
    Vote,
)
from protocol.wire.signed import Note, read, short_name

State = Literal["playing", "ended", "left", "dropped", "void"]


@dataclass(frozen=True)
class Output:
    """Write `journal` to disk first. Only then send the frames and show the events."""

    journal: list[bytes]
    frames: list[tuple[bytes, bytes]]
    events: list[Event]
    wake_at: float


class Peer:
    def __init__(
        self, charter: Charter, identity: Identity, journal: Sequence[bytes], now: float
    ) -> None:
        self.state: State = "playing"
        self._charter = charter
        self._identity = identity
        notary = Notary(charter, identity) if identity.key in charter.keys else None
        self._me = notary.member if notary else None
        keep = notary.keep if notary else lambda item: None
        self._replica = Replica(charter, identity if notary else None, keep)
        self._presence = Presence(charter.grace, now)
        self._member = Member(notary, self._replica, self._presence) if notary else None
        self._gossip = Gossip(charter, self._me, lambda m: self._presence.stance(m).links)
        self._turns = Turns(self._me)
        self._lookout = Lookout(self._presence)
        self._said: dict[int, Tick] = {}
        self._false_witnesses: set[bytes] = set()
        self._stance: Stance | None = None
        self._beat_at = now
        if notary:
            self._restore(notary, journal)
        if self.state == "playing":
            self._follow_log()

    @property
    def members(self) -> tuple[bytes, ...]:
        """The keys that are still in the group."""
        return tuple(self._charter.keys[member] for member in self._replica.log.group.members)

    @property
    def settled(self) -> bool:
        """Have the others heard all that they need from us, now that we are done?"""
        log, links = self._replica.log, self._gossip.links
        if self._me is None or self.state == "void":
            return self.state != "playing"
        if self.state == "ended":
            others = set(log.group.members) - {self._me} - self._replica.docket.members
            watching = (have for key, have in links.items() if key not in self._charter.keys)
            return all(self._presence.stance(member).ended for member in others) and all(
                have and have.head == log.page.previous for have in watching
            )
        notice = self._replica.docket.notices.get(self._me)
        haves = [links[key] for key in self.members if key in links]
        return self.state != "playing" and (
            notice is None or all(h and short_name(notice.signed) in h.holds for h in haves)
        )

    def linked(self, key: bytes, now: float) -> None:
        self._gossip.links[key] = None
        self._beat_at = now

    def unlinked(self, key: bytes, now: float) -> None:
        self._gossip.links.pop(key, None)
        if (member := self._gossip.member_at(key)) is not None:
            self._presence.lose(member, now)
            self._beat_at = now

    def receive(self, key: bytes, frame: bytes, now: float) -> None:
        message: Frame = decode(frame, Frame)
        if isinstance(message, Have):
            self._gossip.answer(key, message, self._replica)
        elif self._gossip.member_at(key) is None:
            return  # A spectator only listens.
        elif isinstance(message, Steps):
            self._catch_up(key, message)
        elif isinstance(message, Evidence):
            if self._charter.is_rivalled_by(message.charter) and not self._is_void:
                self._gossip.show_charter(key)
            self._replica.hear(message)
        elif note := read(self._charter, message):
            self._take(note, now)

    def move(self, seat: int, move: Move, now: float) -> None:
        if self._member is None or self.state != "playing":
            raise IllegalMove(Text("You have no seat in this match, so you cannot move."))
        self._member.notary.keep(self._turns.choose(self._replica.log.script, seat, move))

    def chat(self, text: str, now: float) -> None:
        if self._member:
            notary = self._member.notary
            self._take(notary.sign(Say(notary.tick(), clean(text, MAX_CHAT))), now)

    def go_on(self, now: float) -> None:
        """Agree to go on at once without those who are away."""
        if self._member:
            self._member.poll.impatient = True

    def leave(self, now: float) -> None:
        if self.state == "playing":
            self.state = "left"
            if self._member:
                self._member.give_notice()

    def record(self) -> bytes | None:
        finished = self._replica.finish()
        return file.write(self._replica, self._identity) if finished or self._member else None

    def poll(self, now: float) -> Output:
        self._presence.advance(now)
        busy = self.state == "playing" and self._work()
        replica = self._replica
        news, replica.news = replica.news, []
        for item in news:
            self._gossip.spread(item)
        self._beat(now)
        events, replica.events = replica.events, []
        return Output(
            self._member.notary.hand_over() if self._member else [],
            self._gossip.hand_over(),
            events,
            now if busy else min(self._beat_at, self._presence.next_deadline()),
        )

    def _work(self) -> bool:
        """Do one slow thing at most, so that its result goes out first. Is there more to do?"""
        replica, member = self._replica, self._member
        self._follow_log()
        if self.state != "playing":
            return False
        move = self._turns.move(replica.log.script)
        if member and member.owes_entry(move):
            member.write_entry(move)
            # A move is quick to check, so its seal can share the write and the frame.
            if not isinstance(replica.log.page.task, Play):
                return True
        replica.examine()
        if member:
            member.seal()
            member.sign_result()
            member.time_the_others()
            member.poll.run(replica.log)
        closed = replica.close()
        self._follow_log()
        return closed

    def _follow_log(self) -> None:
        replica, member, log = self._replica, self._member, self._replica.log
        self._presence.follow(log.page.previous, set(log.group.members) - {self._me})
        if self._is_void:
            self.state = "void"
        elif member and self._me not in log.group.members and not member.shares_outcome:
            self.state = "dropped"
            member.give_notice()  # A regroup that we were named in may be holding somebody up.
        elif log.outcome and replica.finish():
            self.state = "ended"
            over = log.outcome.over
            digest = log.outcome.digest.hex()
            replica.events.append(Ended(over.winners, over.totals, digest, over.forfeit))
        else:
            away = set(self._presence.away)
            stuck = bool(member and away and not member.poll.could_go_on_without(log.group, away))
            replica.events += self._lookout.changes(log, replica.docket.members, outnumbered=stuck)
            replica.events += self._turns.announce(log)

    @property
    def _is_void(self) -> bool:
        """With two charters and no step sealed, there is no one table to go on at."""
        charge = self._replica.docket.charges.get(0)
        return bool(charge and charge.evidence.charter and not self._replica.log.steps)

    def _take(self, note: Note[Any], now: float) -> None:
        body, replica = note.body, self._replica
        if isinstance(body, Status):
            if self._presence.hear(note, now):
                replica.news.append(note)
        elif isinstance(body, Say):
            if note.member in replica.log.group.members and body.tick > self._said.get(
                note.member, (0, 0)
            ):
                self._said[note.member] = body.tick
                replica.news.append(note)
                if text := clean(body.text, MAX_CHAT):
                    replica.events.append(Chat(self._charter.name_of(note.member), text))
        else:
            replica.admit(note)
            if isinstance(body, Leave):
                self._beat_at = now  # The leaver waits for our `Have`.

    def _beat(self, now: float) -> None:
        due = now >= self._beat_at
        if due:
            self._beat_at = now + HEARTBEAT_S
            self._gossip.announce(self._replica)
        if self._member and self._gossip.links:
            notary = self._member.notary
            stance = self._member.stance(self._gossip.linked_members(), ended=self.state == "ended")
            if due or stance != self._stance:
                self._stance = stance
                self._gossip.spread(notary.sign(Status(notary.tick(), stance)))

    def _catch_up(self, key: bytes, batch: Steps) -> None:
        head = self._replica.log.page.previous
        try:
            self._replica.extend(batch.steps, may_rewind=key not in self._false_witnesses)
        except Malformed:
            # Trying another branch means reading the whole log again, so a liar gets one try.
            self._false_witnesses.add(key)
            raise
        if self._replica.log.page.previous != head:
            self._gossip.announce(self._replica)

    def _restore(self, notary: Notary, journal: Sequence[bytes]) -> None:
        replica = self._replica
        for data in journal:
            item: Item = decode(data, Item)
            match item:
                case Woke():
                    notary.restarts += 1
                case Pledged(group=group):
                    notary.commit_to(group)
                case Chose():
                    self._turns.chosen = item
                case Steps(steps=steps):
                    replica.extend(steps)
                case Evidence():
                    replica.hear(item)
                case Signed() if note := read(self._charter, item):
                    replica.admit(note)
                    if isinstance(note.body, Vote):
                        notary.vote = note.body
        notary.hand_over()  # Reading the journal must not write it again.
        notary.keep(Woke())
        replica.news.clear()
        replica.events = [event for event in replica.events if not isinstance(event, Shuffling)]
        if self._me in replica.docket.notices:
            self.state = "left" if self._me in replica.log.group.members else "dropped"
