"""Combinations of options that cannot be played, or cannot end."""

from collections.abc import Sequence
from itertools import combinations, product

from engine.cards import FACES_BY_NAME, Card, faces_of
from engine.errors import BadRules, OptionKey
from engine.rules.card_options import amounts, bad_last_cards
from engine.rules.options import MAX_ROUNDS, OPTIONS, OptionValues, named
from engine.text import Text


def check(rules: OptionValues, smallest_deck: Sequence[Card], deck_value: int) -> None:
    _check_effects(rules)
    # Twelve cards of a rank can be laid in a million ways, and all must be listed.
    if rules.sets and rules.decks > 2:
        raise BadRules(Text("With sets, {decks} must be at most 2.", **named("decks")))
    if rules.second_call and not rules.call:
        raise BadRules(
            Text(
                "A second call needs a first. Set {call}, or empty {second_call}.",
                **named("call", "second_call"),
            )
        )
    if rules.catch and not rules.call:
        raise BadRules(
            Text(
                "There is no call to forget. Set {call}, or switch {catch} off.",
                **named("call", "catch"),
            )
        )
    _check_round_ends(rules, set(smallest_deck))
    _check_match_ends(rules, deck_value)


def _check_effects(rules: OptionValues) -> None:
    """Only one effect of a play can decide who moves next."""

    def laid_with(name: str) -> frozenset[Card]:
        whole_rank = rules.sets and rules.sets_add_up
        return faces_of((FACES_BY_NAME[name][0].rank if whole_rank else name,))

    keys = [key for key, option in OPTIONS.items() if option.decides_turn]
    for first, second in combinations(keys, 2):
        for name, other in product(amounts(rules, first), amounts(rules, second)):
            if both := laid_with(name) & laid_with(other):
                raise BadRules(
                    Text(
                        "Rank {rank} is in both {first} and {second}. Take it out of one.",
                        rank=min(both).rank,
                        first=named(first)[first],
                        second=named(second)[second],
                    )
                )


def _check_round_ends(rules: OptionValues, faces: set[Card]) -> None:
    if rules.turn_up and faces <= faces_of(rules.first_card_back):
        raise BadRules(
            Text(
                "No card could start the pile. Take a rank from {first_card_back}.",
                **named("first_card_back"),
            )
        )
    if faces <= faces_of(rules.no_finish):
        raise BadRules(
            Text("Nobody could ever go out. Take a rank from {no_finish}.", **named("no_finish"))
        )
    if faces <= bad_last_cards(rules):
        raise BadRules(
            Text(
                "Nobody could ever go out. Switch {no_special_finish} off.",
                **named("no_special_finish"),
            )
        )


def _check_match_ends(rules: OptionValues, deck_value: int) -> None:
    if rules.out_at and rules.scoring != "held":
        raise BadRules(
            Text(
                "{out_at} is for points that count against you. Set {scoring} to {held}.",
                held=OptionKey('"held"', Text("own cards")),
                **named("out_at", "scoring"),
            )
        )
    if rules.rounds:
        return
    if not rules.target and not rules.out_at:
        raise BadRules(
            Text(
                "The match would never end. Set {rounds} or {target} to 1 or more.",
                **named("rounds", "target"),
            )
        )
    best_round = deck_value if rules.counts_cards else 1
    if rules.target > best_round * MAX_ROUNDS:
        raise BadRules(
            Text(
                "Nobody could reach the target. Lower {target}, or give the cards more value.",
                **named("target"),
            )
        )
    if rules.out_at > best_round * MAX_ROUNDS:
        raise BadRules(
            Text(
                "Nobody could reach the limit. Lower {out_at}, or give the cards more value.",
                **named("out_at"),
            )
        )
