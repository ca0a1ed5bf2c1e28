"""The options of format 2 on playing, drawing and calling, and the games that are made of them."""

import pytest

from engine import Effect, Move, MoveDue
from tests.support.open_table import Table, position, rules_of

ADDING = "pesten; sets=true; sets_add_up=true"


def test_a_skip_is_passed_on_with_the_same_rank_or_taken_with_a_pass():
    table = position("pesten; answer_skip=true", "8S 3H", "8D 4S JH", "8C 5D", pile="5S")
    assert table.play("8S") == Effect(skip_waits=True)
    assert table.legal == {"8D", "pass"}
    table.refuses("4S", "does not answer the skip")
    table.refuses("draw", "may not draw")
    table.play("8D")
    assert not table.match.claims_none(Move("pass"))
    assert table.play("pass") == Effect(skipped=2)
    assert (table.view.turn, table.legal) == (0, {"draw"})


def test_a_skip_that_is_taken_does_not_use_up_the_call():
    table = position("pesten; answer_skip=true; call=Klop", "3S 4S", "8S 6S 3H", pile="5S")
    assert table.play("3S call", "8S", "pass", "6S", "4S").went_out


def test_a_skip_lapses_with_the_seat_that_it_waits_for():
    table = position("pesten; answer_skip=true", "8S 3H", "4S", "5S 5D", pile="6S")
    table.play("8S")
    table.leave(1)
    assert table.legal == {"5S"}


def test_drawing_can_end_the_turn():
    table = position("vandatta; draw_ends_turn=true", "3H 4H", "4S", pile="5S", stock="6S 7S")
    table.play("draw")
    assert (table.view.turn, table.view.counts) == (1, (3, 1))


def test_a_false_call_costs_cards_and_does_not_stand():
    table = position("pesten; call=Klop; false_call=2", "3S 4H 5H", "4S 6H", pile="5S")
    assert table.play("3S call").false_call
    assert not table.play("4S call").false_call
    assert (table.view.counts, table.view.calls) == ((4, 1), (False, True))


@pytest.mark.parametrize(("rest", "false"), [("9H 9D 9C 9S", False), ("9H 9D 9C 9S 4H", True)])
def test_with_sets_a_call_is_false_beyond_a_whole_rank(rest, false):
    table = position("vandatta; false_call=1", f"3S {rest}", "4S", pile="5S")
    assert table.play("3S call").false_call == false


@pytest.mark.parametrize(("last", "out"), [("10S call", True), ("10S", False)])
def test_a_second_call_goes_with_the_last_card(last, out):
    table = position("mau-mau; second_call=Mau Mau", "9S 10S", "KS QS AS", pile="AS")
    assert table.view.call_with(Move.parse("9S")) == "Mau"
    table.play("9S call", "KS")
    assert table.view.should_call(Move.parse("10S"))
    assert table.view.call_with(Move.parse("10S")) == "Mau Mau"
    assert table.play(last) == Effect(went_out=out, missed_call=not out)


def test_the_second_call_does_not_replace_the_first():
    table = position("mau-mau; second_call=Mau Mau", "10S", "KS", pile="AS")
    assert table.play("10S call").missed_call


@pytest.mark.parametrize(("move", "cards"), [("2S call", 2), ("2S", 4)])
def test_a_second_call_at_two_cards_is_fined_and_the_card_still_acts(move, cards):
    spec = "pesten; call=Lappen; second_call=Varning; second_call_at=two_left; false_call=1"
    table = position(spec, "2S 3H 4H", "4S", pile="5S")
    assert table.play(move) == Effect(missed_call=cards > 2, penalty=2)
    assert (table.view.counts[0], table.view.calls[0]) == (cards, False)


def test_anything_can_follow_a_joker():
    table = position("pesten; joker_suit=any", "JOKER 3H 4D", "4S", pile="5S")
    table.refuses("JOKER:H", "does not name a suit")
    table.play("JOKER", "draw")
    assert table.legal == {"3H", "4D"}


def test_who_takes_a_jokers_penalty_sees_the_cards_and_names_the_suit():
    table = position("pesten; joker_suit=taker", "JOKER 3H", "4S", "5H 5D", pile="5S")
    table.play("JOKER", "draw")
    assert (table.view.turn, table.view.counts[1]) == (1, 6)
    assert table.legal == {"suit:C", "suit:D", "suit:H", "suit:S"}
    table.play("suit:D")
    assert (table.view.turn, table.legal) == (2, {"5D"})


def test_a_wild_card_passes_a_penalty_on_which_the_first_rank_still_answers():
    table = position("pesten; wild_on_penalty=true", "2S 3H", "JH 4S", "2D 5C", pile="5S")
    assert table.play("2S", "JH:C") == Effect(penalty=2)
    assert table.legal == {"2D", "draw"}
    assert table.play("2D").penalty == 4


