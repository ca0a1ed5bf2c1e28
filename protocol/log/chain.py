"""The hash chain of closed steps. Live play, catching up, `resume` and `verify` all append here.

Nothing reaches the script, and so nothing is shown or sent, until its step has closed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine import Over, Text
from protocol.events import Cheated, GameEvent
from protocol.game.script import Regrouped, Script
from protocol.game.steps import Foul, StepSpec
from protocol.log.evidence import Charge
from protocol.log.open_step import BadStep, OpenStep, head_after
from protocol.log.regroup_rules import check_regroup
from protocol.wire.charter import Charter
from protocol.wire.codec import decode, encode
from protocol.wire.identity import Identity
from protocol.wire.messages import Entry, Regroup, Result, Seal, Signed, Step, Vote
from protocol.wire.quorum import Group
from protocol.wire.signed import Verified, read


@dataclass(frozen=True)
class Decision:
    over: Over
    digest: bytes
    groups: tuple[Group, ...]  # The one that decided the match and any after: each may sign.

    def is_signed_by(self, result: Verified[Result]) -> bool:
        return result.body.digest == self.digest and any(
            group.ballot == result.body.ballot and result.member in group.members
            for group in self.groups
        )


class Log:
    def __init__(
        self, charter: Charter, identity: Identity | None, tell: Callable[[GameEvent], None]
    ) -> None:
        self.charter = charter
        self.script = Script(charter, identity, tell)
        self.steps: list[bytes] = []
        self.decision: Decision | None = None
        self._heights = {charter.id: 0}  # Each head, and how many steps lead up to it.
        self._regrouped: dict[int, OpenStep] = {}  # No closed entries say what was right there.
        self._tell = tell
        self._running = self.script.run()
        self._open(charter.id, Group(0, tuple(range(len(charter.keys)))), next(self._running))

    def _open(self, head: bytes, group: Group, spec: StepSpec[Any] | None) -> None:
        self.height, self.head, self.group, self.spec = len(self.steps), head, group, spec
        self._heights[head] = self.height
        self.open_step = OpenStep(self.charter.id, self.height, head, group, spec)

    def height_of(self, head: bytes) -> int | None:
        return self._heights.get(head)

    def step_at(self, number: int) -> OpenStep | Step:
        """A place where a regroup closed is given as it stood, like the open one."""
        if number == self.height:
            return self.open_step
        return self._regrouped.get(number) or decode(self.steps[number], Step)

    def only_regroups_from(self, number: int) -> bool:
        return all(later in self._regrouped for later in range(number, self.height))

    def was_decided_with(self, member: int | None) -> bool:
        return self.decision is not None and member in self.decision.groups[0].members

    def append(self, data: bytes) -> None:
        """Check and close an encoded step that came from another peer or from a file."""
        step = decode(data, Step)
        self.close(self._read(step.entries), self._read(step.seals))

    def close(self, entries: list[Verified[Any]], seals: list[Verified[Any]]) -> None:
        head = head_after(self.head, [entry.signed for entry in entries])
        if len(entries) == 1 and isinstance(entries[0].body, Regroup):
            group = entries[0].body.group
            self._require(seals, group.members, self.open_step.vote_for(entries[0]))
            spec = self._regroup(entries[0], head)
        else:
            group = self.group
            self._require(seals, group.members, Seal(self.height, self.head, head))
            given = self._given(entries)
            spec = self._resume(lambda: self._running.send(given), head)
        if self.decision and group not in self.decision.groups:
            self.decision = replace(self.decision, groups=(*self.decision.groups, group))
        halves = (tuple(note.signed for note in half) for half in (entries, seals))
        self.steps.append(encode(Step(*halves)))
        self._open(head, group, spec)

    def accuse(self, charge: Charge) -> Cheated:
        name = self.charter.name_of(charge.member)
        return Cheated(self.script.seat_of(charge.member), name, _naming(charge.reason, name))

    def _regroup(self, regroup: Verified[Regroup], head: bytes) -> StepSpec[Any] | None:
        shown, stay = check_regroup(self, regroup), regroup.body.group.members
        self._regrouped[self.height] = self.open_step
        gone = {m: shown.why_out(m) for m in self.group.members if m not in stay}
        for charge in shown.charges.values():
            self._tell(self.accuse(charge))
        # If all stay, the same step stands: a regroup alone must not buy anybody a new card.
        if self.decision or not gone:
            return self.spec
        return self._resume(lambda: self._running.throw(Regrouped(gone)), head)

    def _given(self, entries: list[Verified[Any]]) -> dict[int, Any]:
        if (
            self.spec is None
            or tuple(entry.member for entry in entries) != self.spec.authors
            or not all(isinstance(e.body, Entry) and self.open_step.is_for(e.body) for e in entries)
        ):
            raise BadStep(Text("The step does not hold the entries that were due."))
        given = {}
        for entry in entries:
            try:
                given[entry.member] = self.open_step.check(entry)
            except Foul as foul:
                raise BadStep(_naming(foul.charge, self.charter.name_of(entry.member))) from foul
        return given

    def _resume(self, run: Callable[[], StepSpec[Any]], head: bytes) -> StepSpec[Any] | None:
        try:
            return run()
        except StopIteration as stop:
            self.decision = Decision(stop.value, head, ())
            return None

    def _read(self, signatures: Sequence[Signed]) -> list[Verified[Any]]:
        notes = [note for signed in signatures if (note := read(self.charter, signed))]
        if len(notes) != len(signatures):
            raise BadStep(Text("A signature is false."))
        return notes

    @staticmethod
    def _require(seals: list[Verified[Any]], members: tuple[int, ...], body: Seal | Vote) -> None:
        if [(seal.member, seal.body) for seal in seals] != [(member, body) for member in members]:
            raise BadStep(Text("The step is not sealed by every player."))


def _naming(reason: Text, name: str) -> Text:
    template, plural = reason.template, reason.plural
    return Text(template, plural, name=name, **reason.values)
