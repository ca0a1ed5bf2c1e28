"""One machine at a started table, sans-I/O: frames and `now` go in, an `Output` comes out.

The peer only wires its parts together: the replica believes, the member signs, gossip sends and
presence keeps the time. All write to one outbox. A spectator is a peer without the member.
"""

from collections.abc import Sequence

from engine import IllegalMove, Move, Text
from protocol.consensus.failure_detector import HEARTBEAT_S, Presence
from protocol.consensus.gossip import Gossip
from protocol.consensus.member import Member
from protocol.consensus.presence_events import PresenceEvents
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Signer
from protocol.errors import OrderRefused
from protocol.events import Ended
from protocol.game.move_step import Play
from protocol.outbox import Outbox, Output
from protocol.pending_move import PendingMove
from protocol.records import file
from protocol.status import PeerStatus, next_status
from protocol.wire.charter import Charter
from protocol.wire.codec import decode
from protocol.wire.identity import Identity
from protocol.wire.journal_items import JournalItem
from protocol.wire.messages import Evidence, Frame, Have, Heartbeat, Leave, Signed, Steps
from protocol.wire.sanitize import MAX_CHAT, clean
from protocol.wire.signed import read


class Peer:
    def __init__(
        self,
        charter: Charter,
        identity: Identity,
        journal: Sequence[bytes],
        now: float,
        *,
        name: str = "",
        lasting: Identity | None = None,
        attended: bool = False,
    ) -> None:
        """`charter` is the match's first, also on resuming.

        A spectator with a `name` is seen by all. `lasting` is the player's key for standings.
        An `attended` seat that resumes drops nobody whom it has not heard from, until `go_on`.
        """
        self.state = PeerStatus.PLAYING
        self._charter = charter
        self._identity = identity
        self._me = me = charter.member_with(identity.key)
        self._outbox = outbox = Outbox(journals=me is not None)
        self._replica = replica = Replica(charter, None if me is None else identity, outbox)
        self._presence = presence = Presence(charter.grace, now)
        self._presence_events = PresenceEvents(presence, outbox)
        self._gossip = Gossip(me, replica, presence, outbox)
        self._beat_at = now
        self._member: Member | None = None
        past: list[object] = []
        if me is not None:
            items = (decode(data, JournalItem) for data in journal)
            past = [read(charter, item) if isinstance(item, Signed) else item for item in items]
            replica.restore(past)
            self._member = Member(Signer(charter, identity, outbox, past), replica, presence)
        self._pending = PendingMove(me, outbox, past)
        self._follow_log()

    @property
    def charter(self) -> Charter:
        """The charter in force. Its `data` stays the first one's, from which the rest follow."""
        return self._charter

    @property
    def members(self) -> tuple[bytes, ...]:
        """The keys that are still in the group."""
        return tuple(self._charter.keys[member] for member in self._replica.log.group.members)

    @property
    def settled(self) -> bool:
        """Have the others heard all that they need from us, now that we are done?"""
        if self._me is None or self.state in (PeerStatus.PLAYING, PeerStatus.VOID):
            return self.state is not PeerStatus.PLAYING
        if self.state is PeerStatus.ENDED:
            return self._gossip.all_have_the_end()
        notice = self._replica.exclusions.notices.get(self._me)
        return notice is None or self._gossip.all_hold(notice.signed, self.members)

    def linked(self, key: bytes, now: float) -> None:
        self._gossip.link(key)
        self._beat_at = now

    def unlinked(self, key: bytes, now: float) -> None:
        self._gossip.unlink(key)
        if (member := self._charter.member_with(key)) is not None:
            self._presence.lose(member, now)
            self._beat_at = now

    def receive(self, key: bytes, frame: bytes, now: float) -> None:
        message: Frame = decode(frame, Frame)
        if isinstance(message, Have):
            self._gossip.answer(key, message)
        elif key not in self._charter.keys:
            return  # A spectator only listens.
        elif isinstance(message, Steps):
            self._gossip.catch_up(key, message)
        elif isinstance(message, Evidence):
            if self._charter.is_rivalled_by(message.charter) and not self._replica.is_void:
                self._gossip.show_charter(key)
            self._replica.hear(message)
        elif note := read(self._charter, message):
            if not isinstance(note.body, Heartbeat):
                self._replica.admit(note)
            elif self._presence.hear(note.member, note.body, now):
                self._outbox.pass_on(note)
            if isinstance(note.body, Leave):
                self._beat_at = now  # The leaver waits for our `Have`.

    def move(self, seat: int, move: Move, now: float) -> None:
        if self._member is None or self.state is not PeerStatus.PLAYING:
            text = Text("You have no seat in this match, so you cannot move.")
            raise IllegalMove(text, "no_seat")
        self._pending.choose(self._replica.log, seat, move)

    def chat(self, text: str, now: float) -> bool:
        """Say whether the line was sent. It is not if it comes too fast, or from nobody."""
        if self._member:
            self._member.say(clean(text, MAX_CHAT))
        return self._member is not None

    def go_on(self, now: float) -> None:
        """Agree to go on at once without those who are away."""
        if self._member:
            self._member.regroup.stop_waiting()

    def adjourn(self, on: bool, now: float) -> None:
        """Propose or agree to adjourn, or take that back."""
        raise _needs_version_2()

    def adjourn_alone(self, now: float) -> None:
        """Adjourn without asking anybody, as an unattended seat does that has waited too long."""
        raise _needs_version_2()

    def remove(self, seat: int, on: bool, now: float) -> None:
        """Vote to remove a seat, or take that back."""
        raise _needs_version_2()

    def pause(self, on: bool, now: float) -> None:
        """Stop every clock at the table, or start them again whoever stopped them."""
        raise _needs_version_2()

    def sit_out(self, on: bool, now: float) -> None:
        """Show all that this machine plays the seat. The caller makes the moves."""

    def step_away(self, on: bool, now: float) -> None:
        """Show all that this machine has lost its player."""

    def read_scores(self, on: bool, now: float) -> None:
        """Hold the turns' clocks while the player reads the score sheet, for a limited time."""

    def ask_for_seat(self, on: bool, now: float) -> None:
        """Ask as a spectator to play, or take that back. From then on there is a journal."""
        raise _needs_version_2()

    def admit(self, name: str, now: float, *, keep_bots: bool = False) -> None:
        """As host, seat a spectator from the next round: in a bot's place, unless `keep_bots`."""
        raise _needs_version_2()

    def leave(self, now: float) -> None:
        self._follow_log(leaving=True)

    def record(self) -> bytes | None:
        finished = self._replica.finish()
        return file.write(self._replica, self._identity) if finished or self._member else None

    def poll(self, now: float) -> Output:
        self._presence.advance(now)
        self._follow_log()
        busy = self.state is PeerStatus.PLAYING and self._work()
        for news in self._outbox.take_news():
            self._gossip.spread(news)
        self._beat(now)
        return self._outbox.take(now if busy else min(self._beat_at, self._presence.deadline()))

    def _work(self) -> bool:
        """Do one slow thing at most, so that its result goes out first. Is there more to do?"""
        replica, member, log = self._replica, self._member, self._replica.log
        if member is None:
            replica.examine()
        elif member.write_entry(self._pending.move(log)) and not isinstance(log.spec, Play):
            return True  # Only a move is so quick to check that its seal can share the write.
        else:
            member.do_duties()
        closed = replica.close()
        self._follow_log()
        return closed

    def _follow_log(self, *, leaving: bool = False) -> None:
        if self.state is not PeerStatus.PLAYING:
            return
        replica, member, log = self._replica, self._member, self._replica.log
        self._presence.follow(log.head, set(log.group.members) - {self._me})
        self.state = next_status(self.state, replica, self._me, leaving)
        match self.state:
            case PeerStatus.PLAYING:
                stuck = member is not None and member.regroup.is_outnumbered()
                self._presence_events.tell(log, replica.exclusions.members, outnumbered=stuck)
                self._pending.announce(log)
            case PeerStatus.LEFT | PeerStatus.DROPPED if member:
                member.give_notice()  # Even if dropped: a regroup that names us may be waiting.
            case PeerStatus.ENDED if log.decision:
                over, digest = log.decision.over, log.decision.digest.hex()
                self._outbox.tell(Ended(over.winners, over.totals, digest, over.forfeit))

    def _beat(self, now: float) -> None:
        if due := now >= self._beat_at:
            self._beat_at = now + HEARTBEAT_S
            self._gossip.announce()
        if self._member and self._gossip.is_linked:
            links, ended = self._gossip.linked_members(), self.state is PeerStatus.ENDED
            if heartbeat := self._member.heartbeat(links, due=due, ended=ended):
                self._gossip.spread(heartbeat)


def _needs_version_2() -> OrderRefused:
    text = Text("That cannot be done at this table, because a player has an older Talong.")
    return OrderRefused(text, "old_table")
