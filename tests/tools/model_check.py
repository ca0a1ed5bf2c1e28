"""Every run of regroups up to a length, against the real rules for quorums and notices.

    python -m tests.tools.model_check MEMBERS LENGTH [--stalls] [--latecomers N] [--protocol 1]

Each member votes in rising ballots, so any run can be put in ballot order. A voter learns of a
closed group only when it votes on top of it, and a leaver leaves only when it is excused: later is
always the more dangerous moment. With `stalls`, any part of those who stay may vote too.

In protocol 2 a notice also depends on the group that its leaver has last heard of, so each is
tried. Its place is taken to be in every log, and all who are left out to be voted out as well:
both only let more regroups close. A last reveal that all have sealed counts as a result that
all have signed. With `latecomers`, the run begins at a seating that has closed for only some.
"""

import argparse
from functools import lru_cache
from itertools import chain, combinations, product
from typing import NamedTuple

from protocol import VERSION
from protocol.log.regroup_rules import Exclusions
from protocol.wire.messages import BoundLeave, Leave, Signed
from protocol.wire.quorum import Group, Pledge, Quorum
from protocol.wire.signed import Verified

NO_VOTES = Pledge(())
# How far a log has come: the seating is open, it has closed, or a later ordinary step has too.
UNSEATED, SEATED, SETTLED = range(3)


class Place(NamedTuple):
    group: Group
    stage: int


class Seat(NamedTuple):
    knows: Place  # The latest that it has signed anything at.
    pledge: Pledge
    notice: Leave | None = None


class State(NamedTuple):
    ballot: int
    seats: tuple[Seat, ...]
    # Each place that some log has reached, with the members who could have signed a result there.
    closed: frozenset[tuple[Place, frozenset[int]]]


class Tally(NamedTuple):
    states: int
    stranded: int  # Those who stay cannot go on, because a notice is not meant to help them.


class Broken(AssertionError):
    pass


class Explorer:
    def __init__(self, members, version, *, stalls, latecomers=0, quorum=Quorum, pledge=NO_VOTES):
        """`members` counts the latecomers too. Another `quorum` or `pledge` plants a fault."""
        early = members - latecomers
        self._version, self._stalls, self._pledge = version, stalls, pledge
        self._keys = [tuple(range(count)) for count in (early, members, members)]  # By stage.
        self._quorums = [
            quorum(tie_break=version == 1, bounds=bounds)
            for bounds in ((early,), (early, members), (members,))
        ]
        self._excused = lru_cache(maxsize=1 << 18)(self._find_excused)

    def explore(self, length):
        frontier = self._first_states()
        seen, stranded = set(frontier), 0
        for _ in range(length):
            frontier = {after for state in frontier for after in self._regroups(state)} - seen
            seen |= frontier
            for state in frontier:
                self._at_most_one_result(state)
                stranded += not self._goes_on_once_healed(state)
        return Tally(len(seen), stranded)

    def _first_states(self):
        early, _, everybody = self._keys
        if early == everybody:
            place = Place(Group(0, everybody), SETTLED)
            seats = (Seat(place, self._pledge),) * len(everybody)
            return {State(0, seats, frozenset({(place, frozenset(everybody))}))}
        before, after = Place(Group(0, early), UNSEATED), Place(Group(0, everybody), SEATED)
        seats = tuple(Seat(before if m in early else after, self._pledge) for m in everybody)
        first = State(0, seats, frozenset({(before, frozenset()), (after, frozenset(everybody))}))
        return {first, _settled(first, after)}

    def _regroups(self, state):
        for base, _ in state.closed:
            members = base.group.members
            able = [m for m in members if not state.seats[m].notice]
            for stay in filter(None, _subsets(members if self._stalls else able)):
                for leavers in _subsets([m for m in self._keys[base.stage] if m not in stay]):
                    for notices in product(*(self._notices(state, m) for m in leavers)):
                        for ballot in (state.ballot, state.ballot + 1):  # Two may pick the same.
                            yield from self._votes(state, base, Group(ballot, stay), notices)

    def _notices(self, state, member):
        """What the member has signed, or could sign on hearing of any group that has closed."""
        seat = state.seats[member]
        if seat.notice:
            return {(member, seat.notice)}
        return {
            (member, self._notice(member, seat, place))
            for place, _ in state.closed
            if _can_take(seat, place) and member in self._keys[place.stage]
        }

    def _notice(self, member, seat, place):
        if self._version == 1:
            return Leave(seat.pledge)
        stay_out = tuple(m for m in self._keys[place.stage] if m not in place.group.members)
        reason = "dropped" if member in stay_out else "resigned"
        return BoundLeave(seat.pledge, 0, bytes(32), reason, stay_out)

    def _find_excused(self, new, base, notices):
        signed = {m: Verified(Signed(m, b"", b""), notice) for m, notice in notices}
        removed = frozenset(base.group.members).difference(new.members)
        exclusions = Exclusions({}, signed, removed if self._version > 1 else frozenset())
        return exclusions.excused(self._quorums[base.stage], new, base.group)

    def _votes(self, state, base, new, notices):
        seats, allows, notice_of = state.seats, self._quorums[base.stage].allows, dict(notices)
        excused = self._excused(new, base, notices)
        if not (notice_of.keys() <= excused and allows(new, base.group, NO_VOTES, excused)):
            return
        if self._version > 1:
            _nobody_wins_by_absence(base.group, new, notice_of)
        willing = tuple(
            member
            for member in new.members
            if not seats[member].notice
            and _can_take(seats[member], base)
            and allows(new, base.group, seats[member].pledge, excused)
        )
        for voters in _subsets(willing) if self._stalls else [willing]:
            if voters == new.members or (self._stalls and new.members[0] in voters):
                yield (after := _after(state, base, new, voters, notice_of))
                if voters == new.members and base.stage == SEATED:
                    yield _settled(after, Place(new, SEATED))

    def _at_most_one_result(self, state):
        finish = (self._quorums[at.stage].carries(some, at.group) for at, some in state.closed)
        if sum(finish) > 1:
            raise Broken(f"two groups can finish: {state}")

    def _goes_on_once_healed(self, state):
        """All hear of the latest group, those outside it give notice, and the rest regroup."""
        seats = state.seats
        latest = max((place for place, _ in state.closed), key=_progress)
        new = Group(state.ballot + 1, tuple(m for m in latest.group.members if not seats[m].notice))
        notices = tuple(
            (member, seats[member].notice or self._notice(member, seats[member], latest))
            for member in self._keys[latest.stage]
            if member not in new.members
        )
        excused, allows = self._excused(new, latest, notices), self._quorums[latest.stage].allows
        if all(allows(new, latest.group, seats[m].pledge, excused) for m in new.members):
            return True
        if self._version > 1 and any(_must_not_help(n, m, latest.group, new) for m, n in notices):
            return False
        raise Broken(f"stuck although everybody is here: {state}")


