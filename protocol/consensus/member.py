"""A member's duties: to write its entries, seal what it has checked, and sign the result."""

import math

from engine import Move
from protocol.consensus.audience import Audience
from protocol.consensus.choices import TableChoices
from protocol.consensus.failure_detector import Presence
from protocol.consensus.regroup import RegroupVote
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Signer
from protocol.game.move_step import Play
from protocol.game.seating_steps import Seating
from protocol.game.steps import Author
from protocol.wire.messages import (
    BoundLeave,
    Entry,
    Heartbeat,
    HeartbeatWithChoices,
    Leave,
    Result,
    Seal,
    Stance,
)
from protocol.wire.signed import Verified


class Member:
    def __init__(
        self, signer: Signer, replica: Replica, presence: Presence, choices: TableChoices
    ) -> None:
        self.regroup = RegroupVote(signer, replica, presence, choices)
        self.result: Verified[Result] | None = None
        self._signer = signer
        self._replica = replica
        self._presence = presence
        self._choices = choices
        self._last_said: object = None

    @property
    def _me(self) -> int:
        return self._signer.member

    @property
    def _may_sign(self) -> bool:
        group = self._replica.log.group
        return self._me in group.members and self._signer.pledge.frees(group)

    def write_entry(self, move: Move | None, audience: Audience) -> bool:
        """Sign this member's part in the open step if it is due, and say whether it was."""
        step, spec, me = self._replica.log.open_step, self._replica.log.spec, self._me
        if spec is None or me not in spec.authors or step.held(Entry, me):
            return False
        undecided = isinstance(spec, Play) and move is None
        undecided |= isinstance(spec, Seating) and not audience.is_complete
        if undecided or self._replica.exclusions.charges or not self._may_sign:
            return False
        signer, seating = self._signer, (audience.admitted, audience.seats)
        payload = spec.write(
            Author(signer.identity, me, step.place(me), move, signer.lasting, *seating)
        )
        self._replica.admit(signer.sign(Entry(step.number, step.previous, payload)))
        return True

    def do_duties(self) -> None:
        replica, log = self._replica, self._replica.log
        seal = replica.examine()
        if seal and self._may_sign and not log.open_step.held(Seal, self._me):
            replica.admit(self._signer.sign(seal))
        self._sign_result()
        self._time_the_others()
        self.regroup.run()

    def give_notice(self) -> None:
        """A result that we may have signed must keep its quorum, so then that is our last word."""
        replica = self._replica
        if self._me in replica.exclusions.notices:
            return
        if not replica.log.was_decided_with(self._me):
            replica.admit(self._signer.sign(self._notice()))
        elif not replica.is_finished:
            self._sign_result()

    def heartbeat(self, links: set[int], *, due: bool, ended: bool) -> Verified[Heartbeat] | None:
        """A sign of life, if one is due or what it says has changed."""
        signer, regroup, choices = self._signer, self.regroup, self._choices.own
        here = tuple(sorted(links - self._presence.away.keys()))
        stance = Stance(
            here, signer.pledge.ballot, signer.voted, regroup.wish, regroup.impatient, ended
        )
        said, self._last_said = self._last_said, (stance, choices)
        if not due and said == self._last_said:
            return None
        if self._replica.log.charter.version == 1:
            return signer.sign(Heartbeat(signer.tick(), stance))
        return signer.sign(HeartbeatWithChoices(signer.tick(), stance, choices))

    def _sign_result(self) -> None:
        replica, log = self._replica, self._replica.log
        if log.decision and self._may_sign and self._me in replica.debtors():
            self.result = self._signer.sign(Result(log.group.ballot, log.decision.digest))
            replica.admit(self.result)

    def _notice(self) -> Leave:
        log, pledge = self._replica.log, self._signer.pledge
        if log.charter.version == 1:
            return Leave(pledge)
        trusted = set(log.group.members) - self._replica.exclusions.charges.keys()
        stay_out = tuple(m for m in range(len(log.charter.keys)) if m not in trusted)
        step, seated = log.firm_height, self._me in log.group.members
        head = log.history.head_at(step)
        return BoundLeave(pledge, step, head, "resigned" if seated else "dropped", stay_out)

    def _time_the_others(self) -> None:
        """Nobody is late while a step could not close anyway, or while a vote binds them."""
        replica, log, presence = self._replica, self._replica.log, self._presence
        if self._choices.is_paused:
            presence.restart_clocks()
        held_up = presence.away or not replica.exclusions.members.isdisjoint(log.group.members)
        debtors = replica.debtors() if self._may_sign and not held_up else ()
        free = {m for m in debtors if presence.stance(m).ballot <= log.group.ballot}
        thinking = isinstance(log.spec, Play) and not log.open_step.head
        turn_time = math.inf if self._choices.readers else log.charter.turn_time or math.inf
        presence.wait_for(free - {self._me}, turn_time if thinking else 0.0)
