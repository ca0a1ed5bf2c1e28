"""Every run of regroups up to a length, against the real quorum rules.

`python -m tests.tools.model_check MEMBERS LENGTH [stalls] [ties]` prints how many states it
visited. With `ties`, the quorum is that of protocol 1.

Each member votes in rising ballots, so any run can be put in ballot order. A voter learns of a
closed group only when it votes on top of it, and a leaver leaves only when it is excused: later is
always the more dangerous moment. With `stalls`, any part of those who stay may vote too.
"""

import sys
from itertools import chain, combinations
from typing import NamedTuple

from protocol.log.regroup_rules import excuse
from protocol.wire.quorum import Group, Pledge, Quorum


class Seat(NamedTuple):
    knows: Group  # The latest closed group that it has heard of.
    pledge: Pledge
    left: bool = False


class State(NamedTuple):
    ballot: int
    seats: tuple[Seat, ...]
    # Each closed group, with the members who could have signed a result in it.
    closed: frozenset[tuple[Group, frozenset[int]]]


class Broken(AssertionError):
    pass


def explore(members, length, *, stalls, quorum, pledge=Pledge(())):  # noqa: B008
    everybody = Group(0, tuple(range(members)))
    first = State(
        0,
        (Seat(everybody, pledge),) * members,
        frozenset({(everybody, frozenset(everybody.members))}),
    )
    seen, frontier = {first}, {first}
    for _ in range(length):
        frontier = {
            after for state in frontier for after in _regroups(state, stalls, quorum)
        } - seen
        seen |= frontier
        for state in frontier:
            _at_most_one_result(state, quorum)
            _ends_once_healed(state, quorum)
    return len(seen)


def _subsets(items):
    return chain.from_iterable(combinations(items, size) for size in range(len(items) + 1))


def _regroups(state, stalls, quorum):
    for base, _ in state.closed:
        able = [m for m in base.members if not state.seats[m].left]
        for stay in filter(None, _subsets(base.members if stalls else able)):
            others = [m for m in range(len(state.seats)) if m not in stay]
            for leavers in _subsets(others):
                for ballot in (state.ballot, state.ballot + 1):  # Two may pick the same one.
                    yield from _votes(state, base, Group(ballot, stay), leavers, stalls, quorum)


def _votes(state, base, new, leavers, stalls, quorum):
    seats = state.seats
    pledges = Pledge(()), *(seats[member].pledge for member in leavers)
    if not all(quorum.allows(new, base, pledge, leavers) for pledge in pledges):
        return
    willing = tuple(
        member
        for member in new.members
        if not seats[member].left
        and (seats[member].knows == base or seats[member].knows.ballot < base.ballot)
        and quorum.allows(new, base, seats[member].pledge, leavers)
    )
    for voters in _subsets(willing) if stalls else [willing]:
        if voters == new.members or (stalls and new.members[0] in voters):
            yield _after(state, base, new, voters, leavers)


def _after(state, base, new, voters, leavers):
    seats = tuple(
        Seat(base, seat.pledge.adding(new))
        if member in voters
        else seat._replace(left=seat.left or member in leavers)
        for member, seat in enumerate(state.seats)
    )
    # Who votes on this base, or gives notice, has signed no result in it or in a later group.
    closed = {
        (group, signers - {*voters, *leavers} if group.ballot >= base.ballot else signers)
        for group, signers in state.closed
    }
    if voters == new.members:
        closed.add((new, frozenset(voters)))
    return State(new.ballot, seats, frozenset(closed))


def _at_most_one_result(state, quorum):
    if sum(quorum.carries(signers, group) for group, signers in state.closed) > 1:
        raise Broken(f"two groups can finish: {state}")


def _ends_once_healed(state, quorum):
    """All hear of the latest group, those outside it give notice, and the rest can regroup."""
    latest = max((group for group, _ in state.closed), key=lambda group: group.ballot)
    stay = tuple(member for member in latest.members if not state.seats[member].left)
    new = Group(state.ballot + 1, stay)
    notices = {m: seat.pledge for m, seat in enumerate(state.seats) if m not in stay}
    excused = excuse(quorum, new, latest, notices, ())
    if not all(quorum.allows(new, latest, state.seats[member].pledge, excused) for member in stay):
        raise Broken(f"stuck although everybody is here: {state}")


if __name__ == "__main__":
    options = {"stalls": "stalls" in sys.argv, "quorum": Quorum(tie_break="ties" in sys.argv)}
    print(explore(int(sys.argv[1]), int(sys.argv[2]), **options), "states")
