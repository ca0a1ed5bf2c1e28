import pytest

from protocol.log import regroup_rules
from protocol.log.regroup_rules import excuse
from protocol.wire.quorum import Group, Pledge, Quorum
from tests.tools.model_check import Broken, Explorer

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
@pytest.mark.parametrize("version", [1, 2])
def test_no_run_of_regroups_gives_two_results_or_gets_stuck(members, length, stalls, version):
    assert Explorer(members, version, stalls=stalls).explore(length).states > 100


def test_no_run_of_regroups_around_a_seating_does_either():
    assert Explorer(3, 2, stalls=True, latecomers=1).explore(2).states > 100


@pytest.mark.parametrize("version", [1, 2])
def test_the_explorer_catches_members_who_forget_their_votes(version):
    class Forgetful(Pledge):
        def adding(self, group):
            return self

    with pytest.raises(Broken, match="two groups can finish"):
        Explorer(5, version, stalls=False, pledge=Forgetful(())).explore(2)


def test_the_explorer_catches_a_tie_break_in_version_2():
    with pytest.raises(Broken, match="half or fewer go on"):
        Explorer(2, 2, stalls=False, quorum=lambda **_: WITH_TIES).explore(1)


def test_the_explorer_catches_latecomers_who_count_at_once():
    with pytest.raises(Broken, match="two groups can finish"):
        Explorer(5, 2, stalls=False, latecomers=2, quorum=lambda **_: MAJORITY).explore(2)


def test_the_explorer_catches_a_notice_that_helps_anybody(monkeypatch):
    monkeypatch.setattr(regroup_rules, "_serves", lambda *_: True)
    with pytest.raises(Broken, match="a notice helps those whom it must not"):
        Explorer(3, 2, stalls=False).explore(2)
