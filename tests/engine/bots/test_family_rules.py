"""The bots understand choices, calls that cost, and cards that change hands."""

from collections import Counter
from random import Random

import pytest

from engine import Card, MoveDue, choose_move, play_match
from engine.bots.card_counting import Beliefs
from engine.bots.stakes import Stakes
from tests.support.open_table import Table, cards, position, rules_of
from tests.support.random_rules import random_table


def chosen(table, level):
    return str(choose_move(table.view, level, Random(0)))


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_swaps_with_the_shortest_hand(level):
    table = position("prsi; swap_hands=10", "10S 9H 9D KC", "KD 8D 7C", "8H", "JD JH", pile="9S")
    table.play("10S")
    assert chosen(table, level) == "swap 2"


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_gives_away_its_worst_card(level):
    table = position("pesten; pass_card=10", "10S JH 3H 4H 5H QC", "KD 6D 3D", pile="9S")
    table.play("10S")
    assert chosen(table, level) == "give QC"


def test_who_takes_a_jokers_penalty_names_its_longest_suit():
    table = position(
        "pesten; joker_suit=taker", "JOKER 3S", "KH", pile="9S", stock="3H 4H 5H 6C 6D"
    )
    table.play("JOKER", "draw")
    assert chosen(table, "normal") == "suit:H"


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(
    ("hand", "other", "best"), [("10S 3S 4H 5C 6C", "KD", "10S"), ("10S 3S", "KD 3D 4D 5D", "3S")]
)
def test_hands_are_passed_only_for_a_shorter_one(level, hand, other, best):
    assert chosen(position("pesten; pass_hands=10", hand, other, pile="9S"), level) == best


@pytest.mark.parametrize(
    ("game", "attack", "hand", "best"),
    [("prsi", "AS", "AH 8C", "AH"), ("switch", "2S", "JH 3C 4C", "JH")],
)
def test_an_attack_is_answered(game, attack, hand, best):
    table = position(game, f"{attack} 9D 10D", hand, pile="9S")
    table.play(attack)
    assert chosen(table, "normal") == best


@pytest.mark.parametrize("when", ["last_card", "two_left"])
@pytest.mark.parametrize("game", ["vandatta", "switch"])
def test_normal_is_never_fined_for_a_call(game, when):
    rules = rules_of(f"{game}; false_call=2; second_call=Varning; second_call_at={when}")
    for seed in range(10):
        table = Table(rules, 3, seed=seed)
        while isinstance(table.serve(), MoveDue):
            effect = table.lay(choose_move(table.view, "normal", Random(0)))
            assert not (effect.false_call or effect.missed_call)


def test_what_a_hand_lacks_goes_with_it():
    table = position(
        "pesten; pass_hands=10", "3S 10S 4H 5H", "KD", "4S 6C 6H", pile="9S", stock="5D 6D"
    )
    table.play("3S", "draw", "pass", "4S", "10S")
    ruled_out = Beliefs(table.view.public, table.hands[1]).ruled_out
    assert Card.parse("KS") in ruled_out[2][0]
    assert not any(ruled_out[0])


def test_a_shown_hand_is_imagined_as_it_is():
    table = position("pesten; show_hand=10", "10S 4H 5H", "KD 3S", pile="9S")
    table.play("10S")
    beliefs = Beliefs(table.view.public, table.hands[1])
    assert sorted(beliefs.imagine(Random(0)).hands[0]) == cards("4H 5H")
    assert beliefs.chance_of_none(0, cards("4H")) == 0


@pytest.mark.parametrize("seed", range(25))
def test_card_counting_never_rules_out_the_truth(seed):
    rng = Random(seed)
    rules, seats = random_table(rng)
    passing = rng.choice(["pass_hands", "pass_card", "swap_hands", "show_hand"])
    table = Table(rules.with_options({passing: [rules.ranks[1]]}), seats, seed=seed)
    for _ in range(60):
        if not isinstance(table.serve(), MoveDue):
            break
        view = table.view
        beliefs = Beliefs(view.public, view.hand)
        assert tuple(map(len, beliefs.imagine(rng).hands)) == view.counts
        for hand, known, ruled_out in zip(
            table.hands, beliefs.known, beliefs.ruled_out, strict=True
        ):
            assert Counter(known) <= Counter(hand)
            for place, faces in enumerate(ruled_out):
                assert sum(card not in faces for card in hand) > place
        table.lay(choose_move(view, "easy", rng))


def test_a_better_place_is_a_better_prospect():
    stakes = Stakes(rules_of("pesten; play_on=true; scoring=places"), (0, 0, 0), 1)
    first, second, open_race, last = (
        stakes.prospect(0, [[], [], []], places, odds)
        for places, odds in [
            ((0,), (0, 1, 1)),
            ((1, 0), (0, 0, 0)),
            ((1,), (1, 0, 1)),
            ((1, 2), (0, 0, 0)),
        ]
    )
    assert first > second > open_race > last


@pytest.mark.parametrize("spec", ["prsi", "switch", "pesten; pass_hands=10; scoring=wins"])
def test_normal_beats_random_play(spec):
    rounds = play_match(rules_of(f"{spec}; rounds=400"), ["normal", "random"], Random(0)).rounds
    assert sum(score.winner == 0 for score in rounds) > 0.56 * len(rounds)
