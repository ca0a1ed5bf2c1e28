"""Combinations of options that cannot be played, or cannot end."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import TYPE_CHECKING

from engine.cards import FACES_BY_NAME, Card, faces_of
from engine.errors import BadRules
from engine.rules.card_options import amounts, bad_last_cards
from engine.rules.options import EFFECTS, MAX_ROUNDS
from engine.text import Text

if TYPE_CHECKING:
    from engine.rules.model import Rules


def check(rules: "Rules", smallest_deck: Sequence[Card]) -> None:
    _check_effects(rules)
    # Twelve cards of a rank can be laid in a million ways, and all must be listed.
    if rules.sets and rules.decks > 2:
        raise BadRules(Text("With sets, decks must be at most 2."))
    if rules.second_call and not rules.call:
        raise BadRules(Text("A second call needs a first. Set call, or empty second_call."))
    _check_round_ends(rules, set(smallest_deck))
    _check_match_ends(rules, smallest_deck)


def _check_effects(rules: "Rules") -> None:
    """Only one effect of a play can decide who moves next."""

    def laid_with(name: str) -> frozenset[Card]:
        whole_rank = rules.sets and rules.sets_add_up
        return faces_of((FACES_BY_NAME[name][0].rank if whole_rank else name,))

    keys = [key for key, effect in EFFECTS.items() if effect.decides_turn]
    for first, second in combinations(keys, 2):
        for name, other in product(amounts(rules, first), amounts(rules, second)):
            if both := laid_with(name) & laid_with(other):
                raise BadRules(
                    Text(
                        "Rank {rank} is in both {first} and {second}. Take it out of one.",
                        rank=min(both).rank,
                        first=first,
                        second=second,
                    )
                )


def _check_round_ends(rules: "Rules", faces: set[Card]) -> None:
    if rules.turn_up and faces <= faces_of(rules.first_card_back):
        raise BadRules(Text("No card could start the pile. Take a rank from first_card_back."))
    if faces <= faces_of(rules.no_finish):
        raise BadRules(Text("Nobody could ever go out. Take a rank from no_finish."))
    if faces <= bad_last_cards(rules):
        raise BadRules(Text("Nobody could ever go out. Switch no_special_finish off."))


def _check_match_ends(rules: "Rules", deck: Sequence[Card]) -> None:
    if rules.out_at and rules.scoring != "held":
        raise BadRules(Text('out_at is for points that count against you. Set scoring to "held".'))
    if rules.rounds:
        return
    if not rules.target and not rules.out_at:
        raise BadRules(Text("The match would never end. Set rounds or target to 1 or more."))
    best_round = 1 if rules.scoring in ("wins", "places") else sum(map(rules.value, deck))
    if rules.target > best_round * MAX_ROUNDS:
        raise BadRules(
            Text("Nobody could reach the target. Lower target, or give the cards more value.")
        )
    if rules.out_at > best_round * MAX_ROUNDS:
        raise BadRules(
            Text("Nobody could reach the limit. Lower out_at, or give the cards more value.")
        )
