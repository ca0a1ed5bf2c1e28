"""One peer's copy of the table: the log, and the signed messages that are not yet part of it.

It decides what to believe and never signs. Whatever it learns comes out as `news`, to pass on.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from protocol.consensus.exclusions import Docket
from protocol.events import Cheated, Event
from protocol.log.chain import BadStep, Log
from protocol.log.evidence import Charge, judge, judge_notes
from protocol.log.open_step import head_after
from protocol.wire.charter import Charter
from protocol.wire.codec import decode
from protocol.wire.identity import Identity
from protocol.wire.messages import (
    Body,
    Entry,
    Evidence,
    Leave,
    Placed,
    Regroup,
    Result,
    Seal,
    Signed,
    Step,
    Steps,
    Vote,
)
from protocol.wire.signed import Note, short_name


class Replica:
    def __init__(
        self,
        charter: Charter,
        identity: Identity | None,
        keep: Callable[[Signed | Evidence | Steps], None],
    ) -> None:
        """`keep` is given what must outlive a crash."""
        self.events: list[Event] = []
        self.news: list[Note[Any] | Evidence | Steps] = []
        self.docket = Docket()
        self.results: dict[tuple[int, int], Note[Result]] = {}  # By ballot and member.
        self._identity = identity
        self._keep = keep
        self._named: set[str] = set()
        # A fast peer is at most one step ahead, since it needs our seal to go further.
        self._early: dict[tuple[int, type], Note[Any]] = {}
        self.log = Log(charter, identity, self._tell)

    def admit(self, note: Note[Any]) -> None:
        body, page = note.body, self.log.page
        if isinstance(body, Leave):
            self._admit_notice(note)
        elif isinstance(body, Result):
            self._admit_result(note)
        elif note.member not in page.group.members:
            return
        elif body.step > page.number:
            self._early[note.member, type(body)] = note
        elif not page.is_for(body):
            self._charge(judge_notes(self.log, [note]))
        elif isinstance(body, Entry | Seal):
            self._admit_once(page.entries if isinstance(body, Entry) else page.seals, note)
        elif isinstance(body, Regroup):
            self._admit_regroup(note)
        elif isinstance(body, Vote):
            self._admit_vote(note)

    def hear(self, evidence: Evidence) -> None:
        self._charge(judge(self.log, evidence))

    def examine(self) -> None:
        """Check the entries that have come. This is where the time for proofs is spent."""
        for entry in self.log.page.entries.values():
            if entry.member not in self.docket.charges:
                self._charge(judge_notes(self.log, [entry]))

    def close(self) -> bool:
        """Close the open step if it has all its signatures."""
        if halves := self.log.page.complete():
            self.log.close(*halves)
            self._turn_page(self.log.steps[-1:])
        return bool(halves)

    def extend(self, steps: Sequence[bytes], *, may_rewind: bool = True) -> None:
        """Take the closed steps that are new to us."""
        for index, data in enumerate(steps):
            body, head = _glance(data)
            height = self.log.heights.get(body.previous)
            if head in self.log.heights:
                continue
            if height != self.log.page.number:
                if height is not None and may_rewind and self._is_outvoted(height, steps[index:]):
                    self._rewind(height, steps[index:])
                return
            self.log.append(data)
            self._turn_page([data])

    def finish(self) -> list[Note[Result]]:
        """The signatures that make the result final, once there are enough of them."""
        for group in self.log.outcome.groups if self.log.outcome else ():
            signers = [m for m in group.members if (group.ballot, m) in self.results]
            if group.carried_by(signers):
                return [self.results[group.ballot, member] for member in signers]
        return []

    def holds(self, *, open_step: bool) -> Iterator[tuple[bytes, Signed | Evidence]]:
        """The messages that we can pass on, each with its name in a `Have`."""
        for member, charge in self.docket.charges.items():
            yield bytes([member]), charge.evidence
        notes: list[Note[Body]] = [*self.docket.notices.values(), *self.results.values()]
        for note in notes + (self.log.page.notes() if open_step else []):
            yield short_name(note.signed), note.signed

    def _admit_once(self, notes: dict[int, Note[Any]], note: Note[Any]) -> None:
        first = notes.setdefault(note.member, note)
        if first is note:
            self.news.append(note)
        elif note.differs_from(first):
            self._charge(judge_notes(self.log, [first, note]))

    def _admit_regroup(self, note: Note[Regroup]) -> None:
        known = self.log.page.regroups.get(note.member)
        if known and known.body.group.ballot >= note.body.group.ballot:
            return
        try:
            charges, notices = self.log.grounds(note)
        except BadStep:
            return
        for charge in charges:
            self._charge(charge)
        for notice in notices:
            self._admit_notice(notice)
        self.log.page.regroups[note.member] = note
        self.news.append(note)

    def _admit_vote(self, note: Note[Vote]) -> None:
        known = self.log.page.votes.get(note.member)
        if not known or known.body.ballot < note.body.ballot:
            self.log.page.votes[note.member] = note
            self.news.append(note)

    def _admit_notice(self, note: Note[Leave]) -> None:
        if note.member not in self.docket.notices:
            self.docket.notices[note.member] = note
            self._keep(note.signed)
            self.news.append(note)

    def _admit_result(self, note: Note[Result]) -> None:
        outcome, key = self.log.outcome, (note.body.ballot, note.member)
        if outcome is None or not outcome.is_signed_by(note):
            self._early[note.member, Result] = note
        elif key not in self.results:
            self.results[key] = note
            self._keep(note.signed)
            self.news.append(note)

    def _charge(self, charge: Charge | None) -> None:
        if not charge or charge.member in self.docket.charges:
            return
        if charge.member in self.log.group.members:
            self.docket.charges[charge.member] = charge
            self._keep(charge.evidence)
            self.news.append(charge.evidence)
            self._tell(self.log.accuse(charge))

    def _tell(self, event: Event) -> None:
        # A cheat is named when found, and would be again when the regroup closes.
        if isinstance(event, Cheated):
            if event.name in self._named:
                return
            self._named.add(event.name)
        self.events.append(event)

    def _turn_page(self, closed: Sequence[bytes]) -> None:
        steps = Steps(tuple(closed))
        self._keep(steps)
        self.news.append(steps)
        self.docket.keep_only(self.log.group.members)
        early, self._early = self._early, {}
        for note in early.values():
            self.admit(note)

    def _is_outvoted(self, height: int, steps: Sequence[bytes]) -> bool:
        """Did a later regroup close on a branch that parts from ours after `height` steps?

        That can undo one step and some regroups, no more: any other step after those has the seal
        of somebody whom the regroup needed.
        """
        undone = range(height + 1, self.log.page.number)
        bodies = (_glance(data)[0] for data in steps)
        return all(number in self.log.regrouped for number in undone) and any(
            isinstance(body, Regroup) and body.group.ballot > self.log.group.ballot
            for body in bodies
        )

    def _rewind(self, height: int, steps: Sequence[bytes]) -> None:
        """The script cannot run backwards, so read the log again and tell it from the start."""
        if self.finish():
            return
        told: list[Event] = []
        log = Log(self.log.charter, self._identity, told.append)
        for data in (*self.log.steps[:height], *steps):
            log.append(data)
        log.tell = self._tell
        self.log, self.results, self._named = log, {}, set()
        for event in told:
            self._tell(event)
        charges, self.docket.charges = self.docket.charges, {}
        self._turn_page(steps)
        for charge in charges.values():
            self.hear(charge.evidence)


def _glance(data: bytes) -> tuple[Placed, bytes]:
    """Where a step claims to stand and the head that it would make, before any check."""
    entries = decode(data, Step).entries
    body: Placed = decode(entries[0].body if entries else b"", Entry | Regroup)
    return body, head_after(body.previous, entries)
