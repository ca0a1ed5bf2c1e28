"""`arena` counts matches as well as rounds."""

import pytest

from tests.support.run_cli import talong


def test_shared_wins_are_divided_so_that_match_rates_add_up_to_one():
    (result,) = talong("arena", "pesten", "--rounds", 1, "--matches", 40, "--json").events
    bots = result["bots"]
    assert sum(bot["match_rate"] for bot in bots) == pytest.approx(1, abs=1e-3)
    assert any(bot["match_wins"] % 1 for bot in bots)
    for bot in bots:
        low, high = bot["match_interval"]
        assert low < bot["match_rate"] < high
