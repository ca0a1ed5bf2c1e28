import pytest

from tests.simulation.lobby.evening import play_evening
from tests.simulation.modes import lobby
from tests.simulation.planted_faults import LOBBY_FAULTS, catch

SEEDS = (4, 7, 8, 10, 15, 22, 24)


def test_everybody_gets_a_result_or_a_true_reason():
    with lobby():
        facts = {fact for seed in SEEDS for fact in play_evening(seed)[1]}
    assert {"a rematch", "another host", "locked", "lying host"} <= facts


def test_two_lobbies_become_one_though_only_one_host_knows_of_the_other():
    with lobby():
        assert "another host" in play_evening(34393)[1]


@pytest.mark.parametrize("fault", LOBBY_FAULTS, ids=lambda fault: fault.what)
def test_a_planted_fault_is_caught(fault):
    with lobby():
        assert catch(fault, play_evening)


def test_a_seed_replays():
    with lobby():
        first, again = (_story(play_evening(15)[0]) for _ in range(2))
    assert all(first) and first == again


def _story(evening):
    """Without the handshakes' bytes, whose nonces follow from no seed."""
    said = [(sender.name, to.name, type(message)) for sender, to, message in evening.said]
    frames = [frame for match in evening.matches.values() for _, frame in match.wire]
    return said, frames, evening.loop.time()
