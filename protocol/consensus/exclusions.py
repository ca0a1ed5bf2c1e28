"""The reasons not to wait for somebody: evidence against them, or their own leave notice."""

from collections.abc import Collection

from protocol.log.evidence import Charge
from protocol.wire.messages import Evidence, Leave, Signed
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import Note


class Docket:
    def __init__(self) -> None:
        self.charges: dict[int, Charge] = {}
        self.notices: dict[int, Note[Leave]] = {}

    @property
    def members(self) -> set[int]:
        return self.charges.keys() | self.notices.keys()

    def keep_only(self, members: Collection[int]) -> None:
        """Notices stay: one who is out of this group may still count in one that never closed."""
        self.charges = {m: charge for m, charge in self.charges.items() if m in members}

    def grounds(self) -> dict[int, Evidence | Signed]:
        """One ground for each member, evidence before a notice."""
        notices = {member: notice.signed for member, notice in self.notices.items()}
        return {**notices, **{member: charge.evidence for member, charge in self.charges.items()}}

    def excused(self, new: Group, current: Group) -> set[int]:
        pledges = {m: note.body.pledge for m, note in self.notices.items() if m not in self.charges}
        return excuse(new, current, pledges, self.charges)


def excuse(
    new: Group, current: Group, leavers: dict[int, Pledge], cheats: Collection[int]
) -> set[int]:
    """Who need not be counted: cheats, and leavers whose pledges the new group honours."""
    while True:
        excused = {*cheats, *leavers}
        honoured = {
            m: pledge for m, pledge in leavers.items() if pledge.allows(new, current, excused)
        }
        if len(honoured) == len(leavers):
            return excused
        leavers = honoured
