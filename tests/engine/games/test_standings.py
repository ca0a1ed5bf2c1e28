"""Places, the points limit, ties, and a match that begins in the middle."""

import pytest

from engine import GAMES, BadRules, Effect, Match, Over
from tests.support.open_table import Table, position, rules_of

LIMIT = "vandatta; call=''; out_at=20"


def carried(spec, totals, **more):
    """A match in its second round, in which seat 0 starts."""
    table = Table(rules_of(spec), len(totals))
    table.match = Match(rules_of(spec), len(totals), len(totals) - 1, totals, 2, **more)
    return table


def test_play_goes_on_for_the_places():
    table = position("pesten; play_on=true; scoring=places", "3S", "4S 9S", "6S", "7H", pile="5S")
    assert table.play("3S").went_out
    table.play("4S", "6S", "draw", "pass")
    assert (table.view.places, table.view.present) == ((0, 2), (True,) * 4)
    table.play("9S")
    score = table.score()
    assert (score.winner, score.places, score.points) == (0, (0, 2, 1), (3, 1, 2, 0))


def test_a_last_card_acts_when_play_goes_on():
    table = position("pesten; play_on=true", "2S", "4S", "6S", pile="5S")
    assert table.play("2S") == Effect(went_out=True, penalty=2)


def test_the_round_ends_when_a_leaver_leaves_one_holding_cards():
    table = position("pesten; play_on=true", "3S", "4S", "6S", pile="5S")
    table.play("3S")
    table.leave(1)
    assert table.ended
    assert table.score().places == (0,)


def test_the_others_move_up_when_one_who_was_out_leaves():
    table = position("pesten; play_on=true", "3S", "4S", "6S", "9S", pile="5S")
    table.play("3S", "4S")
    table.leave(0)
    table.play("6S")
    assert table.score().winner == 1


def test_a_player_at_the_limit_is_dealt_no_more_and_keeps_their_total():
    table = carried(LIMIT, (0, 0, 15, 0)).arrange("3S", "4H", "AH", "5H", pile="5S")
    table.play("3S")
    assert table.score().out == (2,)
    table.serve()
    view = table.view
    assert (view.counts[2], view.out, view.present[2], view.totals[2]) == (0, (2,), True, 20)


def test_the_last_below_the_limit_wins():
    table = carried(LIMIT, (19, 20, 19)).arrange("3S", "", "4H", pile="5S")
    table.play("3S")
    score = table.score()
    assert (score.points, score.hands[1]) == ((0, None, 1), None)
    assert table.match.ask == Over((0,), (19, 20, 20), forfeit=False)


def test_who_is_out_does_not_win_when_the_rest_leave_or_pass_them():
    table = carried(LIMIT, (19, 20, 19)).arrange("8H", "", "AH", pile="5S", stock="")
    other = table.match.copy()
    other.remove([0])
    assert other.ask.winners == (2,)
    table.play("pass", "pass")
    table.score()
    assert table.match.ask == Over((2,), (29, 20, 24), forfeit=False)


@pytest.mark.parametrize(("breaks", "winners"), [("false", (0, 1)), ("true", (0,))])
def test_going_out_breaks_a_tie(breaks, winners):
    table = position(f"pesten; rounds=1; out_breaks_tie={breaks}", "3S", "4H", "AH", pile="5S")
    table.play("3S")
    table.score()
    assert table.match.ask.winners == winners


def test_rounds_won_are_carried_for_the_tie():
    table = carried("pesten; rounds=2; out_breaks_tie=true", (0, 0), rounds_won=(0, 2))
    table.arrange("3S", "4H", pile="5S").play("3S")
    table.score()
    assert table.match.ask.winners == (1,)


def test_a_match_goes_on_from_carried_totals_to_its_last_round():
    table = carried("pesten; rounds=2", (10, 50)).arrange("3S", "AH", pile="5S")
    assert (table.view.round, table.view.totals) == (2, (10, 50))
    table.play("3S")
    assert table.score().round == 2
    assert table.match.ask == Over((1,), (30, 50), forfeit=False)


def test_the_deal_passes_over_a_carried_dealer_who_is_out():
    assert Match(rules_of(LIMIT), 3, 1, (0, 20, 0), 5).dealer == 2


@pytest.mark.parametrize(
    "start",
    [
        {"totals": (0, 0)},
        {"totals": (0, None, None)},
        {"round": 0},
        {"round": 5},
        {"rounds_won": ()},
    ],
    ids=str,
)
def test_a_start_that_no_match_could_reach_is_refused(start):
    with pytest.raises(BadRules, match="cannot go on"):
        Match(GAMES["pesten"], 3, 0, **start)


@pytest.mark.parametrize(
    ("scoring", "worst"),
    [("held", 9), ("difference", 2), ("collect", 2), ("wins", 2), ("places", 2)],
)
def test_the_worst_follows_the_scoring(scoring, worst):
    rules = rules_of(f"pesten; scoring={scoring}")
    assert rules.worst((5, None, 9, 2)) == worst == Match(rules, 4, 0, (5, None, 9, 2)).worst_total


def test_a_latecomer_does_not_start_on_the_total_of_one_who_is_out():
    assert Match(rules_of(LIMIT), 3, 0, (4, 25, 12), 3).worst_total == 12
