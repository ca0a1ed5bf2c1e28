import pytest

from protocol.log.regroup_rules import excuse
from protocol.wire.quorum import Group, Pledge, Quorum
from tests.tools.model_check import Broken, explore

FOUR = Group(0, (0, 1, 2, 3))
MAJORITY, WITH_TIES = Quorum(), Quorum(tie_break=True)
both_versions = pytest.mark.parametrize("quorum", [WITH_TIES, MAJORITY])


@pytest.mark.parametrize(
    ("some", "excused", "enough"),
    [
        ((1, 2, 3), (), True),
        ((0, 3), (), True),
        ((1, 2), (), False),
        ((0,), (), False),
        ((1, 2), (0,), True),
        ((2,), (0, 1), True),
        ((3,), (0, 1), False),
    ],
)
def test_more_than_half_or_half_with_the_first(some, excused, enough):
    assert WITH_TIES.carries(some, FOUR, excused) == enough
    assert MAJORITY.carries(some, FOUR, excused) == (2 * len(some) > 4 - len(excused))


def test_newcomers_who_have_sealed_nothing_cannot_make_up_for_those_before_them():
    five, joint = Group(0, (0, 1, 2, 3, 4)), Quorum(bounds=(3, 5))
    assert MAJORITY.carries((0, 3, 4), five) and not joint.carries((0, 3, 4), five)
    assert not joint.carries((1, 2), five)
    assert joint.carries((1, 2, 3), five)


@both_versions
def test_a_vote_binds_until_a_later_group_has_closed(quorum):
    pledge = Pledge(()).adding(Group(1, (0, 1)))
    assert not pledge.frees(FOUR)
    assert not quorum.allows(Group(2, (1, 2, 3)), FOUR, pledge, ())
    assert not quorum.allows(Group(1, FOUR.members), FOUR, pledge, ())
    assert quorum.allows(Group(2, FOUR.members), FOUR, pledge, ())
    assert pledge.frees(Group(2, FOUR.members))


@both_versions
def test_a_leaver_who_signed_for_the_other_side_still_counts(quorum):
    leavers = {1: Pledge(()).adding(Group(1, (0, 1)))}
    assert excuse(quorum, Group(2, (2, 3)), FOUR, leavers, ()) == set()
    assert excuse(quorum, Group(2, (0, 2, 3)), FOUR, leavers, ()) == {1}


@pytest.mark.parametrize(
    ("members", "length", "stalls"), [(3, 3, True), (4, 2, True), (5, 2, False)]
)
@both_versions
def test_no_run_of_regroups_gives_two_results_or_gets_stuck(members, length, stalls, quorum):
    assert explore(members, length, stalls=stalls, quorum=quorum) > 100


@both_versions
def test_the_explorer_catches_members_who_forget_their_votes(quorum):
    class Forgetful(Pledge):
        def adding(self, group):
            return self

    with pytest.raises(Broken, match="two groups can finish"):
        explore(5, 2, stalls=False, quorum=quorum, pledge=Forgetful(()))
