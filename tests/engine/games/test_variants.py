"""Crazy Eights, Mau-Mau, Pesten as homes play it, and each house rule by itself."""

from random import Random

import pytest

from engine import GAMES, Card, Deal, Move, NewDeck, Over, Reshuffle, play_match
from tests.support.open_table import Table, cards, position, rules_of

HOME = "pesten-huisregels"


def first_card(spec, card, seats=3):
    match = Table(rules_of(spec), seats).match
    match.shuffled()
    match.dealt()
    match.turned(Card.parse(card))
    return match


@pytest.mark.parametrize(
    ("spec", "seats", "deck", "each"),
    [
        ("crazy-eights", 2, 52, 7),
        ("crazy-eights", 3, 52, 5),
        ("crazy-eights; hand_size=4", 2, 52, 4),
        ("mau-mau", 4, 32, 5),
        (HOME, 4, 54, 7),
        ("vandatta; decks=2; jokers=1; hand_size=12", 3, 106, 12),
        ("pesten-huisregels; decks=1; jokers=0", 7, 52, 7),
    ],
)
def test_deck_and_hand_size(spec, seats, deck, each):
    table = Table(rules_of(spec), seats, seed=1)
    table.serve()
    assert (table.view.counts, table.view.stock) == ((each,) * seats, deck - each * seats - 1)


def test_crazy_eights_sends_a_first_eight_back_and_allows_eight_on_eight():
    assert first_card("crazy-eights", "8S").ask == Reshuffle((Card.parse("8S"),))
    table = position("crazy-eights", "8S 3C", "8H 3D", pile="9D")
    table.play("8S:C", "8H:D")
    assert table.view.suit == "D"


def test_crazy_eights_draws_by_choice_without_limit_and_passes_only_when_stuck():
    table = position("crazy-eights", "3S KC", "4H", pile="9S", stock="2C 3C 4C 5C 6C")
    for _ in range(5):
        assert table.legal == {"3S", "draw"}
        assert not table.match.claims_none(Move("draw"))
        table.play("draw")
    assert table.legal == {"3S"}
    assert table.match.claims_none(Move("pass"))


def test_crazy_eights_winner_collects_and_the_first_to_100_wins():
    table = position("crazy-eights", "3S", "8H KH", "AH 10H 7H", pile="9S")
    table.play("3S")
    assert table.score().points == (78, 0, 0)
    assert isinstance(table.match.ask, NewDeck)
    table.arrange("3S", "QH JH", "2H", pile="9S", stock="").play("pass", "pass", "3S")
    table.score()
    assert table.match.ask == Over((0,), (100, 0, 0), forfeit=False)


@pytest.mark.parametrize("game", GAMES)
def test_rounds_gives_exactly_that_many_rounds_in_every_game(game):
    outcome = play_match(rules_of(f"{game}; rounds=5"), ["normal"] * 5, Random(2))
    assert len(outcome.rounds) == 5


@pytest.mark.parametrize("game", GAMES)
def test_a_target_plays_on_until_a_total_reaches_it(game):
    target = 3 if game == "mau-mau" else 60
    outcome = play_match(rules_of(f"{game}; target={target}"), ["normal"] * 3, Random(2))
    reached = [max(score.totals) >= target for score in outcome.rounds]
    assert reached.index(True) == len(reached) - 1


@pytest.mark.parametrize("game", ["mau-mau", HOME])
@pytest.mark.parametrize("card", ["7S", "8S", "JS", "AS"])
def test_a_turned_up_card_has_no_effect(game, card):
    view = first_card(game, card).view(None, [])
    assert (view.turn, view.penalty, view.direction, view.suit) == (0, 0, 1, "S")


def test_anything_follows_a_turned_up_joker():
    match = first_card(HOME, "JOKER")
    assert match.playable() == set(GAMES[HOME].deck(3))
    assert match.view(None, []).penalty == 0


@pytest.mark.parametrize(
    ("card", "turn", "penalty"), [("2S", 0, 2), ("8S", 1, 0), ("AS", 1, 0), ("7S", 0, 0)]
)
def test_a_first_card_that_acts_is_as_if_played_by_the_dealer(card, turn, penalty):
    view = first_card(f"{HOME}; first_card_acts=true", card).view(None, [])
    assert (view.turn, view.penalty) == (turn, penalty)


def test_mau_mau_sevens_stack_eights_skip_and_no_jack_goes_on_a_jack():
    table = position("mau-mau", "7S JS KC", "7H 8H KD", "9D", pile="9S")
    assert table.play("7S", "7H").penalty == 4
    table.play("draw", "JS:H")
    assert table.play("8H").skipped == 2
    position("mau-mau", "JH 9D", "9C", pile="JS").refuses("JH:D", "a jack on a jack")


def test_mau_mau_draws_one_and_may_play_it():
    table = position("mau-mau", "KC", "9D", pile="9S", stock="QS QD")
    table.play("draw")
    assert table.legal == {"QS", "pass"}


