"""A member's duties: to write its entries, seal what it has checked, and sign the result."""

import math

from engine import Move
from protocol.consensus.failure_detector import Presence
from protocol.consensus.regroup import Poll
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Notary
from protocol.game.steps import Author, Play
from protocol.wire.messages import Body, Entry, Leave, Placed, Result, Seal, Stance


class Member:
    def __init__(self, notary: Notary, replica: Replica, presence: Presence) -> None:
        self.notary = notary
        self.poll = Poll(notary, presence, replica.docket, self.publish)
        self._replica = replica
        self._presence = presence

    @property
    def _may_sign(self) -> bool:
        group = self._replica.log.group
        return self.notary.member in group.members and self.notary.pledge.frees(group)

    def publish(self, body: Body) -> None:
        note = self.notary.sign(body)
        if isinstance(body, Placed):  # The replica keeps notices and results, whoever signed them.
            self.notary.keep(note.signed)
        self._replica.admit(note)

    def owes_entry(self, move: Move | None) -> bool:
        page, me = self._replica.log.page, self.notary.member
        return (
            page.task is not None
            and me in page.task.authors
            and me not in page.entries
            and (move is not None or not isinstance(page.task, Play))
            and self._may_sign
            and not self._replica.docket.charges
        )

    def write_entry(self, move: Move | None) -> None:
        page, me = self._replica.log.page, self.notary.member
        assert page.task is not None
        payload = page.task.write(Author(self.notary.identity, me, page.place(me), move))
        self.publish(Entry(page.number, page.previous, payload))

    def seal(self) -> None:
        """Call this only after the entries have been examined."""
        page = self._replica.log.page
        if self._replica.docket.charges or self.notary.member in page.seals or not self._may_sign:
            return
        if entries := page.all_entries():
            self.publish(Seal(page.number, page.previous, page.head_after(entries)))

    def sign_result(self) -> None:
        log = self._replica.log
        signed = (log.group.ballot, self.notary.member) in self._replica.results
        if log.outcome and self._may_sign and not signed:
            self.publish(Result(log.group.ballot, log.outcome.digest))

    def give_notice(self) -> None:
        """A result that we may have signed must keep its quorum, so then we go without a word."""
        if not self.shares_outcome and self.notary.member not in self._replica.docket.notices:
            self.publish(Leave(self.notary.pledge))

    @property
    def shares_outcome(self) -> bool:
        outcome = self._replica.log.outcome
        return outcome is not None and self.notary.member in outcome.groups[0].members

    def time_the_others(self) -> None:
        """Nobody is late while a step could not close anyway, or while a vote binds them."""
        log, presence = self._replica.log, self._presence
        page, group = log.page, log.group
        if presence.away or self._replica.docket.members & {*group.members} or not self._may_sign:
            debtors = set()
        elif page.task:
            debtors = page.debtors()
        else:
            debtors = {m for m in group.members if (group.ballot, m) not in self._replica.results}
        free = {m for m in debtors if presence.stance(m).ballot <= group.ballot}
        thinking = isinstance(page.task, Play) and not page.all_entries()
        thinking_s = (log.charter.turn_time or math.inf) if thinking else 0.0
        presence.expect(free - {self.notary.member}, thinking_s)

    def stance(self, links: set[int], *, ended: bool) -> Stance:
        vote = self.notary.vote
        return Stance(
            links=tuple(sorted(links - self._presence.away.keys())),
            ballot=self.notary.pledge.ballot,
            voted=vote.head if vote else None,
            wish=self.poll.wish,
            impatient=self.poll.impatient,
            ended=ended,
        )
