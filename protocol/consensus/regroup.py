"""How the members who are here come to sign the same regroup.

Each says whom it would keep. When all of those say the same, the first of them proposes it and the
others vote. Only the vote binds; `regroup_rules` says what makes it safe.

Nobody is ever blamed for disagreeing. A liar can tell each member something else, and would use
such blame to have an honest player thrown out.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from protocol.consensus.choices import TableChoices
from protocol.consensus.failure_detector import Presence
from protocol.consensus.replica import Replica
from protocol.consensus.signer import Signer
from protocol.events import GoOn
from protocol.log.chain import Log
from protocol.log.regroup_rules import Basis, Exclusions, check_regroup
from protocol.wire.messages import Regroup, RegroupWish
from protocol.wire.quorum import MAX_BALLOT, Group
from protocol.wire.signed import Verified

# How fast ballots may rise, so that a liar cannot use them all up. The limit grows while the table
# waits: what one honest member has accepted, the others soon will.
BALLOTS_PER_S = 1000


class Outlook(NamedTuple):
    """Whom the table waits for, and how it could go on without them."""

    missing: set[int]
    go_on: GoOn


class RegroupVote:
    def __init__(
        self, signer: Signer, replica: Replica, presence: Presence, choices: TableChoices
    ) -> None:
        self.wish: RegroupWish | None = None
        self.impatient = False
        self._signer = signer
        self._replica = replica
        self._presence = presence
        self._choices = choices
        self._held_up: tuple[object, float] = None, 0.0  # At which head, and since when.

    def stop_waiting(self) -> None:
        self.impatient = True

    def run(self) -> None:
        log = self._replica.log
        self.impatient &= bool(self._presence.away or self._presence.late)
        new = self._wanted(log.group)
        self.wish = RegroupWish(log.head, new.members) if new else None
        if new is None:
            return
        if new.members[0] == self._signer.member and self._must_propose(log, new):
            basis = self._basis
            grounds = basis.exclusions.grounds(log.quorum, new, log.group)
            grounds += tuple(entry.signed for entry in basis.hands)
            proposal = self._signer.sign_for(new, Regroup(log.height, log.head, new, grounds))
            self._replica.admit(proposal)
            self._vote(log, proposal)
        elif (regroup := self._proposal(log, new)) and self._may_vote(log, regroup):
            self._vote(log, regroup)

    def outlook(self) -> Outlook | None:
        log, presence = self._replica.log, self._presence
        leaving = self._replica.exclusions.members.intersection(log.group.members)
        stallers = self._stallers()
        missing = (set(presence.away) - leaving) or presence.late or stallers
        if not (missing or leaving):
            return None
        new = self._without(log.group, missing)
        if not self._allowed(new, log.group):
            return Outlook(missing or leaving, "impossible")
        if not missing:
            return None
        if missing is stallers:
            can_vote = log.charter.version > 1 and log.script.match  # A vote is against a seat.
            return Outlook(missing, "by_removal" if can_vote else "impossible")
        if self._takes_the_tie_break(new):
            return Outlook(missing, "by_tie_break")
        waits = self._choices.is_paused or missing & self._choices.expected_back
        return Outlook(missing, "if_confirmed" if waits and not self.impatient else "after_grace")

    def _stallers(self) -> set[int]:
        """Those who are here, and have for too long kept a vote open or withheld theirs."""
        log, presence = self._replica.log, self._presence
        others = [member for member in self._choices.here if member != self._signer.member]
        stallers = {m for m in others if presence.stance(m).ballot > log.group.ballot}
        if self.wish:
            stay = [member for member in others if member in self.wish.stay]
            proposal = log.open_step.held(Regroup, self.wish.stay[0])
            voters = log.open_step.voters(proposal) if proposal else set(self.wish.stay[1:])
            differ = {m for m in stay if presence.stance(m).wish != self.wish}
            stallers = differ or set(stay) - voters
        if self._held_up[0] != (at := (log.head, bool(stallers))):
            self._held_up = at, presence.now
        return stallers if presence.now - self._held_up[1] >= presence.patience() else set()

    @property
    def _exclusions(self) -> Exclusions:
        exclusions, removed = self._replica.exclusions, self._choices.voted_out
        return replace(exclusions, removed=removed) if removed else exclusions

    @property
    def _basis(self) -> Basis:
        """A reveal that may have closed somewhere must be scored on every branch."""
        log = self._replica.log
        return Basis(
            self._exclusions, log.open_step.shown_hands() if log.charter.version > 1 else ()
        )

    def _wanted(self, group: Group) -> Group | None:
        """The regroup that this member would sign now, if one is needed."""
        presence, excluded = self._presence, self._exclusions.members
        missing = {*presence.away, *presence.late, *excluded}
        if missing.isdisjoint(group.members) and self._highest(group.members) <= group.ballot:
            return None
        others_here = set(group.members) - {*presence.away, *excluded, self._signer.member}
        agreed = self.impatient and all(presence.stance(m).impatient for m in others_here)
        absent = set(presence.away) if agreed else presence.overdue()
        if not self.impatient:
            absent -= self._choices.expected_back
        # Those who are merely late are kept if there would be too few without them.
        for out in (absent | presence.late, absent):
            new = self._without(group, out)
            if new.members == group.members and self._highest(new.members) <= group.ballot:
                return None
            if self._allowed(new, group) and (self.impatient or not self._takes_the_tie_break(new)):
                return new
        return None

    def _without(self, group: Group, out: set[int]) -> Group:
        exclusions = self._exclusions
        stay = tuple(m for m in group.members if m not in out | exclusions.members)
        pledged = (notice.body.pledge.ballot for notice in exclusions.notices.values())
        return Group(self._highest(stay, (group.ballot, *pledged)) + 1, stay)

    def _allowed(self, new: Group, group: Group) -> bool:
        allowed = self._exclusions.allow(self._replica.log.quorum, new, group, self._signer.pledge)
        return allowed and self._signer.member in new.members

    def _takes_the_tie_break(self, new: Group) -> bool:
        log = self._replica.log
        return log.quorum.tie_break and not log.is_undisputed(new, self._exclusions)

    def _proposal(self, log: Log, new: Group) -> Verified[Regroup] | None:
        """The proposal to keep just these members, if it lacks nothing that we know of."""
        regroup = log.open_step.held(Regroup, new.members[0])
        if regroup is None or regroup.body.group.members != new.members:
            return None
        ours, shown = self._basis, check_regroup(log, regroup)
        complete = (
            ours.exclusions.charges.keys() <= shown.exclusions.charges.keys()
            and shown.exclusions.removed <= ours.exclusions.removed
            and (shown.hands or not ours.hands)
        )
        return regroup if complete else None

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
        shown = check_regroup(log, regroup).exclusions
        confirmed = self.impatient or not log.quorum.tie_break or log.is_undisputed(group, shown)
        return in_range and confirmed and shown.allow(log.quorum, group, log.group, pledge)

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
