"""Who may go on without the others.

A signed regroup may have closed somewhere without its signer hearing of it. So a signer stays
bound to every group that it has signed, until a group with a higher ballot is known to have closed.
Any two groups that close then share a player who knows of both, and only the later one can go on.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from protocol.wire.codec import Message

MAX_MEMBERS = 8  # At one time.
MAX_KEYS = 64  # In a whole match, since a latecomer never takes over a number.
MAX_BALLOT = 1 << 31

MemberId = Annotated[int, Meta(ge=0, lt=MAX_KEYS)]
Members = Annotated[tuple[MemberId, ...], Meta(max_length=MAX_MEMBERS)]
Ballot = Annotated[int, Meta(ge=0, le=MAX_BALLOT)]


class Group(Message):
    """The members who seal, in roster order. The table opens with all of them, at ballot 0."""

    ballot: Ballot
    members: Members


class Pledge(Message):
    """The groups that one member has signed, each with its latest ballot."""

    signed: Annotated[tuple[Group, ...], Meta(max_length=1 << MAX_MEMBERS)]

    @property
    def ballot(self) -> int:
        return max((group.ballot for group in self.signed), default=0)

    def adding(self, group: Group) -> "Pledge":
        return Pledge((*(old for old in self.signed if old.members != group.members), group))

    def frees(self, current: Group) -> bool:
        """May this member still sign entries, seals and a result for the current group?"""
        return self.ballot <= current.ballot


@dataclass(frozen=True)
class Quorum:
    """How many are enough: more than half, or with the `tie_break` half that includes the first.

    For each of the `bounds`, they must be enough among the members with a number below it.
    """

    tie_break: bool = False
    bounds: Sequence[int] = (MAX_KEYS,)

    def carries(self, some: Collection[int], group: Group, excused: Collection[int] = ()) -> bool:
        counted = [member for member in group.members if member not in excused]
        return all(self._enough(some, [m for m in counted if m < bound]) for bound in self.bounds)

    def allows(self, new: Group, current: Group, pledge: Pledge, excused: Collection[int]) -> bool:
        """May `new` follow `current`, whichever of the groups pledged since then has closed?"""
        in_doubt = [group for group in pledge.signed if group.ballot > current.ballot]
        return all(
            new.ballot > group.ballot and self.carries(new.members, group, excused)
            for group in (current, *in_doubt)
        )

    def _enough(self, some: Collection[int], counted: Sequence[int]) -> bool:
        lead = 2 * sum(member in some for member in counted) - len(counted)
        return not counted or lead > 0 or (self.tie_break and lead == 0 and counted[0] in some)