def test_mau_is_called_before_the_last_card_or_two_are_drawn():
    table = position("mau-mau", "10S QS", "KS AS", pile="9S")
    assert table.play("10S", "KS call", "QS").missed_call
    assert table.view.counts == (2, 1)
    table.play("AS")
    table.score()
    assert table.match.ask == Over((1,), (0, 1), forfeit=False)


def test_a_call_outlasts_being_skipped():
    table = position("mau-mau", "10S QS", "8S KS AS", pile="9S")
    assert table.play("10S call", "8S", "KS", "QS").went_out


def test_a_last_card_without_the_call_has_no_effect_but_still_answers_a_penalty():
    table = position("mau-mau", "7S KC", "7H", pile="9S")
    table.play("7S", "7H")
    assert (table.view.counts, table.view.turn, table.view.penalty) == ((1, 2), 0, 2)


def test_an_ace_reverses():
    table = position(HOME, "AS 3C", "4H", "5S 5H", pile="9S")
    assert table.play("AS").reversed
    assert (table.view.turn, table.view.direction) == (2, -1)
    table.play("5S")
    assert table.view.turn == 1


def test_with_two_seats_a_reverse_hands_over_the_turn():
    table = position(HOME, "AS 3C", "4H", pile="9S")
    table.play("AS")
    assert table.view.turn == 1


@pytest.mark.parametrize("card", ["7S", "KS"])
def test_after_a_seven_or_king_one_plays_or_draws(card):
    table = position(HOME, f"{card} 3C 4C", "4H", pile="9S")
    table.play(card)
    assert (table.view.turn, table.legal) == (0, {"draw"})
    table = position(HOME, f"{card} 3S 4C", "4H", pile="9S")
    table.play(card)
    assert table.legal == {"3S"}


def test_a_call_with_a_king_covers_the_card_after_it():
    assert position(HOME, "KS 3S", "4H", pile="9S").play("KS call", "3S").went_out
    assert position(HOME, "KS 3S", "4H", pile="9S").play("KS", "3S").missed_call


@pytest.mark.parametrize(
    ("spec", "penalties"), [(HOME, [2, 7, 12, 14]), (f"{HOME}; no_adding=JOKER", [2, 5, 5, 7])]
)
def test_jokers_add_up_and_stack_with_twos(spec, penalties):
    table = position(spec, "2S JOKER 3C", "JOKER 2H 4H", pile="9S")
    assert [table.play(m).penalty for m in ("2S", "JOKER:C", "JOKER:D", "2H")] == penalties


def test_a_player_may_play_after_taking_a_penalty():
    table = position(HOME, "2S 3C", "4S 4H", pile="9S", stock="KD QD QS")
    table.play("2S", "draw")
    assert (table.view.turn, table.view.penalty, table.legal) == (1, 0, {"4S", "pass"})


@pytest.mark.parametrize("card", ["2S", "7S", "8S", "JS", "KS", "AS", "JOKER"])
def test_nobody_goes_out_on_a_special_card(card):
    assert position(HOME, card, "4H", pile="9S").legal == {"draw"}


def test_effects_can_be_given_to_any_rank():
    spec = "vandatta; wild=3; skip=4; reverse=5; again=6; draw.Q=3; others_draw.K=2"
    hand = "3H 4S 5S 6S QS KS"

    def effect_of(move):
        return position(spec, hand, "2H", "2D", pile="9S").play(move)

    assert effect_of("3H:D") == effect_of("KS")
    assert effect_of("4S").skipped == 1
    assert effect_of("5S").reversed
    assert effect_of("6S").again
    assert effect_of("QS").penalty == 3
    table = position(spec, hand, "2H", "2D", pile="9S")
    table.lay(Move.parse("KS"))
    assert table.match.ask == Deal((1, 2, 1, 2))


@pytest.mark.parametrize(
    ("spec", "hand", "pile", "moves", "legal"),
    [
        ("pesten; draw_by_choice=true", "3S KC", "9S", "", "3S, draw"),
        ("pesten; keep_drawn=false", "KC", "3S", "draw", "3C"),
        ("pesten; draw_limit=2", "KC", "9S", "draw", "draw, pass"),
        ("pesten; stacking=none; skip=[]", "2S KC", "9S", "2S", "draw"),
        ("vandatta; draw_limit=1", "KC", "9S", "draw", "pass"),
        ("vandatta; keep_drawn=true", "KC", "3S", "draw", "3C, pass"),
        ("vandatta; set_by_rank=true", "9H 9D KC", "9S", "", "9H, 9D, 9H 9D, 9D 9H"),
        ("vandatta; not_on_itself=8,A", "AH AS 3S", "AS", "", "3S"),
        ("vandatta; again=A", "AS 3S KC", "9S", "AS", "3S, pass"),
        ("vandatta; sets=false", "3S 3H KC", "9S", "", "3S"),
    ],
)
def test_house_rule(spec, hand, pile, moves, legal):
    table = position(spec, hand, "2H 4H", pile=pile)
    for move in moves.split():
        table.play(move)
    assert table.legal == set(legal.split(", "))


def test_steep_scoring():
    rules = rules_of("vandatta; steep_scoring=true")
    assert [rules.value(card) for card in cards("8S AS KS 10S 9S 2S")] == [25, 15, 10, 10, 5, 5]
