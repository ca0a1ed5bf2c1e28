"""What the rules say about each card, worked out once so that a move is a few look-ups."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from engine.cards import FACES, JOKER, SUITS, Card
from engine.moves import Move
from engine.rules.model import Rules

# The playable cards, each with the moves that lay it alone: one, or one for each suit to name.
Plays = Mapping[Card, tuple[Move, ...]]


class Traits:
    """One rank under one set of rules. It is `special` if it does more than lie on the pile."""

    def __init__(self, rules: Rules, rank: str) -> None:
        self.wild = rank in rules.wild or rank == JOKER
        self.in_sets = rules.sets and not self.wild and rank not in rules.not_on_itself
        self.finishes = rank not in rules.no_finish
        self.skip = rank in rules.skip
        self.reverse = rank in rules.reverse
        self.again = rank in rules.again
        self.draw = dict(rules.draw).get(rank, 0)
        self.adds = rank not in rules.no_adding
        self.others_draw = dict(rules.others_draw).get(rank, 0)
        self.special = any((self.skip, self.reverse, self.again, self.draw, self.others_draw))


class RuleLookup:
    """Shared by all rounds that are played by the same rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.traits = {c: Traits(rules, c.rank) for c in FACES if c.rank in rules.ranks}
        self.deck = cache(rules.deck)
        self.plays = cache(self._plays)

    def _plays(self, top: Card | None, suit: str | None, penalty: bool, last: bool) -> Plays:
        """What may go on `top`, under a `penalty` or not, as a hand's `last` card or not."""
        return {
            card: _alone(card, traits.wild and not last)
            for card, traits in self.traits.items()
            if self._follows(card, top, suit, penalty) and (traits.finishes or not last)
        }

    def _follows(self, card: Card, top: Card | None, suit: str | None, penalty: bool) -> bool:
        rules, traits = self._rules, self.traits[card]
        same_rank = top is not None and card.rank == top.rank
        if same_rank and card.rank in rules.not_on_itself:
            return False
        if penalty and rules.stacking == "mixed":
            return traits.draw > 0
        if penalty:
            return same_rank and rules.stacking == "same"
        return same_rank or traits.wild or suit is None or card.suit == suit


@lru_cache(maxsize=16)
def lookup_for(rules: Rules) -> RuleLookup:
    return RuleLookup(rules)


@cache
def _alone(card: Card, names_suit: bool) -> tuple[Move, ...]:
    return tuple(Move("play", (card,), suit) for suit in (SUITS if names_suit else [None]))


@lru_cache(maxsize=1024)
def sets_from(first: Card, others: tuple[Card, ...]) -> tuple[Move, ...]:
    """Every set that starts with `first` and goes on with some of `others`, each order once."""
    return tuple(Move("play", cards) for cards in _orders((first,), others))


def _orders(laid: tuple[Card, ...], others: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
    for card in dict.fromkeys(others):
        rest = list(others)
        rest.remove(card)
        yield (*laid, card)
        yield from _orders((*laid, card), rest)
