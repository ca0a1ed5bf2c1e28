"""The rules that all games share."""

from random import Random

import pytest

from engine import (
    GAMES,
    BadRules,
    Card,
    Deal,
    IllegalMove,
    Move,
    NewDeck,
    Over,
    Reshuffle,
    play_match,
)
from engine.play.round import MAX_MOVES
from tests.support.open_table import Table, cards, position, rules_of


def test_dealing_and_play_go_clockwise_from_the_dealers_left():
    table = Table(GAMES["pesten"], 4, dealer=1)
    table.match.shuffled()
    assert table.match.ask == Deal((2, 3, 0, 1) * 8)
    table = position("pesten", "3S 3H", "4S 4H", "5S 5H")
    turns = []
    for move in ("3S", "4S", "5S"):
        table.play(move)
        turns.append(table.view.turn)
    assert turns == [1, 2, 0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_two_to_eight_seats_with_a_second_deck_from_six(game):
    for seats in range(2, 9):
        game.check_seats(seats)
        assert game.deck(seats) == game.deck(2) * (1 if seats <= 5 else 2)
    for seats in (1, 9):
        with pytest.raises(BadRules, match="2 to 8 seats"):
            game.check_seats(seats)


def test_the_deck_has_a_fixed_order():
    deck = " ".join(map(str, GAMES["pesten"].deck(6)))
    assert deck.startswith("2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC 2D ")
    assert " AD 2H " in deck
    assert " KS AS JOKER JOKER 2C " in deck


def test_the_deal_passes_left():
    table = position("pesten", "3S", "4S", "5S")
    table.play("3S")
    table.score()
    table.serve()
    assert (table.view.round, table.view.dealer, table.view.turn) == (2, 0, 1)


def test_the_current_suit_is_the_top_cards_or_the_named_one():
    table = position("pesten", "JS 3C", "4H 4S 5C", pile="9D")
    assert table.view.suit == "D"
    table.play("JS:H")
    assert (table.view.top, table.view.suit, table.legal) == (Card.parse("JS"), "H", {"4H"})


def test_the_last_card_of_the_stock_is_drawn_without_a_reshuffle():
    table = position("pesten", "3H", "4H", pile="5S 6S 9S", stock="KD")
    table.play("draw")
    assert (table.hands[0], table.view.stock) == (cards("3H KD"), 0)


def test_the_pile_less_its_top_card_becomes_the_stock_when_a_card_must_be_drawn():
    table = position("pesten", "3H", "4H", pile="5S 6S 9S", stock="")
    table.lay(Move("draw"))
    assert table.match.ask == Reshuffle(tuple(cards("5S 6S")))
    table.serve()
    assert (table.view.top, table.view.stock, table.view.counts) == (Card.parse("9S"), 1, (2, 1))


def test_a_reshuffle_keeps_the_named_suit():
    table = position("pesten", "JS 3C", "4D", pile="5S", stock="")
    table.play("JS:H", "draw")
    assert (table.view.suit, table.legal) == ("H", {"pass"})


def test_a_player_draws_what_there_is():
    table = position("pesten", "JOKER 3H", "4H", pile="5S 6S", stock="KD")
    table.play("JOKER:C", "draw")
    assert sorted(table.hands[1]) == cards("KD 4H 5S 6S")
    assert (table.view.turn, table.view.penalty) == (0, 0)


@pytest.mark.parametrize("game", GAMES)
def test_with_nothing_to_draw_a_pass_stands_in(game):
    table = position(game, "10H KH", "10S KS", pile="9S", stock="")
    assert table.legal == {"pass"}
    assert table.match.claims_none(Move("pass"))
    table.refuses("draw", "nothing left to draw")
    table.play("pass")
    table.refuses("pass", "You can play")


@pytest.mark.parametrize("last", ["2S", "7S", "8S", "JH", "JOKER"])
def test_the_last_card_ends_the_round_with_no_effect_and_no_suit(last):
    table = position("pesten", last, "4H", pile="9S")
    assert table.legal == {last}
    effect = table.play(last)
    assert effect.went_out
    assert not (effect.again or effect.penalty or effect.skipped)
    assert table.ended
    assert table.hands[1] == cards("4H")


def test_no_suit_may_be_named_with_the_last_card():
    position("pesten", "JH", "4H", pile="9S").refuses("JH:C", "No suit is named")


def test_a_round_in_which_all_pass_has_no_winner_and_is_scored_as_it_stands():
    table = position("pesten", "KH", "4H", "AH 2D", pile="9S", stock="")
    table.play("pass", "pass")
    assert not table.ended
    table.play("pass")
    score = table.score()
    assert (score.winner, score.points) == (None, (20, 40, 0))


def test_a_pass_after_a_draw_is_not_an_idle_turn():
    table = position("pesten", "KH", "4H", pile="9S", stock="3D")
    table.play("draw", "pass", "pass")
    assert not table.ended
    table.play("pass")
    assert table.ended


def test_a_round_that_the_players_keep_going_ends_at_the_move_limit():
    table = position("pesten; again=[]; skip=[]", "3S 4H", "5S 4D", pile="9S", stock="")
    table.play("3S")
    state = table.match.public
    state.history *= MAX_MOVES - 1
    table.play("5S")
    assert table.score().winner is None


def test_rules_under_which_nobody_gets_out_still_end():
    everything = ", ".join(f"{rank} = 10" for rank in GAMES["vandatta"].ranks)
    rules = rules_of(f"vandatta; others_draw={{{everything}}}; sets=false; decks=4")
    outcome = play_match(rules, ["random"] * 2, Random(0))
    assert outcome.winners
    assert outcome.moves <= MAX_MOVES


def test_players_who_tie_share_the_win():
    table = position("pesten; rounds=1", "3S", "4H", "KH")
    table.play("3S")
    table.score()
    assert table.match.ask == Over((0, 1), (20, 20, 0), forfeit=False)


def test_nothing_but_the_score_carries_over():
    table = position("pesten-huisregels; no_finish=[]", "AS JOKER", "4H 5H", "2H 3H", pile="9S")
    table.play("AS call", "draw call", "pass", "draw", "pass")
    table.play("JOKER")
    totals = table.score().totals
    assert table.match.ask == NewDeck(table.view.rules.deck(3))
    table.stack("")
    view = table.view
    assert (view.direction, view.penalty, view.suit) == (1, 0, view.top.suit)
    assert (view.called, view.calls, view.counts) == (False, (False,) * 3, (7,) * 3)
    assert view.totals == totals


def test_a_penalty_and_a_named_suit_do_not_leak_into_the_next_round():
    table = position("pesten", "JOKER 3H", "JOKER", pile="9S")
    table.play("JOKER:C", "JOKER")
    table.score()
    table.serve()
    assert (table.view.top, table.view.suit, table.view.penalty) == (None, None, 0)


def test_a_copy_and_a_view_do_not_follow_the_match():
    table = position("vandatta", "AS 3H", "4H", pile="9S")
    twin, view = table.match.copy(), table.view
    table.play("AS call")
    assert twin.view(0, cards("AS 3H")) == view != table.view
    assert view.legal() == [Move.parse("AS")]


def test_a_check_vouches_for_one_move_in_one_state():
    match = Table(GAMES["pesten"], 3).stack("5H 6H 7H").match
    five, jack = Move.parse("5H"), Move.parse("JH")
    match.check(five)
    with pytest.raises(IllegalMove, match="Name a suit"):
        match.play(jack)
    draw = Move.parse("draw")
    match.check(draw)
    match.play(draw)
    with pytest.raises(IllegalMove, match="No move is due"):
        match.play(draw)
    match = Table(GAMES["pesten"], 3).stack("5H 6H 7H").match
    match.check(five)
    match.remove([2])
    with pytest.raises(IllegalMove, match="No move is due"):
        match.play(five)
