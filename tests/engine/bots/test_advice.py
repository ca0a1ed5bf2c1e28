"""A hint says why, and a review finds the moves that mattered."""

from random import Random

import pytest

from engine import GAMES, Move, MoveDue, advise, choose_move, find_mistakes
from tests.support.open_table import Table, position
from tests.support.random_rules import random_table

MANY = "KD QD 10D 9D 6D 3D"


@pytest.mark.parametrize(
    ("spec", "hand", "other", "move", "reason"),
    [
        ("pesten", "3S", MANY, "3S", "go out with it"),
        ("pesten", "3S 4H", MANY, "3S", "only card"),
        ("pesten", "3D 4H", MANY, "draw", "no card that you may play"),
        ("pesten", "JH 3S 4D", MANY, "3S", "saves your wild card"),
        ("pesten", "JH 4D 5D 6C", MANY, "JH:D", "leaves you diamonds"),
        ("pesten", "3S 9H 4H 5H", MANY, "9H", "leaves you hearts"),
        ("pesten", "3S 4S 5H", MANY, "3S", "No other play is better"),
        ("pesten", "3S KS 5H", MANY, "KS", "gets rid of points"),
        ("pesten", "3S KS 5H", "KD", "KS", "nearly out, so get rid of costly"),
        ("pesten; scoring=wins", "3S 7S 5H", MANY, "7S", "play again"),
        ("pesten; scoring=wins", "3S 8S 5H", MANY, "8S", "skips"),
        ("pesten; scoring=wins", "3S 2S 5H", MANY, "3S", "saves 2S"),
        ("pesten; scoring=wins", "3S 2S 5H", "KD", "2S", "make them draw"),
        ("vandatta", "5S 5H 3S 3C 3D 6H", MANY, "5S 5H", "leaves you hearts"),
        ("vandatta", "AS 3S", MANY, "AS call", "a card to go out on. Call “Lappen!”"),
        ("mau-mau", "10S", MANY, "10S", "not called"),
        ("pesten; pass_hands=10", "3S 10S 4H 5H", "KD", "10S", "pays off now: pass hands"),
        ("pesten; pass_hands=10", "3S 10S", MANY, "3S", "What 10S does would not help"),
        ("vandatta; finish_penalty=3", "AS", MANY, "AS", "Laying AS last costs you cards"),
    ],
)
def test_a_hint_gives_the_reason_that_decided(spec, hand, other, move, reason):
    advice = advise(position(spec, hand, other, pile="9S").view)
    assert str(advice.move) == move
    assert reason in str(advice.reason)


def test_a_hint_keeps_a_way_into_another_suit():
    advice = advise(position("pesten", "3S 4S 4H", MANY, "KH QH 3H", pile="9S").view)
    assert str(advice.move) == "4S"
    assert "keep a four" in str(advice.reason)


def test_a_hint_names_each_of_two_calls():
    table = position("mau-mau; second_call=Mau Mau", "8S 10S", MANY, pile="9S")
    for move, call in [("8S call", "“Mau”"), ("10S call", "“Mau Mau”")]:
        advice = advise(table.view)
        assert str(advice.move) == move
        assert call in str(advice.reason)
        table.play(move)
    assert table.ended


@pytest.mark.parametrize("seed", range(30))
def test_following_every_hint_is_legal_under_any_rules(seed):
    table = Table(*random_table(Random(seed)), seed=seed)
    for _ in range(60):
        if not isinstance(table.serve(), MoveDue):
            break
        advice = advise(table.view)
        assert advice.move == choose_move(table.view, "normal", Random(0))
        assert str(advice.reason).endswith(".")
        table.lay(advice.move)


def turn(spec, hand, other, move):
    return position(spec, hand, other, pile="9S").view, Move.parse(move)


def test_a_review_passes_over_sound_moves_and_keeps_the_worst():
    turns = [
        turn("pesten", "3S 4H", MANY, "3S"),
        turn("pesten; rounds=1", "3S JH", "KD QD", "JH:D"),
        turn("pesten", "3S 4S 5H", MANY, "4S"),
        turn("crazy-eights; rounds=1", "3S", "KD", "draw"),
    ]
    found = find_mistakes(turns, Random(0))
    assert [(each.index, str(each.better)) for each in found] == [(1, "3S"), (3, "3S")]
    assert "wild card" in str(found[0].reason)
    assert [each.index for each in find_mistakes(turns, Random(0), most=1)] == [3]


@pytest.mark.parametrize(("reply", "blamed"), [("10H", ["10S call"]), ("KS", [])])
def test_a_review_blames_a_forgotten_call_only_if_it_mattered(reply, blamed):
    table = position("mau-mau", "10S QH", "10H KS KD", pile="9S")
    turns = [(table.view, Move.parse("10S"))]
    table.play("10S", reply)
    turns.append((table.view, table.view.legal()[0]))
    assert [str(each.better) for each in find_mistakes(turns, Random(0))] == blamed


@pytest.mark.parametrize("seed", range(4))
def test_a_review_offers_only_legal_moves_under_any_rules(seed):
    rng, turns = Random(seed), []
    table = Table(*random_table(rng), seed=seed)
    while isinstance(table.serve(), MoveDue) and len(turns) < 3:
        move = rng.choice(table.view.legal())
        if table.view.seat == 0:
            turns.append((table.view, move))
        table.lay(move)
    for mistake in find_mistakes(turns, rng):
        turns[mistake.index][0].check(mistake.better)


def test_a_review_judges_choices_but_not_a_gift_that_it_was_not_told():
    swap = position("prsi; swap_hands=10", "10S 9H 9D KC", "KD 8D 7C 8C 9C", "8S", pile="9S")
    give = position("prsi; pass_card=10", "10S 9H QD", "KD", pile="9S")
    for table in (swap, give):
        table.play("10S")
    turns = [(give.view, Move.parse("give")), (swap.view, Move.parse("swap 1"))]
    (mistake,) = find_mistakes(turns, Random(0))
    assert (mistake.index, str(mistake.better)) == (1, "swap 2")
    assert "fewer cards" in str(mistake.reason)


def test_a_seed_decides_a_review():
    table, rng, turns = Table(GAMES["pesten"], 2), Random(0), []
    while isinstance(table.serve(), MoveDue) and len(turns) < 4:
        move = choose_move(table.view, "easy", rng)
        if table.view.seat == 0:
            turns.append((table.view, move))
        table.lay(move)
    assert find_mistakes(turns, Random(1)) == find_mistakes(turns, Random(1))
