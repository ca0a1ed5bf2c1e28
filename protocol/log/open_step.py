"""One place in the log, and the signed messages that have arrived for it."""

from collections.abc import Sequence
from typing import Any

from protocol.game.steps import Task
from protocol.wire.identity import digest
from protocol.wire.messages import Body, Entry, Placed, Regroup, Seal, Signed, Vote
from protocol.wire.quorum import Group
from protocol.wire.signed import Note


def head_after(previous: bytes, entries: Sequence[Signed]) -> bytes:
    return digest("step", previous, *(bytes([entry.member]) + entry.body for entry in entries))


class Page:
    def __init__(
        self, table: bytes, number: int, previous: bytes, group: Group, task: Task[Any] | None
    ) -> None:
        """There is no `task` once the match is decided; only a regroup can follow then."""
        self.number = number
        self.previous = previous
        self.group = group
        self.task = task
        self.entries: dict[int, Note[Entry]] = {}
        self.seals: dict[int, Note[Seal]] = {}
        self.regroups: dict[int, Note[Regroup]] = {}
        self.votes: dict[int, Note[Vote]] = {}
        self._table = table
        self._checked: dict[int, tuple[bytes, Any]] = {}  # Only each member's first is kept.

    def is_for(self, body: Placed) -> bool:
        return (body.step, body.previous) == (self.number, self.previous)

    def place(self, member: int) -> bytes:
        """What binds a proof to this table, step and sender."""
        number = self.number.to_bytes(4, "big")
        return digest("place", self._table, number, self.previous, bytes([member]))

    def check(self, entry: Note[Entry]) -> Any:
        """Return what the entry gives the script, or raise `Foul`."""
        assert self.task is not None
        member, payload = entry.member, entry.body.payload
        known, given = self._checked.get(member, (None, None))
        if payload != known:
            given = self.task.check(member, payload, self.place(member))
            self._checked.setdefault(member, (payload, given))
        return given

    def head_after(self, entries: Sequence[Note[Body]]) -> bytes:
        return head_after(self.previous, [entry.signed for entry in entries])

    def all_entries(self) -> list[Note[Entry]] | None:
        if self.task is None or any(member not in self.entries for member in self.task.authors):
            return None
        return [self.entries[member] for member in self.task.authors]

    def debtors(self) -> set[int]:
        """The members whose entry or seal this step is waiting for."""
        if self.task is None:
            return set()
        if (entries := self.all_entries()) is None:
            return set(self.task.authors) - self.entries.keys()
        head = self.head_after(entries)
        sealed = {member for member, seal in self.seals.items() if seal.body.head == head}
        return set(self.group.members) - sealed

    def voters(self, regroup: Note[Regroup]) -> set[int]:
        wanted = regroup.body.group.ballot, self.head_after([regroup])
        return {m for m, vote in self.votes.items() if (vote.body.ballot, vote.body.head) == wanted}

    def complete(self) -> tuple[list[Note[Any]], list[Note[Any]]] | None:
        """The two halves of a step that has all its signatures."""
        for regroup in self.regroups.values():
            stay = regroup.body.group.members
            if self.voters(regroup).issuperset(stay):
                return [regroup], [self.votes[member] for member in stay]
        all_have_sealed = len(self.seals) == len(self.group.members)
        if all_have_sealed and (entries := self.all_entries()) and not self.debtors():
            return entries, [self.seals[member] for member in self.group.members]
        return None

    def notes(self) -> list[Note[Body]]:
        kinds = self.entries, self.seals, self.regroups, self.votes
        return [note for notes in kinds for note in notes.values()]
