"""The bots play legally, see only their own seat, and are as strong as their names."""

import gc
from collections import Counter
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from engine import GAMES, Card, Move, MoveDue, choose_move, play_match
from engine.bots.card_counting import Beliefs
from tests.support.open_table import Table, cards, position, rules_of
from tests.support.random_rules import random_table

LEVELS = ["easy", "normal", "hard"]


def briefly(rounds):
    """Lets `hard` imagine only so many rounds."""
    asked = count()
    return lambda: next(asked) < rounds


def turns(rules, seats, seed, most):
    """A table at each turn of one round between normal bots."""
    table = Table(rules, seats, seed=seed)
    for _ in range(most):
        if not isinstance(table.serve(), MoveDue):
            return
        yield table
        table.lay(choose_move(table.view, "normal", Random(0)))


@pytest.mark.parametrize("seed", range(12))
def test_every_level_plays_any_rules_legally(seed):
    rng = Random(seed)
    for table in turns(*random_table(rng), seed, most=20):
        view = table.view
        for level in LEVELS:
            move = choose_move(view, level, rng, briefly(1))
            assert replace(move, call=False) in view.legal()
            view.check(move)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["pesten", "vandatta"])
def test_the_hidden_cards_make_no_difference_to_a_bot(game, level):
    hand, pile = "3S 5S 5H 9D JC 8D", "4C 9S"
    one = position(game, hand, "2S 7H KD", "AS", pile=pile, stock="3C 4H 6D")
    other = position(game, hand, "6D 3C AS", "4H", pile=pile, stock="KD 2S 7H")
    for seed in range(3):
        first, second = (choose_move(t.view, level, Random(seed), briefly(3)) for t in (one, other))
        assert first == second


def test_no_hidden_hand_or_stock_can_be_reached_from_a_view():
    *_, table = turns(GAMES["pesten"], 4, seed=0, most=10)
    hidden = [table.cards.stock, *table.hands, table.match]
    reached, waiting = set(), [table.view]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in reached and not callable(thing):
            reached.add(id(thing))
            waiting += gc.get_referents(thing)
    assert id(table.view.rules) in reached
    assert reached.isdisjoint(map(id, hidden))


@pytest.mark.parametrize("level", LEVELS)
def test_thinking_changes_nothing_in_the_view(level):
    table = position("pesten", "3S 7S JC 2S", "4H 5H", pile="9S")
    view = table.view
    choose_move(view, level, Random(0), briefly(3))
    assert repr(view.public) == repr(table.view.public)


@pytest.mark.parametrize(
    ("spec", "hand", "move", "worth_it"),
    [
        ("vandatta", "3S 4H", "3S", True),
        ("vandatta", "3S 4H 4D", "3S", True),
        ("vandatta", "3S 4H 5H", "3S", False),
        ("vandatta", "3S AH", "3S", False),
        ("vandatta", "3S 4H", "5S", False),
        ("vandatta", "4H", "pass", True),
        ("vandatta", "4H", "draw", False),
        ("vandatta; sneak_exit=true", "3S 4H 4D", "3S", False),
        ("mau-mau", "10S QH", "10S", True),
        ("mau-mau", "10S QH QD", "10S", False),
        ("mau-mau; missed_call=1", "10S", "10S", True),
        ("pesten", "3S 4H", "3S", False),
    ],
)
def test_a_call_is_due_when_one_might_go_out_next_turn(spec, hand, move, worth_it):
    assert position(spec, hand, "KD", pile="9S").view.should_call(Move.parse(move)) == worth_it


@pytest.mark.parametrize("game", ["vandatta", "mau-mau", "pesten-huisregels"])
def test_normal_never_misses_the_call(game):
    for seed in range(15):
        table = Table(GAMES[game], 3, seed=seed)
        while isinstance(table.serve(), MoveDue):
            assert not table.lay(choose_move(table.view, "normal", Random(0))).missed_call


def test_easy_makes_any_play_and_sometimes_forgets_the_call():
    view, rng = position("vandatta", "3S 9H", "KD", pile="9S").view, Random(0)
    made = Counter(str(choose_move(view, "easy", rng)) for _ in range(200))
    assert made.keys() == {"3S", "9H", "3S call", "9H call"}
    assert made["3S"] < made["3S call"]


@pytest.mark.parametrize(
    ("game", "hand", "best"),
    [
        ("pesten", "JH 3S 4D", "3S"),
        ("pesten", "JH 4D 5D 6C", "JH:D"),
        ("pesten", "7S 3S 4D", "7S"),
        ("vandatta", "5S 5H 5D 6D 2C", "5S 5H 5D"),
        ("vandatta", "AS 3S", "AS call"),
        ("crazy-eights", "8S 4D", "8S:D"),
    ],
)
def test_normal_has_sound_habits(game, hand, best):
    view = position(game, hand, "KD QD 10D", pile="9S").view
    assert str(choose_move(view, "normal", Random(0))) == best


def test_hard_remembers_what_an_opponent_could_not_follow():
    table = position("pesten", "3S JC 4S 4H", "KD", pile="9S", stock="5D 6D")
    table.play("3S", "draw", "pass")
    beliefs = Beliefs(table.view.public, table.hands[0])
    old, new = beliefs.ruled_out[1]
    assert old >= set(cards("KS 3H JD JOKER"))
    assert Card.parse("KD") not in old
    assert not new
    for seed in range(20):
        assert not old.issuperset(beliefs.imagine(Random(seed)).hands[1])


@pytest.mark.parametrize("game", GAMES)
def test_what_hard_imagines_fits_the_truth(game):
    for table in turns(GAMES[game], 3, seed=1, most=60):
        view = table.view
        beliefs = Beliefs(view.public, view.hand)
        imagined = beliefs.imagine(Random(0))
        assert tuple(map(len, imagined.hands)) == view.counts
        assert sorted(sum(imagined.hands, imagined.stock)) == sorted(
            sum(table.hands, table.cards.stock)
        )
        for hand, ruled_out in zip(table.hands, beliefs.ruled_out, strict=True):
            for place, faces in enumerate(ruled_out):
                assert sum(card not in faces for card in hand) > place


@pytest.mark.parametrize("lacking", ["S", "H"])
def test_hard_names_the_suit_that_an_opponent_could_not_follow(lacking):
    table = position("pesten", f"5{lacking} JC 4S 4H", "KD", pile="5D", stock="5C 3D 7D")
    table.play(f"5{lacking}", "draw", "5C")
    for seed in range(5):
        assert choose_move(table.view, "hard", Random(seed), briefly(10)).suit == lacking


def test_hard_stops_by_itself_at_the_largest_table():
    table = Table(rules_of("pesten; decks=4; hand_size=26"), 8)
    table.serve()
    imagined = count()
    choose_move(table.view, "hard", Random(0), lambda: next(imagined) >= 0)
    assert 1 < next(imagined) < 50


@pytest.mark.parametrize("game", ["pesten", "vandatta"])
def test_normal_beats_random_play(game):
    rules, rng = rules_of(f"{game}; rounds=400"), Random(0)
    rounds = play_match(rules, ["normal", "random"], rng).rounds
    assert sum(score.winner == 0 for score in rounds) > 0.6 * len(rounds)


def test_a_seed_decides_a_match():
    first, second = (play_match(GAMES["pesten"], ["easy"] * 3, Random(5)) for _ in range(2))
    assert first == second
