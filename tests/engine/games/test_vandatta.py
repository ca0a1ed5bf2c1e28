"""Vändåtta, sentence by sentence."""

import pytest

from engine import GAMES, Card, Deal, Move, Over, Reshuffle, TurnUp
from tests.support.open_table import Table, cards, position, rules_of

TWO_HANDS = "2C 3C 4C 5C 6C 7C 9C 2D 3D 4D 5D 6D 7D 9D "


def test_seven_cards_each_from_52_and_one_turned_up():
    view = Table(GAMES["vandatta"], 2).stack(TWO_HANDS + "KS").view
    assert (view.counts, view.stock) == ((7, 7), 52 - 14 - 1)
    assert (view.top, view.suit) == (Card.parse("KS"), "S")


def test_a_first_eight_is_shuffled_back_until_another_card_comes():
    match = Table(GAMES["vandatta"], 2).match
    match.shuffled()
    match.dealt()
    for eight in cards("8S 8H"):
        match.turned(eight)
        assert match.ask == Reshuffle((eight,))
        match.shuffled()
        assert (match.ask, match.stock) == (TurnUp(), 38)
    match.turned(Card.parse("5H"))
    assert (match.view(None, []).suit, match.stock) == ("H", 37)


def test_a_first_ace_stays_and_everybody_draws_the_dealer_last():
    match = Table(GAMES["vandatta"], 3, dealer=0).match
    match.shuffled()
    match.dealt()
    match.turned(Card.parse("AS"))
    assert match.ask == Deal((1, 2, 0))
    match.dealt()
    view = match.view(None, [])
    assert (view.top, view.counts, view.turn) == (Card.parse("AS"), (8, 8, 8), 1)
    assert not match.moved


def test_a_card_follows_suit_or_rank():
    table = position("vandatta", "3S 9H 7H", "4H", pile="9S")
    assert table.legal == {"3S", "9H"}
    table.refuses("7H", "^7H does not follow spades or a nine")


def test_a_set_starts_in_the_current_suit_and_takes_any_cards_in_any_order():
    table = position("vandatta", "5S 5H 5D KC", "4H", pile="9S")
    assert table.legal == {"5S", "5S 5H", "5S 5D", "5S 5H 5D", "5S 5D 5H"}
    table.play("5S 5D 5H")
    assert (table.view.top, table.view.suit) == (Card.parse("5H"), "H")


def test_a_set_cannot_start_by_rank_or_mix_ranks():
    table = position("vandatta", "9H 9D 3S 4S", "4H", pile="9S")
    table.refuses("9H 9D", "must start with spades")
    table.refuses("3S 4S", "of one rank")
    table.refuses("3S 3S", "that many")


def test_a_set_of_twins_need_not_change_the_suit_and_is_listed_once():
    table = position("vandatta", "5S 5S 5H KC", "4H", pile="9S")
    listed = sorted(map(str, table.view.legal()))
    assert listed == ["5S", "5S 5H", "5S 5H 5S", "5S 5S", "5S 5S 5H"]


def test_an_ace_makes_every_opponent_draw_clockwise_and_gives_no_extra_turn():
    table = position("vandatta", "3S KC", "AS KD", "4H", "5H", pile="9S")
    table.play("3S")
    table.lay(Move.parse("AS"))
    assert table.match.ask == Deal((2, 3, 0))
    table.serve()
    assert table.view.turn == 2


def test_a_set_of_aces_makes_them_draw_one_card():
    table = position("vandatta", "AS AH AD KC", "4H", "5H", pile="9S")
    table.play("AS AH AD")
    assert table.view.counts == (1, 2, 2)


@pytest.mark.parametrize(("ace", "held"), [("AH", 1), ("AS", 2)])
def test_an_ace_on_an_ace_makes_nobody_draw_unless_it_is_of_the_suit(ace, held):
    table = position("vandatta", f"{ace} KC", "4H", pile="AS")
    table.play(ace)
    assert table.view.counts == (1, held)


def test_an_ace_of_the_named_suit_makes_them_draw():
    table = position("vandatta", "8S KC", "AH KD", pile="9S")
    table.play("8S:H", "AH")
    assert table.view.counts == (2, 1)


def test_an_eight_goes_on_anything_and_names_any_suit_and_forms_no_set():
    table = position("vandatta", "8S 8H KC", "4H", pile="9S")
    assert table.legal == {f"{eight}:{suit}" for eight in ("8S", "8H") for suit in "CDHS"}
    table.refuses("8S", "Name a suit")
    table.refuses("8S 8H:C", "in a set")


def test_no_eight_on_an_eight_for_as_long_as_it_is_on_top():
    table = position("vandatta", "8S 8C KD", "8H 4D", pile="9S", stock="3D 5D 6D 7D")
    table.play("8S:H")
    table.refuses("8H:D", "an eight on an eight")
    table.play("draw", "draw", "draw", "pass")
    assert table.legal == {"draw"}


def test_only_a_player_who_cannot_play_draws():
    table = position("vandatta", "8H KC", "4H", pile="9S")
    table.refuses("draw", "You can play 8H")
    table.refuses("pass", "cannot pass yet")


def test_three_draws_one_at_a_time_and_then_a_pass():
    table = position("vandatta", "KC", "4H", pile="9S")
    for held in (2, 3, 4):
        assert table.legal == {"draw"}
        assert table.match.claims_none(Move("draw"))
        table.play("draw")
        assert table.view.counts == (held, 1)
    assert table.legal == {"pass"}
    assert table.match.claims_none(Move("pass"))
    table.refuses("draw", "no more this turn")


