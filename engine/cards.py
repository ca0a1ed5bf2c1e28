"""The 53 faces that a card can have.

Each face exists once, so cards are compared and hashed by identity, which is the fastest thing
that Python does. The price is that a set of cards has no fixed order: sort it before it matters.
"""

from collections.abc import Iterable
from functools import lru_cache, total_ordering
from operator import attrgetter

from engine.errors import MalformedMove, quoted
from engine.text import Text

SUITS = ("C", "D", "H", "S")
JOKER = "JOKER"
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", JOKER)


@total_ordering
class Card:
    """A face, such as `7S`. Twins from two decks are one `Card`. Sorts by suit, then by rank."""

    __slots__ = ("_order", "rank", "suit")

    rank: str
    suit: str | None
    _order: int

    def __new__(cls, rank: str, suit: str | None = None) -> "Card":
        return cls.parse(rank + (suit or ""))

    @staticmethod
    def parse(text: str) -> "Card":
        try:
            return _BY_NAME[text.strip().upper()]
        except KeyError:
            raise MalformedMove(
                Text("{text} is not a card. Write one like 7S, 10H or JOKER.", text=quoted(text))
            ) from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    # Spelt out because, once a class has an order, the inherited `==` is three times slower.
    def __eq__(self, other: object) -> bool:
        return self is other

    __hash__ = object.__hash__

    def __lt__(self, other: "Card") -> bool:
        return self._order < other._order

    def __reduce__(self) -> tuple[type["Card"], tuple[str, str | None]]:
        return Card, (self.rank, self.suit)

    def __str__(self) -> str:
        return self.rank + (self.suit or "")

    def __repr__(self) -> str:
        return f"<{self}>"


def _print_faces() -> Iterable[Card]:
    faces = [*((rank, suit) for suit in SUITS for rank in RANKS[:-1]), (JOKER, None)]
    for order, (rank, suit) in enumerate(faces):
        card = object.__new__(Card)
        for name, value in (("rank", rank), ("suit", suit), ("_order", order)):
            object.__setattr__(card, name, value)
        yield card


FACES = tuple(_print_faces())
_BY_NAME = {str(card): card for card in FACES}
# What a name in the rules stands for: the ranks, and then the single cards.
FACES_BY_NAME = {rank: tuple(c for c in FACES if c.rank == rank) for rank in RANKS} | {
    str(card): (card,) for card in FACES
}


@lru_cache(maxsize=256)
def faces_of(names: tuple[str, ...]) -> frozenset[Card]:
    return frozenset(card for name in names for card in FACES_BY_NAME[name])


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The same as sorting, several times faster."""
    return tuple(sorted(cards, key=attrgetter("_order")))
