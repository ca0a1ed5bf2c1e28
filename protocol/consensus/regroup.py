"""How the members who are here come to sign the same regroup.

Each says whom it would keep. When all of those say the same, the first of them proposes it and the
others vote. Only the vote binds; `quorum` says what makes it safe.

Nobody is ever blamed for disagreeing. A liar can tell each member something else, and would use
such blame to have an honest player thrown out.
"""

from collections.abc import Callable, Iterable

from protocol.consensus.exclusions import Docket
from protocol.consensus.failure_detector import Presence
from protocol.consensus.signer import Notary
from protocol.log.chain import Log
from protocol.wire.messages import Body, Regroup, Vote, Wish
from protocol.wire.quorum import MAX_BALLOT, Group
from protocol.wire.signed import Note

# How fast ballots may rise, so that a liar cannot use them all up. The limit grows while the table
# waits: what one honest member has accepted, the others soon will.
BALLOTS_PER_S = 1000


class Poll:
    def __init__(
        self, notary: Notary, presence: Presence, docket: Docket, publish: Callable[[Body], None]
    ) -> None:
        self.wish: Wish | None = None
        self.impatient = False
        self._notary = notary
        self._presence = presence
        self._docket = docket
        self._publish = publish

    def run(self, log: Log) -> None:
        new = self._wanted(log.group)
        self.wish = Wish(log.page.previous, new.members) if new else None
        if new is None:
            return
        if new.members[0] == self._notary.member and self._must_propose(log, new):
            self._propose(log, new)
        elif (regroup := self._proposal(log, new)) and self._may_vote(log, regroup):
            self._notary.commit_to(regroup.body.group)
            self._vote(log, regroup)

    def could_go_on_without(self, group: Group, absent: set[int]) -> bool:
        return self._allowed(self._without(group, absent), group)

    def _wanted(self, group: Group) -> Group | None:
        """The regroup that this member would sign now, if one is needed."""
        presence = self._presence
        self.impatient &= bool(presence.away)
        missing = {*presence.away, *presence.late, *self._docket.members}
        if missing.isdisjoint(group.members) and self._highest(group.members) <= group.ballot:
            return None
        others_here = set(group.members) - {*presence.away, *self._docket.members}
        others_here.discard(self._notary.member)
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
        stay = tuple(m for m in group.members if m not in out | self._docket.members)
        pledged = (notice.body.pledge.ballot for notice in self._docket.notices.values())
        return Group(self._highest(stay, (group.ballot, *pledged)) + 1, stay)

    def _allowed(self, new: Group, group: Group) -> bool:
        notary, excused = self._notary, self._docket.excused(new, group)
        return notary.member in new.members and notary.pledge.allows(new, group, excused)

    def _proposal(self, log: Log, new: Group) -> Note[Regroup] | None:
        """The proposal to keep just these members, if it has all the evidence that we know of."""
        regroup = log.page.regroups.get(new.members[0])
        if regroup is None or regroup.body.group.members != new.members:
            return None
        charges, _ = log.grounds(regroup)
        complete = self._docket.charges.keys() <= {charge.member for charge in charges}
        return regroup if complete else None

    def _must_propose(self, log: Log, new: Group) -> bool:
        stances = [self._presence.stance(member) for member in new.members[1:]]
        if any(stance.wish != self.wish for stance in stances):
            return False
        regroup = self._proposal(log, new)
        if regroup is None or self._notary.member not in log.page.voters(regroup):
            return True
        # Whoever has voted otherwise in this ballot, or in a higher one, needs a new ballot.
        lost = range(regroup.body.group.ballot, new.ballot)
        head = log.page.head_after([regroup])
        return any(stance.ballot in lost and stance.voted != head for stance in stances)

    def _propose(self, log: Log, new: Group) -> None:
        page, excused = log.page, self._docket.excused(new, log.group)
        grounds = tuple(g for m, g in sorted(self._docket.grounds().items()) if m in excused)
        self._notary.commit_to(new)  # Before the proposal, so that no ballot is proposed twice.
        self._publish(Regroup(page.number, page.previous, new, grounds))
        self._vote(log, page.regroups[self._notary.member])

    def _may_vote(self, log: Log, regroup: Note[Regroup]) -> bool:
        group, pledge = regroup.body.group, self._notary.pledge
        if not pledge.ballot < group.ballot < self._ceiling:
            return False
        charges, notices = log.grounds(regroup)
        excused = [charge.member for charge in charges] + [notice.member for notice in notices]
        return pledge.allows(group, log.group, excused)

    def _vote(self, log: Log, regroup: Note[Regroup]) -> None:
        page, ballot = log.page, regroup.body.group.ballot
        self._notary.vote = Vote(page.number, page.previous, ballot, page.head_after([regroup]))
        self._publish(self._notary.vote)

    def _highest(self, members: Iterable[int], more: Iterable[int] = ()) -> int:
        claimed = [*more, *(self._presence.stance(member).ballot for member in members)]
        ceiling = self._ceiling
        return max([self._notary.pledge.ballot, *(b for b in claimed if b < ceiling)])

    @property
    def _ceiling(self) -> float:
        rise = BALLOTS_PER_S * (1 + self._presence.waited)
        return min(self._notary.pledge.ballot + rise, MAX_BALLOT)
