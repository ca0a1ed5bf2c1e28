"""Pesten, sentence by sentence."""

import pytest

from engine import GAMES, Card, Move, NewDeck, Over
from tests.support.open_table import Table, cards, position


def naming(card):
    return {f"{card}:{suit}" for suit in "CDHS"}


def test_eight_cards_each_from_54_and_none_turned_up():
    view = Table(GAMES["pesten"], 4).stack("").view
    assert (view.counts, view.stock, view.top, view.suit) == ((8,) * 4, 22, None, None)
    assert view.rules.deck(4).count(Card.parse("JOKER")) == 2
    assert view.rules.deck(6).count(Card.parse("JOKER")) == 4


def test_the_first_player_leads_any_card_and_its_effect_applies():
    table = position("pesten", "2C 9D JH", "4H")
    assert table.legal == {"2C", "9D"} | naming("JH")
    assert table.play("2C").penalty == 2


def test_one_card_follows_suit_or_rank():
    table = position("pesten", "3S 3H 9H 4D", "4H", pile="9S")
    assert table.legal == {"3S", "9H"}
    table.refuses("3S 3H", "one card at a time")
    table.refuses("3S:H", "does not name a suit")
    table.refuses("5S", "do not hold 5S")


@pytest.mark.parametrize("top", ["9S", "JS", "2S", "JOKER"])
def test_jokers_and_jacks_go_on_anything_and_name_a_suit(top):
    table = position("pesten", "JOKER JOKER JH", "4H", pile=top)
    assert sorted(map(str, table.view.legal())) == sorted(naming("JOKER") | naming("JH"))


def test_after_a_joker_the_next_player_plays_a_joker_or_draws_five():
    table = position("pesten", "JOKER 3C", "JOKER 2H JH 4H", "5D 5H", pile="9S")
    table.play("JOKER:H")
    assert (table.view.penalty, table.legal) == (5, naming("JOKER") | {"draw"})
    table.play("JOKER:D")
    assert table.view.penalty == 5
    table.play("draw")
    assert table.view.counts == (1, 3, 7)


def test_an_eight_skips_the_next_player():
    table = position("pesten", "8S 3C", "4H", "5H", pile="9S")
    assert table.play("8S").skipped == 1
    assert table.view.turn == 2


def test_with_two_seats_an_eight_gives_the_same_player_a_whole_turn():
    table = position("pesten", "8S 3C", "4H", pile="9S")
    table.play("8S")
    assert (table.view.turn, table.legal) == (0, {"draw"})


def test_after_a_seven_one_more_card_that_is_legal_on_it_or_a_pass():
    table = position("pesten", "7H 3H 4S KC", "4H", pile="7S")
    assert table.play("7H").again
    assert table.legal == {"3H", "pass"}
    assert not table.match.claims_none(Move("pass"))
    table.play("3H")
    assert table.view.turn == 1


def test_after_a_seven_there_is_no_drawing():
    table = position("pesten", "7S KC", "4H", pile="9S")
    table.play("7S")
    table.refuses("draw", "may not draw now")
    table.play("pass")
    assert (table.view.turn, table.view.counts) == (1, (1, 1))


def test_sevens_chain():
    table = position("pesten", "7S 7H 7D 3D", "4H", pile="9S")
    assert table.play("7S", "7H", "7D", "3D").went_out


def test_twos_pass_on_two_then_four_then_six():
    table = position("pesten", "2S 3C", "2H 4H", "2D 5H", pile="9S")
    assert [table.play(two).penalty for two in ("2S", "2H", "2D")] == [2, 4, 6]
    table.play("draw")
    assert (table.view.counts, table.view.turn, table.view.penalty) == ((7, 1, 1), 1, 0)


def test_under_a_two_only_a_two_or_the_draw_and_answering_is_optional():
    table = position("pesten", "2S 3C", "2H JOKER JS 4S", pile="9S")
    table.play("2S")
    assert table.legal == {"2H", "draw"}
    assert not table.match.claims_none(Move("draw"))
    table.refuses("JOKER:H", "does not answer")
    table.refuses("pass", "under a penalty")


@pytest.mark.parametrize(("card", "follows"), [("2S", {"4S", "2H"}), ("JOKER:D", {"5D"})])
def test_once_the_penalty_is_taken_the_next_player_follows_as_usual(card, follows):
    table = position("pesten", f"{card.partition(':')[0]} 3C", "4H", "4S 2H 5D", pile="9S")
    table.play(card, "draw")
    assert table.legal == follows


def test_a_two_on_a_penalty_that_was_taken_starts_afresh():
    table = position("pesten", "2S 3C", "4H", "2H 5D", pile="9S")
    assert table.play("2S", "draw", "2H").penalty == 2


def test_only_a_player_who_cannot_play_draws():
    position("pesten", "JH 3C", "4H", pile="9S").refuses("draw", "You can play JH")
    table = position("pesten", "3C", "4H", pile="9S")
    assert table.legal == {"draw"}
    assert table.match.claims_none(Move("draw"))


@pytest.mark.parametrize(("drawn", "legal"), [("4S", {"4S", "pass"}), ("4D", {"pass"})])
def test_the_one_card_drawn_may_be_played_or_kept(drawn, legal):
    table = position("pesten", "3C", "4H", pile="9S", stock=f"{drawn} 5S")
    table.play("draw")
    assert table.legal == legal
    assert not table.match.claims_none(Move("pass"))


def test_a_player_may_go_out_with_the_answer_to_a_penalty():
    table = position("pesten", "2S 3C", "2H", pile="9S")
    assert table.play("2S", "2H").went_out
    assert table.view.counts == (1, 0)


def test_there_is_no_call():
    position("pesten", "3S 3C", "4H", pile="9S").refuses("3S call", "no call")


def test_card_values():
    hand = cards("JOKER AS KS JS 8S 7S 2S QS 10S 9S 6S 5S 4S 3S")
    assert [GAMES["pesten"].value(card) for card in hand] == [50] + [20] * 6 + [0] * 7


def test_each_scores_the_losers_value_less_their_own():
    table = position("pesten", "3S", "JOKER KH", "2H 4H", "QH")
    table.play("3S")
    score = table.score()
    assert (score.round, score.winner, score.points) == (1, 0, (70, 0, 50, 70))


def test_the_highest_total_after_four_rounds_wins():
    table = Table(GAMES["pesten"], 2)
    for hands in [("3S", "KH"), ("JOKER", "3S"), ("3S", "KH"), ("4H", "3S")]:
        assert isinstance(table.match.ask, NewDeck)
        table.arrange(*hands).play("3S")
        table.score()
    assert table.match.ask == Over((1,), (40, 50), forfeit=False)
