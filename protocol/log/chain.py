"""The hash chain of closed steps. Live play, catching up, `resume` and `verify` all append here.

Nothing reaches the script, and so nothing is shown or sent, until its step has closed.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from engine import Over, Text
from protocol.events import Cheated, Event
from protocol.game.script import Regrouped, Script, Why
from protocol.game.steps import Foul, Task
from protocol.log.evidence import Charge, judge
from protocol.log.open_step import Page, head_after
from protocol.wire.charter import Charter
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.identity import Identity
from protocol.wire.messages import Entry, Evidence, Leave, Regroup, Result, Seal, Signed, Step, Vote
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import Note, read


class BadStep(Malformed):
    """A step that no honest peer would have closed."""


@dataclass(frozen=True)
class Outcome:
    over: Over
    digest: bytes
    groups: list[Group]  # The one that decided the match and any after it: each may sign for it.

    def is_signed_by(self, result: Note[Result]) -> bool:
        return result.body.digest == self.digest and any(
            group.ballot == result.body.ballot and result.member in group.members
            for group in self.groups
        )


class Log:
    def __init__(
        self, charter: Charter, identity: Identity | None, tell: Callable[[Event], None]
    ) -> None:
        self.charter = charter
        self.script = Script(charter, identity, lambda event: self.tell(event))
        self.steps: list[bytes] = []
        self.heights = {charter.id: 0}  # Each head, and how many steps lead up to it.
        self.regrouped: dict[int, Page] = {}  # Kept, as no closed entries say what was right there.
        self.outcome: Outcome | None = None
        self.tell = tell
        self._running = self.script.run()
        everybody = Group(0, tuple(range(len(charter.keys))))
        self.page = Page(charter.id, 0, charter.id, everybody, next(self._running))

    @property
    def group(self) -> Group:
        return self.page.group

    def append(self, data: bytes) -> None:
        """Check and close an encoded step that came from another peer or from a file."""
        step = decode(data, Step)
        self.close(self._read(step.entries), self._read(step.seals))

    def close(self, entries: list[Note[Any]], seals: list[Note[Any]]) -> None:
        page = self.page
        head = head_after(page.previous, [entry.signed for entry in entries])
        if len(entries) == 1 and isinstance(entries[0].body, Regroup):
            group = entries[0].body.group
            self._require(
                seals, group.members, Vote(page.number, page.previous, group.ballot, head)
            )
            task = self._regroup(entries[0], head)
        else:
            group = page.group
            self._require(seals, group.members, Seal(page.number, page.previous, head))
            given = self._given(entries)
            task = self._resume(lambda: self._running.send(given), head)
        if self.outcome and group not in self.outcome.groups:
            self.outcome.groups.append(group)
        halves = (tuple(note.signed for note in half) for half in (entries, seals))
        self.steps.append(encode(Step(*halves)))
        self.heights[head] = len(self.steps)
        self.page = Page(self.charter.id, len(self.steps), head, group, task)

    def grounds(self, regroup: Note[Regroup]) -> tuple[list[Charge], list[Note[Leave]]]:
        """Check a proposed regroup, and return the charges and leave notices that it rests on."""
        old, new = self.group, regroup.body.group
        charges: list[Charge] = []
        notices: list[Note[Leave]] = []
        for ground in regroup.body.grounds:
            if isinstance(ground, Evidence) and (charge := judge(self, ground)):
                charges.append(charge)
            elif isinstance(ground, Signed) and (notice := self._notice(ground)):
                notices.append(notice)
            else:
                raise BadStep(Text("The grounds for going on without a player are false."))
        excused = [charge.member for charge in charges] + [notice.member for notice in notices]
        gone = set(old.members) - set(new.members)
        pledges = Pledge(()), *(notice.body.pledge for notice in notices)
        if not (
            self.page.is_for(regroup.body)
            and new.members == tuple(member for member in old.members if member not in gone)
            and new.members[:1] == (regroup.member,)
            and len(set(excused) - set(new.members)) == len(excused)
            and all(charge.member in gone for charge in charges)
            and all(pledge.allows(new, old, excused) for pledge in pledges)
        ):
            raise BadStep(Text("Too few players agreed to go on without the others."))
        return charges, notices

    def accuse(self, charge: Charge) -> Cheated:
        name = self.charter.name_of(charge.member)
        return Cheated(self.script.seat_of(charge.member), name, _naming(charge.reason, name))

    def _regroup(self, regroup: Note[Regroup], head: bytes) -> Task[Any] | None:
        charges, notices = self.grounds(regroup)
        self.regrouped[self.page.number] = self.page
        stay = regroup.body.group.members
        gone: dict[int, Why] = {m: "overdue" for m in self.group.members if m not in stay}
        for member in gone.keys() & (notice.member for notice in notices):
            gone[member] = "left"
        for charge in charges:
            gone[charge.member] = "cheated"
            self.tell(self.accuse(charge))
        # If all stay, the same task stands: a regroup alone must not buy anybody a new card.
        if self.outcome or not gone:
            return self.page.task
        return self._resume(lambda: self._running.throw(Regrouped(gone)), head)

    def _given(self, entries: list[Note[Any]]) -> dict[int, Any]:
        page = self.page
        if (
            page.task is None
            or tuple(entry.member for entry in entries) != page.task.authors
            or not all(isinstance(e.body, Entry) and page.is_for(e.body) for e in entries)
        ):
            raise BadStep(Text("The step does not hold the entries that were due."))
        given = {}
        for entry in entries:
            try:
                given[entry.member] = page.check(entry)
            except Foul as foul:
                raise BadStep(_naming(foul.charge, self.charter.name_of(entry.member))) from foul
        return given

    def _resume(self, run: Callable[[], Task[Any]], head: bytes) -> Task[Any] | None:
        try:
            return run()
        except StopIteration as stop:
            self.outcome = Outcome(stop.value, head, [])
            return None

    def _read(self, signatures: Sequence[Signed]) -> list[Note[Any]]:
        notes = [note for signed in signatures if (note := read(self.charter, signed))]
        if len(notes) != len(signatures):
            raise BadStep(Text("A signature is false."))
        return notes

    def _notice(self, signed: Signed) -> Note[Any] | None:
        note = read(self.charter, signed)
        return note if note and isinstance(note.body, Leave) else None

    @staticmethod
    def _require(seals: list[Note[Any]], members: tuple[int, ...], body: Seal | Vote) -> None:
        if [(seal.member, seal.body) for seal in seals] != [(member, body) for member in members]:
            raise BadStep(Text("The step is not sealed by every player."))


def _naming(reason: Text, name: str) -> Text:
    template = reason.template
    return Text(template, name=name, **reason.values)
