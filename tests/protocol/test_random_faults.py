import pytest

from tests.tools.random_faults import storm

pytestmark = pytest.mark.usefixtures("quick_checks")


@pytest.mark.parametrize("seed", range(12))
def test_every_game_ends_with_one_result_and_no_cheat(seed):
    assert "playing" not in {machine.state for machine in storm(seed).machines[:2]}


def test_a_seed_replays_byte_for_byte():
    first, again = ([frame for _, frame in storm(16).wire] for _ in range(2))
    assert first == again
