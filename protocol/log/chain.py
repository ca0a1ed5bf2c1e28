"""The hash chain of closed steps. Live play, catching up, `resume` and `verify` all append here.

Nothing reaches the script, and so nothing is shown or sent, until its step has closed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any, NamedTuple

from msgspec import MsgspecError

from engine import Over, Text
from protocol.deck import BadProof
from protocol.events import Cheated, GameEvent, Why
from protocol.game.round_notes import RoundNotes
from protocol.game.script import Regrouped, Script
from protocol.game.steps import Reveal, StepSpec
from protocol.log.evidence import Charge
from protocol.log.open_step import BadStep, Halves, OpenStep, head_after, naming
from protocol.log.regroup_rules import Exclusions, check_regroup
from protocol.wire.charter import Charter
from protocol.wire.codec import MAX_FRAME, decode, encode
from protocol.wire.identity import Identity, digest
from protocol.wire.journal_items import Checkpoint
from protocol.wire.messages import Regroup, Result, Seal, Signed, Step, Vote
from protocol.wire.quorum import Group, Quorum
from protocol.wire.signed import Verified, read


@dataclass(frozen=True)
class Decision:
    """A `final` one needs no results: every branch that honest members sign has it."""

    over: Over
    digest: bytes
    final: bool
    groups: tuple[Group, ...]  # The one that decided the match and any after: each may sign.

    def is_signed_by(self, result: Verified[Result]) -> bool:
        return result.body.digest == self.digest and any(
            group.ballot == result.body.ballot and result.member in group.members
            for group in self.groups
        )


class Exit(NamedTuple):
    member: int
    why: Why
    step: int
    round: int


class Log:
    def __init__(
        self, charter: Charter, identity: Identity | None, tell: Callable[[GameEvent], None]
    ) -> None:
        self.first_charter = charter
        self.script = Script(charter, identity, tell)
        self.steps: list[bytes] = []
        self.heads: list[bytes] = []  # Before each step, and after the last.
        self.scored: list[bytes] = []  # A digest for each round.
        self.final_round: bytes | None = None  # That of the latest whose reveal all have sealed.
        self.exits: list[Exit] = []
        self.decision: Decision | None = None
        # Those who went on without somebody were enough only by the tie-break, or by latecomers.
        self.disputed = False
        self.roster = tuple(range(len(charter.keys)))  # The group when the players last changed.
        self.newcomers = range(0)  # Who have yet to seal a step.
        self._generations = [len(charter.keys)]  # How many keys each charter has had.
        self._heights: dict[bytes, int] = {}
        self._regrouped: dict[int, OpenStep] = {}  # No closed entries say what was right there.
        self.checkpoints: list[Checkpoint] = []
        self._noted_from = 0  # The steps since then can go into a checkpoint.
        self._tell = tell
        self._running = self.script.run()
        self._open(charter.id, Group(0, self.roster), next(self._running))

    def _open(self, head: bytes, group: Group, spec: StepSpec[Any] | None) -> None:
        self.height, self.head, self.group, self.spec = len(self.steps), head, group, spec
        self.heads.append(head)
        self._heights[head] = self.height
        self.open_step = OpenStep(self.charter.id, self.height, head, group, spec)

    @property
    def charter(self) -> Charter:
        return self.script.charter

    @property
    def quorum(self) -> Quorum:
        """Until a step has closed with newcomers, some may not know of them, and count without."""
        if self.charter.version == 1:
            return Quorum(tie_break=True)
        return Quorum(bounds=self._generations[-2 if self.newcomers else -1 :])

    @property
    def forfeit(self) -> bool:
        return self.decision is not None and (self.decision.over.forfeit or self.disputed)

    @property
    def firm_height(self) -> int:
        """How many steps no other branch can undo: all but one, and the regroups after that."""
        return next((n for n in reversed(range(self.height)) if n not in self._regrouped), 0)

    def height_of(self, head: bytes) -> int | None:
        return self._heights.get(head)

    def step_at(self, number: int) -> OpenStep | Step:
        """A place where a regroup closed is given as it stood, like the open one."""
        if number == self.height:
            return self.open_step
        return self._regrouped.get(number) or decode(self.steps[number], Step)

    def was_decided_with(self, member: int | None) -> bool:
        return self.decision is not None and member in self.decision.groups[0].members

    def has_last_reveal_at(self, height: int) -> bool:
        return bool(self.decision and self.decision.digest == _outcome_after(self.heads[height]))

    def append(self, data: bytes) -> None:
        """Check and close an encoded step that came from another peer or from a file."""
        self.close(*self.read(data))

    def read(self, data: bytes) -> Halves:
        """Check a step's signatures. They stay good: a later charter only adds keys."""
        step = decode(data, Step)
        return self._read(step.entries), self._read(step.seals)

    def retrace(self, steps: Sequence[bytes], checkpoints: Mapping[bytes, Checkpoint]) -> None:
        """Append steps that this machine has checked before. `checkpoints` are by their start."""
        first = self.height
        while (done := self.height - first) < len(steps):
            known = checkpoints.get(self.head)
            if not (known and self._skip(known, steps[done : done + known.steps])):
                self.append(steps[done])

    def close(self, entries: list[Verified[Any]], seals: list[Verified[Any]]) -> None:
        head = head_after(self.head, [entry.signed for entry in entries])
        is_regroup = len(entries) == 1 and isinstance(entries[0].body, Regroup)
        in_a_round, ends_it = self.script.is_in_a_round, isinstance(self.spec, Reveal)
        if is_regroup:
            group = entries[0].body.group
            self._require(seals, group.members, self.open_step.vote_for(entries[0]))
            spec = self._regroup(entries[0], head)
        else:
            self._require(seals, self.group.members, Seal(self.height, self.head, head))
            spec = self._take(entries, sealed=True)
            group = self._with_newcomers()
        if self.decision and group not in self.decision.groups:
            self.decision = replace(self.decision, groups=(*self.decision.groups, group))
        halves = (tuple(note.signed for note in half) for half in (entries, seals))
        self.steps.append(encode(Step(*halves)))
        self._open(head, group, spec)
        if is_regroup or ends_it or not in_a_round:
            self._take_notes(keep=ends_it and not is_regroup and not self.decision)

    def accuse(self, charge: Charge) -> Cheated:
        name = self.charter.name_of(charge.member)
        return Cheated(self.script.seat_of(charge.member), name, naming(charge.reason, name))

    def exit_of(self, member: int, why: Why) -> Exit:
        match = self.script.match
        return Exit(member, why, self.height, match.round if match else 1)

    def _take_notes(self, *, keep: bool) -> None:
        notes, first, self._noted_from = self.script.take_notes(), self._noted_from, self.height
        if keep and len(data := notes.to_bytes()) <= MAX_FRAME // 2:
            start, steps = self.heads[first], self.height - first
            self.checkpoints.append(Checkpoint(start, self.head, steps, data))

    def _skip(self, checkpoint: Checkpoint, steps: Sequence[bytes]) -> bool:
        """Take the checkpoint's word for these steps, if they are the ones that it is about."""
        entries = (decode(data, Step).entries for data in steps)
        heads = list(accumulate(entries, head_after, initial=self.head))
        if not steps or heads[-1] != checkpoint.end:
            return False
        try:
            self.script.retell(RoundNotes.from_bytes(checkpoint.notes))
            self._running = self.script.run()
            spec = next(self._running)
        except (ValueError, BadProof, MsgspecError, StopIteration) as error:
            raise BadStep(Text("A checkpoint is damaged.")) from error
        self._heights.update((head, self.height + n) for n, head in enumerate(heads))
        self.steps += steps
        self.heads += heads[1:-1]
        self._note_round(heads[-2], heads[-1], sealed=True)
        self._open(heads[-1], self._with_newcomers(), spec)
        self._take_notes(keep=False)
        self.checkpoints.append(checkpoint)
        return True

    def _take(self, entries: Sequence[Verified[Any]], *, sealed: bool) -> StepSpec[Any] | None:
        given = self.open_step.given(entries, self.charter)
        outcome = head_after(self.head, [entry.signed for entry in entries])
        if isinstance(self.spec, Reveal):
            outcome = self._note_round(self.head, outcome, sealed=sealed)
        try:
            return self._running.send(given)
        except StopIteration as stop:
            final = outcome == self.final_round
            self.decision = Decision(stop.value, outcome, final, (self.group,))
            return None

    def _note_round(self, before: bytes, after: bytes, *, sealed: bool) -> bytes:
        """Hands that only a regroup carries are not final: a later ballot can undo any regroup."""
        modern = self.charter.version > 1
        self.scored.append(outcome := _outcome_after(before) if modern else after)
        if modern and sealed:
            self.final_round = outcome
        return outcome

    def _with_newcomers(self) -> Group:
        self.newcomers = range(self._generations[-1], len(self.charter.keys))
        if not self.newcomers:
            return self.group
        self._generations.append(len(self.charter.keys))
        self.roster = (*self.group.members, *self.newcomers)
        return Group(self.group.ballot, self.roster)

    def _regroup(self, regroup: Verified[Regroup], head: bytes) -> StepSpec[Any] | None:
        basis, new = check_regroup(self, regroup), regroup.body.group
        shown = basis.exclusions
        self._regrouped[self.height] = self.open_step
        for charge in shown.charges.values():
            self._tell(self.accuse(charge))
        spec = self._take(basis.hands, sealed=False) if basis.hands else self.spec
        gone = {m: shown.why_out(m) for m in self.group.members if m not in new.members}
        self.exits += [
            self.exit_of(member, why)
            for member, why in gone.items()
            if why == "cheated" or not self.decision
        ]
        # If all stay, the same step stands: a regroup alone must not buy anybody a new card.
        if self.decision or not gone:
            return spec
        self.disputed |= not self.is_undisputed(new, shown)
        try:
            return self._running.throw(Regrouped(gone))
        except StopIteration as stop:
            self.decision = Decision(stop.value, head, False, ())
            return None

    def is_undisputed(self, new: Group, exclusions: Exclusions) -> bool:
        """Are they more than half, also without each latecomer, whom one player alone let in?"""
        excused = exclusions.without_the_dropped().excused(self.quorum, new, self.group)
        return Quorum(bounds=self._generations).carries(new.members, self.group, excused)

    def _read(self, signatures: Sequence[Signed]) -> list[Verified[Any]]:
        notes = [note for signed in signatures if (note := read(self.charter, signed))]
        if len(notes) != len(signatures):
            raise BadStep(Text("A signature is false."))
        return notes

    @staticmethod
    def _require(seals: list[Verified[Any]], members: tuple[int, ...], body: Seal | Vote) -> None:
        if [(seal.member, seal.body) for seal in seals] != [(member, body) for member in members]:
            raise BadStep(Text("The step is not sealed by every player."))


def _outcome_after(head: bytes) -> bytes:
    """A reveal has one content but many encodings, so its place says all and its head too much."""
    return digest("outcome", head)
