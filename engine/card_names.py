"""The names of suits, ranks and numbers of cards inside the engine's sentences."""

from collections.abc import Iterable

from engine.cards import Card
from engine.text import Text

SUIT_NAMES = {"C": Text("clubs"), "D": Text("diamonds"), "H": Text("hearts"), "S": Text("spades")}

# With the article, which differs from rank to rank in English and in Swedish.
RANK_NAMES = {
    "2": Text("a two"),
    "3": Text("a three"),
    "4": Text("a four"),
    "5": Text("a five"),
    "6": Text("a six"),
    "7": Text("a seven"),
    "8": Text("an eight"),
    "9": Text("a nine"),
    "10": Text("a ten"),
    "J": Text("a jack"),
    "Q": Text("a queen"),
    "K": Text("a king"),
    "A": Text("an ace"),
    "JOKER": Text("a joker"),
}
_COURT_NAMES = {"J": Text("jack"), "Q": Text("queen"), "K": Text("king"), "A": Text("ace")}


def name_of(name: str) -> Text:
    """A rank, such as "a queen", or a single card, such as "the queen of spades"."""
    if name in RANK_NAMES:
        return RANK_NAMES[name]
    card = Card.parse(name)
    rank = _COURT_NAMES.get(card.rank, card.rank)
    return Text("the {rank} of {suit}", rank=rank, suit=SUIT_NAMES[card.suit or ""])


def any_of(names: Iterable[str]) -> Text:
    """Such as "a two, an eight or an ace"."""
    *others, last = map(name_of, names)
    return Text("{others} or {last}", others=tuple(others), last=last) if others else last


def so_many_cards(count: int) -> Text:
    return Text("one card", "{n} cards", n=count)