def _subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def _progress(place):
    return place.group.ballot, place.stage


def _can_take(seat, place):
    """A place on another branch needs a higher ballot. A later one on its own branch does not."""
    known = seat.knows
    if known.group.ballot != place.group.ballot:
        return known.group.ballot < place.group.ballot
    return known.stage <= place.stage and (known.group == place.group or not known.group.ballot)


def _must_not_help(notice, member, base, new):
    alone = notice.reason == "dropped" and member in base.members and len(new.members) == 1
    return alone or not set(notice.stay_out).isdisjoint(new.members)


def _nobody_wins_by_absence(base, new, notices):
    if 2 * len(new.members) <= len(set(base.members) - notices.keys()):
        raise Broken(f"half or fewer go on: {new} after {base}")
    if any(_must_not_help(notice, member, base, new) for member, notice in notices.items()):
        raise Broken(f"a notice helps those whom it must not: {notices} for {new} after {base}")


def _after(state, base, new, voters, notices):
    seats = tuple(
        Seat(base, seat.pledge.adding(new))
        if member in voters
        else seat._replace(notice=notices.get(member, seat.notice))
        for member, seat in enumerate(state.seats)
    )
    # Who votes on this base, or gives notice, has signed no result in it or in a later group.
    closed = {
        (place, signers - {*voters, *notices} if _progress(place) >= _progress(base) else signers)
        for place, signers in state.closed
    }
    if voters == new.members:
        closed.add((Place(new, base.stage), frozenset(voters)))
    return State(new.ballot, seats, frozenset(closed))


def _settled(state, place):
    """The group that has just closed seals an ordinary step, so it has signed no result before."""
    members = frozenset(place.group.members)
    seats = tuple(
        seat._replace(knows=place) if member in members else seat
        for member, seat in enumerate(state.seats)
    )
    later = {(place, frozenset()), (Place(place.group, SETTLED), members)}
    return State(state.ballot, seats, state.closed - {(place, members)} | later)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("members", type=int)
    parser.add_argument("length", type=int)
    parser.add_argument("--stalls", action="store_true", help="votes may be left unfinished")
    parser.add_argument("--latecomers", type=int, default=0, help="how many of the members")
    parser.add_argument("--protocol", type=int, choices=range(1, VERSION + 1), default=VERSION)
    given = parser.parse_args()
    if not 0 <= given.latecomers < (given.members if given.protocol > 1 else 1):
        parser.error("latecomers need protocol 2, and a member who was there before them")
    options = {"stalls": given.stalls, "latecomers": given.latecomers}
    tally = Explorer(given.members, given.protocol, **options).explore(given.length)
    print(f"{tally.states:,} states, {tally.stranded:,} of them stranded by a notice")
