"""Who may go on without the others.

A signed regroup may have closed somewhere without its signer hearing of it. So a signer stays
bound to every group that it has signed, until a group with a higher ballot is known to have closed.
Any two groups that close then share a player who knows of both, and only the later one can go on.
"""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta

from protocol.wire.codec import Message

MAX_MEMBERS = 8
MAX_BALLOT = 1 << 31

MemberId = Annotated[int, Meta(ge=0, lt=MAX_MEMBERS)]
Members = Annotated[tuple[MemberId, ...], Meta(max_length=MAX_MEMBERS)]
Ballot = Annotated[int, Meta(ge=0, le=MAX_BALLOT)]


class Group(Message):
    """The members who seal, in roster order. The table opens with all of them, at ballot 0."""

    ballot: Ballot
    members: Members

    def carried_by(self, some: Collection[int], excused: Collection[int] = ()) -> bool:
        """Are `some` more than half of those who count, or half with the first of them?"""
        counted = [member for member in self.members if member not in excused]
        votes = 2 * sum(member in some for member in counted)
        return not counted or votes > len(counted) or (votes == len(counted) and counted[0] in some)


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

    def allows(self, new: Group, current: Group, excused: Collection[int]) -> bool:
        """May `new` follow `current`, whichever of the groups signed since then has closed?"""
        unsettled = [group for group in self.signed if group.ballot > current.ballot]
        return all(
            new.ballot > group.ballot and group.carried_by(new.members, excused)
            for group in (current, *unsettled)
        )
