"""When a group may go on without some of its members, and who need not be counted then.

The proposer, the voters and every later reader of the log apply these same rules. The counting
itself is in `wire/quorum.py`.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from engine import Text
from protocol.game.script import Why
from protocol.log.evidence import Charge, LogView, judge
from protocol.log.open_step import BadStep
from protocol.wire.messages import Evidence, Grounds, Leave, Regroup, Signed
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import Verified, read


def excuse(
    new: Group, current: Group, leavers: dict[int, Pledge], cheats: Collection[int]
) -> set[int]:
    """The *excused* are not counted: cheats, and leavers whose pledges the new group honours."""
    excused = {*cheats, *leavers}
    honoured = {m: pledge for m, pledge in leavers.items() if pledge.allows(new, current, excused)}
    return excused if honoured == leavers else excuse(new, current, honoured, cheats)


@dataclass(frozen=True)
class Exclusions:
    """The reasons not to wait for members: evidence against them, or their own leave notices."""

    charges: Mapping[int, Charge] = field(default_factory=dict)
    notices: Mapping[int, Verified[Leave]] = field(default_factory=dict)

    @property
    def members(self) -> set[int]:
        return {*self.charges, *self.notices}

    def excused(self, new: Group, current: Group) -> set[int]:
        pledges = {m: note.body.pledge for m, note in self.notices.items() if m not in self.charges}
        return excuse(new, current, pledges, self.charges)

    def allow(self, new: Group, current: Group, pledge: Pledge) -> bool:
        """May a member with this pledge vote for `new`?"""
        return pledge.allows(new, current, self.excused(new, current))

    def grounds(self, new: Group, current: Group) -> Grounds:
        """What a proposal must show: one ground for each of the excused, evidence if there is."""
        return tuple(
            self.charges[member].evidence if member in self.charges else self.notices[member].signed
            for member in sorted(self.excused(new, current))
        )

    def why_out(self, member: int) -> Why:
        if member in self.charges:
            return "cheated"
        return "left" if member in self.notices else "overdue"


def check_regroup(log: LogView, regroup: Verified[Regroup]) -> Exclusions:
    """Refuse a proposal that may not close at the open step, or return what it rests on."""
    current, new = log.open_step.group, regroup.body.group
    charges: dict[int, Charge] = {}
    notices: dict[int, Verified[Leave]] = {}
    for ground in regroup.body.grounds:
        if isinstance(ground, Evidence) and (charge := judge(log, ground)):
            charges[charge.member] = charge
        elif isinstance(ground, Signed) and (notice := read(log.charter, ground, Leave)):
            notices[notice.member] = notice
        else:
            raise BadStep(Text("The grounds for going on without a player are false."))
    shown = Exclusions(charges, notices)
    excused = shown.excused(new, current)
    if not (
        log.open_step.is_for(regroup.body)
        and new.members == tuple(member for member in current.members if member in new.members)
        and new.members[:1] == (regroup.member,)
        # Each ground excuses one more member, who does not stay.
        and len(excused - set(new.members)) == len(regroup.body.grounds)
        and charges.keys() <= set(current.members)
        and shown.allow(new, current, Pledge(()))
    ):
        raise BadStep(Text("Too few players agreed to go on without the others."))
    return shown
