"""How the members who are here come to sign the same regroup.

Each says whom it would keep. When all of those say the same, the first of them proposes it and the
others vote. Only the vote binds; `regroup_rules` says what makes it safe.

Nobody is ever blamed for disagreeing. A liar can tell each member something else, and would use
such blame to have an honest player thrown out.
"""

from collections.abc import Iterable

from protocol.consensus.failure_detector import Presence
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Signer
from protocol.log.chain import Log
from protocol.log.regroup_rules import check_regroup
from protocol.wire.messages import Regroup, RegroupWish
from protocol.wire.quorum import MAX_BALLOT, Group
from protocol.wire.signed import Verified

# How fast ballots may rise, so that a liar cannot use them all up. The limit grows while the table
# waits: what one honest member has accepted, the others soon will.
BALLOTS_PER_S = 1000


class RegroupVote:
    def __init__(self, signer: Signer, replica: Replica, presence: Presence) -> None:
        self.wish: RegroupWish | None = None
        self.impatient = False
        self._signer = signer
        self._replica = replica
        self._presence = presence

    def stop_waiting(self) -> None:
        self.impatient = True

    def run(self) -> None:
        log = self._replica.log
        new = self._wanted(log.group)
        self.wish = RegroupWish(log.head, new.members) if new else None
        if new is None:
            return
        if new.members[0] == self._signer.member and self._must_propose(log, new):
            grounds = self._replica.exclusions.grounds(new, log.group)
            proposal = self._signer.sign_for(new, Regroup(log.height, log.head, new, grounds))
            self._replica.admit(proposal)
            self._vote(log, proposal)
        elif (regroup := self._proposal(log, new)) and self._may_vote(log, regroup):
            self._vote(log, regroup)

    def is_outnumbered(self) -> bool:
        """Are too few here to go on without those who are away?"""
        group, away = self._replica.log.group, set(self._presence.away)
        return bool(away) and not self._allowed(self._without(group, away), group)

    def _wanted(self, group: Group) -> Group | None:
        """The regroup that this member would sign now, if one is needed."""
        presence, excluded = self._presence, self._replica.exclusions.members
        self.impatient &= bool(presence.away)
        missing = {*presence.away, *presence.late, *excluded}
        if missing.isdisjoint(group.members) and self._highest(group.members) <= group.ballot:
            return None
        others_here = set(group.members) - {*presence.away, *excluded}
        others_here.discard(self._signer.member)
        agreed = self.impatient and all(presence.stance(m).impatient for m in others_here)
        absent = set(presence.away) if agreed else presence.overdue()
        # Those who are merely late are kept if there would be too few without them.
        for out in (absent | presence.late, absent):
            new = self._without(group, out)
            if new.members == group.members and self._highest(new.members) <= group.ballot:
                return None
            if self._allowed(new, group):
                return new
        return None

    def _without(self, group: Group, out: set[int]) -> Group:
        exclusions = self._replica.exclusions
        stay = tuple(m for m in group.members if m not in out | exclusions.members)
        pledged = (notice.body.pledge.ballot for notice in exclusions.notices.values())
        return Group(self._highest(stay, (group.ballot, *pledged)) + 1, stay)

    def _allowed(self, new: Group, group: Group) -> bool:
        allowed = self._replica.exclusions.allow(new, group, self._signer.pledge)
        return allowed and self._signer.member in new.members

    def _proposal(self, log: Log, new: Group) -> Verified[Regroup] | None:
        """The proposal to keep just these members, if it has all the evidence that we know of."""
        regroup = log.open_step.held(Regroup, new.members[0])
        if regroup is None or regroup.body.group.members != new.members:
            return None
        shown = check_regroup(log, regroup).charges
        return regroup if self._replica.exclusions.charges.keys() <= shown.keys() else None

    def _must_propose(self, log: Log, new: Group) -> bool:
        stances = [self._presence.stance(member) for member in new.members[1:]]
        if any(stance.wish != self.wish for stance in stances):
            return False
        regroup = self._proposal(log, new)
        if regroup is None or self._signer.member not in log.open_step.voters(regroup):
            return True
        # Whoever has voted otherwise in this ballot, or in a higher one, needs a new ballot.
        lost = range(regroup.body.group.ballot, new.ballot)
        head = log.open_step.vote_for(regroup).head
        return any(stance.ballot in lost and stance.voted != head for stance in stances)

    def _may_vote(self, log: Log, regroup: Verified[Regroup]) -> bool:
        group, pledge = regroup.body.group, self._signer.pledge
        in_range = pledge.ballot < group.ballot < self._ceiling
        return in_range and check_regroup(log, regroup).allow(group, log.group, pledge)

    def _vote(self, log: Log, regroup: Verified[Regroup]) -> None:
        vote = log.open_step.vote_for(regroup)
        self._replica.admit(self._signer.sign_for(regroup.body.group, vote))

    def _highest(self, members: Iterable[int], more: Iterable[int] = ()) -> int:
        claimed = [*more, *(self._presence.stance(member).ballot for member in members)]
        ceiling = self._ceiling
        return max([self._signer.pledge.ballot, *(b for b in claimed if b < ceiling)])

    @property
    def _ceiling(self) -> float:
        rise = BALLOTS_PER_S * (1 + self._presence.waited)
        return min(self._signer.pledge.ballot + rise, MAX_BALLOT)
