"""Cards that change hands, and hands that are shown."""

import pytest

from engine import Deal, IllegalMove, Move, MoveDue, OpenHand, PassCards
from tests.support.open_table import cards, position

HANDS = "10S 3H 4H", "5D", "6C 9C 9D"


def held(table):
    assert list(table.view.counts) == [len(hand) for hand in table.hands]
    return [" ".join(map(str, sorted(hand))) for hand in table.hands]


def test_every_hand_goes_to_the_next_seat():
    table = position("pesten; pass_hands=10", *HANDS, pile="5S")
    table.lay(Move.parse("10S"))
    assert table.match.ask == PassCards((0, 1, 2), chosen=False)
    assert table.serve() == MoveDue(1)
    assert held(table) == ["6C 9C 9D", "3H 4H", "5D"]


def test_hands_go_in_the_direction_of_play():
    table = position("pesten; pass_hands=10; reverse=10", *HANDS, pile="5S")
    table.play("10S")
    assert (held(table), table.view.turn) == (["5D", "6C 9C 9D", "3H 4H"], 2)


def test_a_last_card_passes_nothing():
    table = position("pesten; pass_hands=10; play_on=true", "10S", *HANDS[1:], pile="5S")
    table.play("10S")
    assert held(table) == ["", *HANDS[1:]]


def test_a_set_passes_the_hands_once():
    spec = "pesten; pass_hands=10; sets=true; sets_add_up=true"
    table = position(spec, "10S 10H 4H", *HANDS[1:], pile="5S")
    table.play("10S 10H")
    assert held(table) == ["6C 9C 9D", "4H", "5D"]


def test_who_is_handed_one_card_has_called_and_other_calls_lapse():
    table = position("pesten; pass_hands=10; call=Klop", "10S 3S", "5D 6D", "6C 9C", pile="5S")
    table.play("10S call")
    assert table.view.calls == (False, True, False)
    assert table.play("3S").went_out


def test_a_fine_is_drawn_after_the_hands_have_gone_round():
    table = position(
        "pesten; pass_hands=10; call=Klop; false_call=1", *HANDS, pile="5S", stock="KS"
    )
    table.play("10S call")
    assert held(table) == ["6C 9C 9D KS", "3H 4H", "5D"]


def test_all_choose_a_card_before_any_moves():
    table = position("pesten; pass_card=10", *HANDS, pile="5S")
    table.play("10S")
    assert (table.view.choice, table.legal) == ("give", {"give 3H", "give 4H"})
    table.refuses("give 5D", "do not hold")
    table.refuses("give", "Choose one of your cards")
    table.refuses("draw", "Choose one of your cards")
    table.play("give 4H", "give 5D")
    assert held(table) == ["3H 4H", "5D", "6C 9C 9D"]
    table.play("give 6C")
    assert held(table) == ["6C 3H", "4H", "9C 5D 9D"]
    assert (table.view.turn, table.view.choice) == (1, None)


def test_the_public_move_does_not_name_the_gift():
    table = position("pesten; pass_card=10", *HANDS, pile="5S")
    table.play("10S", "give 4H")
    assert str(table.match.public.history[-1][1]) == str(Move.parse("give 4H").public) == "give"
    assert not table.match.claims_none(Move("give"))
    table.match.play(Move.parse("give"))
    assert table.match.ask == MoveDue(2)


def test_the_player_swaps_with_a_seat_of_their_choice():
    table = position("pesten; swap_hands=10; call=Klop", *HANDS, pile="5S")
    table.play("10S")
    assert table.legal == {"swap 1", "swap 2"}
    table.refuses("swap 0", "another player")
    table.refuses("swap 7", "another player")
    table.refuses("swap 1 call", "No call")
    table.play("swap 2")
    assert (held(table), table.view.turn) == (["6C 9C 9D", "5D", "3H 4H"], 1)


def test_who_plays_again_after_a_swap_does_so_with_the_new_hand():
    table = position("pesten; swap_hands=7", "7D 3H 4H", *HANDS[1:], pile="4D")
    table.play("7D", "swap 1")
    assert table.legal == {"5D", "pass"}


@pytest.mark.parametrize("move", ["give 3H", "swap 1", "suit:H"])
def test_a_choice_that_nobody_asked_for_is_refused(move):
    with pytest.raises(IllegalMove, match="nothing to choose"):
        position("pesten", *HANDS, pile="5S").match.check(Move.parse(move))


def test_a_shown_hand_is_known_until_its_cards_are_played():
    table = position("pesten; show_hand=10; pass_hands=9", "10S 3S 4H", "5S 5D", "9S 4D", pile="6S")
    table.lay(Move.parse("10S"))
    assert table.match.ask == OpenHand(0)
    table.serve()
    assert table.match.view(None, ()).shown == (tuple(cards("4H 3S")), (), ())
    table.play("5S", "9S", "draw", "pass", "3S")
    assert table.view.shown == ((), tuple(cards("4H")), ())


def test_hands_go_round_past_a_seat_that_leaves_first():
    table = position("pesten; pass_hands=10", *HANDS, pile="5S", stock="KS")
    table.lay(Move.parse("10S"))
    table.leave(1)
    assert table.serve() == MoveDue(2)
    assert (held(table), table.view.stock) == (["6C 9C 9D", "", "3H 4H"], 2)


@pytest.mark.parametrize(
    ("leaver", "rest", "hands", "turn"),
    [
        (0, ["give 5D", "give 6C"], ["", "6C", "9C 5D 9D"], 1),
        (1, ["give 6C"], ["6C 3H", "", "9C 9D 4H"], 2),
        (2, ["give 5D"], ["5D 3H", "4H", ""], 1),
    ],
)
def test_choices_stand_when_a_seat_leaves_among_them(leaver, rest, hands, turn):
    table = position("pesten; pass_card=10", *HANDS, pile="5S")
    table.play("10S", "give 4H")
    table.leave(leaver)
    table.play(*rest)
    assert (held(table), table.view.turn) == (hands, turn)


def test_a_swap_lapses_if_either_seat_leaves():
    table = position("pesten; swap_hands=10", *HANDS, pile="5S")
    table.play("10S")
    table.lay(Move.parse("swap 2"))
    table.leave(2)
    assert (table.match.ask, held(table)) == (MoveDue(1), ["3H 4H", "5D", ""])


def test_cards_that_all_draw_come_before_the_passing():
    table = position("pesten; pass_hands=10; others_draw.10=1", *HANDS, pile="5S")
    table.lay(Move.parse("10S"))
    assert table.match.ask == Deal((1, 2))