def test_a_card_cancels_a_penalty_and_is_otherwise_ordinary():
    table = position("pesten; cancel=3", "2S 3C 4C", "3H 4S", pile="5S")
    assert table.legal == {"2S"}
    assert table.play("2S", "3H") == Effect(cancelled=2)
    assert (table.view.penalty, table.legal) == (0, {"3C"})


def test_a_card_that_cancels_keeps_its_own_penalty():
    table = position("pesten; cancel=3; draw.3=1", "2S 4C", "3H 4S", pile="5S")
    assert table.play("2S", "3H") == Effect(cancelled=2, penalty=1)


def test_a_single_card_has_an_effect_that_its_rank_lacks():
    table = position("pesten; draw.QS=5; wild=9H", "QS QH 9H 9D", "QD 4S", pile="QC")
    assert table.legal == {"QS", "QH", "9H:C", "9H:D", "9H:H", "9H:S"}
    assert table.play("QS").penalty == 5
    assert table.legal == {"draw"}


def test_a_single_card_overrides_its_rank():
    rules = rules_of("pesten; draw.2S=4; values.AS=99")
    assert position("pesten; draw.2S=4", "2S 3H", "4S", pile="5S").play("2S").penalty == 4
    assert {rules.value(card) for card in rules.deck(2) if card.rank == "A"} == {20, 99}


@pytest.mark.parametrize(("move", "penalty"), [("QS QH", 0), ("QH QS", 5)])
def test_a_set_has_the_effect_of_its_top_card(move, penalty):
    table = position("pesten; draw.QS=5; sets=true; set_by_rank=true", "QS QH 3H", "4S", pile="QC")
    assert table.play(move).penalty == penalty


def test_three_twos_are_six_and_a_set_may_answer():
    table = position(f"{ADDING}; decks=2", "2S 2H 2D 3H", "2C 2S 4S", pile="5S")
    assert table.play("2S 2H 2D").penalty == 6
    assert table.play("2C 2S").penalty == 10


@pytest.mark.parametrize(("eights", "skipped"), [("8S 8H", (2,)), ("8S 8H 8D 8C", (2, 3))])
def test_skips_add_up_but_never_reach_the_player(eights, skipped):
    table = position(ADDING, f"{eights} 3H", "4S", "4D", "4C", pile="5S")
    assert table.play(eights) == Effect(skipped=1, also_skipped=skipped)
    assert table.view.turn == (skipped[-1] + 1) % 4


def test_two_reverses_undo_each_other():
    table = position(f"{ADDING}; reverse=A", "AS AH 3H", "4S", "4D", pile="5S")
    assert (table.play("AS AH"), table.view.turn) == (Effect(), 1)


@pytest.mark.parametrize(("others", "turn"), [(["4S"], 0), (["4S", "4D"], 2)])
def test_with_two_seats_a_reverse_plays_again(others, turn):
    table = position("pesten; reverse=A; reverse_for_two=true", "AS 3H", *others, pile="5S")
    assert table.play("AS") == Effect(reversed=True, again=turn == 0)
    assert (table.view.turn, table.legal) == (turn, {"draw"})


def test_going_out_on_a_special_card_can_cost_cards():
    table = position("pesten; no_special_finish=true; finish_penalty=3", "2S", "4S", pile="5S")
    assert table.play("2S") == Effect(bad_finish=True)
    assert (table.view.counts, table.view.penalty) == ((3, 1), 0)


@pytest.mark.parametrize("card", ["2S", "7S", "8S", "JS", "JOKER", "10S"])
def test_no_special_finish_follows_the_effects(card):
    table = position("pesten; no_special_finish=true; pass_hands=10", card, "4S", pile="5S")
    table.refuses(card, "cannot go out")


def test_one_rank_can_be_banned_from_another():
    table = position("vandatta; not_on.A=8", "8S 8H 3D", "AH 4H AS", pile="5S")
    table.play("8S:H")
    table.refuses("AH", "cannot play an ace on an eight")
    position("vandatta; not_on.8=A", "8S 3D", "4H", pile="AS").refuses("8S:H", "eight on an ace")


def test_prsi():
    table = position("prsi", "7S AH 9C QD", "7H AC 10S", pile="9S", stock="8C 8D 8H 8S KS")
    assert table.play("7S", "7H").penalty == 4
    table.play("draw", "draw", "AH", "AC", "pass")
    assert (table.view.turn, table.view.counts) == (1, (6, 2))


def test_in_prsi_a_first_ace_can_be_answered():
    table = Table(rules_of("prsi"), 2).stack("AS 8C 9S 9C 10S 10C KS KC AH")
    assert (table.match.ask, table.legal) == (MoveDue(0), {"AS", "pass"})


def test_switch():
    table = position("switch", "JS 2C KH 4H", "JC JH 3D", pile="5S")
    assert table.play("JS", "JC", "2C").penalty == 12
    assert table.play("JH call").cancelled == 12
    assert table.play("KH").again