def test_as_soon_as_they_can_play_they_must_with_any_legal_play():
    table = position("vandatta", "KC 2H", "4H", pile="9S", stock="3D KS 4D")
    table.play("draw", "draw")
    assert table.legal == {"KS", "KS KC"}


def test_a_playable_third_card_must_be_played():
    table = position("vandatta", "KC", "4H", pile="9S", stock="3D 4D 2S")
    table.play("draw", "draw", "draw")
    assert table.legal == {"2S"}


@pytest.mark.parametrize(("lone", "move"), [("8S", "8S:H"), ("AS", "AS")])
def test_a_lone_eight_or_ace_is_unplayable_until_a_card_joins_it(lone, move):
    table = position("vandatta", lone, "4H", pile="9S")
    assert table.legal == {"draw"}
    assert Card.parse(lone) not in table.match.playable()
    table.refuses(move, "cannot go out on")
    table.play("draw")
    assert move in table.legal
    assert "draw" not in table.legal


def test_nobody_goes_out_on_a_set_of_aces():
    table = position("vandatta", "AS AH AD", "4H", pile="9S")
    assert table.legal == {"AS", "AS AH", "AS AD"}
    table.refuses("AS AH AD", "cannot go out on an ace")


def test_a_call_covers_the_next_turn_and_the_first_player_out_wins():
    table = position("vandatta", "3S 4S", "5S KD AD", pile="9S")
    table.play("3S call")
    assert (table.view.called, table.view.calls) == (False, (True, False))
    table.play("5S")
    assert (table.view.called, table.view.calls) == (True, (True, False))
    assert table.play("4S").went_out
    assert table.score().points == (0, 6)
    assert table.match.ask == Over((0,), (0, 6), forfeit=False)


@pytest.mark.parametrize("calling", range(4))
def test_the_call_may_come_with_any_move_of_the_turn(calling):
    table = position("vandatta", "KC", "5S KD", pile="9S")
    moves = ["draw", "draw", "draw", "pass"]
    moves[calling] += " call"
    table.play(*moves, "5S")
    assert table.view.called


def test_a_call_holds_whatever_the_player_draws_meanwhile():
    table = position("vandatta", "3S 4H", "AS KD", pile="9S", stock="4D 4S")
    table.play("3S call", "AS", "draw")
    assert table.play("4S 4H 4D").went_out


def test_a_call_covers_only_that_one_turn_and_a_false_one_costs_nothing():
    table = position("vandatta", "2S 3S 4S", "5S 6S KD", pile="9S")
    table.play("2S call", "5S", "3S", "6S")
    assert (table.view.called, table.view.counts) == (False, (1, 1))
    assert table.play("4S").missed_call


def test_a_call_does_not_cover_the_turn_in_which_it_is_made():
    table = position("vandatta", "4H", "KD", pile="9S", stock="4S 2C 3C 5C")
    assert table.play("draw call", "4S 4H call").missed_call
    assert table.view.calls == (True, False)


def test_without_the_call_the_cards_stay_the_player_draws_three_and_the_turn_ends():
    table = position("vandatta", "4S 4H", "KD", pile="9S")
    effect = table.play("4S 4H")
    assert (effect.missed_call, effect.went_out) == (True, False)
    view = table.view
    assert (view.top, view.suit, view.counts, view.turn) == (Card.parse("4H"), "H", (3, 1), 1)


def test_with_sneak_exit_a_set_needs_no_call_but_a_single_card_does():
    sneaky = "vandatta; sneak_exit=true"
    assert position(sneaky, "4S 4H", "KD", pile="9S").play("4S 4H").went_out
    assert position(sneaky, "4S", "KD", pile="9S").play("4S").missed_call


def test_the_lowest_total_after_the_agreed_rounds_wins():
    table = position("vandatta; rounds=2; sneak_exit=true", "4S 4H", "KD", "8D", pile="9S")
    table.play("4S 4H")
    table.score()
    table.arrange("AD", "QD KD", "4S 4H", pile="9S", stock="")
    table.play("pass", "4S 4H")
    assert table.score().points == (5, 2, 0)
    assert table.match.ask == Over((1,), (5, 3, 10), forfeit=False)


def test_one_round_goes_to_the_player_who_went_out_whatever_the_points():
    table = position("vandatta; other_value=0; sneak_exit=true", "4S 4H", "KD", pile="9S")
    table.play("4S 4H")
    table.score()
    assert table.match.ask.winners == (0,)


def test_one_round_without_a_winner_goes_to_the_lowest_hand():
    table = position("vandatta", "AH", "KD", pile="9S", stock="")
    table.play("pass", "pass")
    table.score()
    assert table.match.ask.winners == (1,)


def test_the_sheets_example_of_play():
    table = position("vandatta", "7S 2C", "9S 2D", "9H 3C", "8D 3D", pile="KS")
    table.play("7S", "9S", "9H", "8D:C")
    assert table.legal == {"2C"}


@pytest.mark.parametrize(
    ("hand", "by_table", "by_pips"),
    [("8S 8H", 20, 20), ("AS", 5, 5), ("4S 5H", 2, 9), ("JS QS KS 10S", 4, 40)],
)
def test_the_sheets_examples_of_scoring(hand, by_table, by_pips):
    assert sum(map(rules_of("vandatta").value, cards(hand))) == by_table
    assert sum(map(rules_of("vandatta; pip_scoring=true").value, cards(hand))) == by_pips
