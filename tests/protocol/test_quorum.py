import pytest

from protocol.log.regroup_rules import excuse
from protocol.wire.quorum import Group, Pledge
from tests.tools.model_check import Broken, explore

FOUR = Group(0, (0, 1, 2, 3))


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
    assert FOUR.carried_by(some, excused) == enough


def test_a_vote_binds_until_a_later_group_has_closed():
    pledge = Pledge(()).adding(Group(1, (0, 1)))
    assert not pledge.frees(FOUR)
    assert not pledge.allows(Group(2, (1, 2, 3)), FOUR, ())
    assert not pledge.allows(Group(1, FOUR.members), FOUR, ())
    assert pledge.allows(Group(2, FOUR.members), FOUR, ())
    assert pledge.frees(Group(2, FOUR.members))


def test_a_leaver_who_signed_for_the_other_side_still_counts():
    leavers = {1: Pledge(()).adding(Group(1, (0, 1)))}
    assert excuse(Group(2, (2, 3)), FOUR, leavers, ()) == set()
    assert excuse(Group(2, (0, 2, 3)), FOUR, leavers, ()) == {1}


@pytest.mark.parametrize(
    ("members", "length", "stalls"), [(3, 3, True), (4, 2, True), (5, 2, False)]
)
def test_no_run_of_regroups_gives_two_results_or_gets_stuck(members, length, stalls):
    assert explore(members, length, stalls=stalls) > 100


def test_the_explorer_catches_members_who_forget_their_votes():
    class Forgetful(Pledge):
        def adding(self, group):
            return self

    with pytest.raises(Broken, match="two groups can finish"):
        explore(3, 2, stalls=False, pledge=Forgetful(()))
