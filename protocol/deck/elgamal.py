"""Cards as points, and face-down cards as ElGamal ciphertexts.

A card is its index in the whole deck, so twins are different points.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from protocol.deck.curve import BASE, Point, secret_times, total
from protocol.deck.encoding import BadProof
from protocol.deck.hashing import hashed_point
from protocol.deck.keys import Secret

MAX_CARDS = 256


class EncryptedCard(NamedTuple):
    """A face-down card: `hint` is r·G and `body` is card + r·key, for some r."""

    hint: Point
    body: Point


def card_point(card: int) -> Point:
    return hashed_point("card", card)


def halves(cards: Iterable[EncryptedCard]) -> list[Point]:
    """Cards in the order in which they are sent and hashed."""
    return [half for card in cards for half in card]


def paired(points: Sequence[Point]) -> tuple[EncryptedCard, ...]:
    """The inverse of `halves`."""
    return tuple(map(EncryptedCard, points[::2], points[1::2]))


def lock(cards: Sequence[int], key: Point) -> tuple[EncryptedCard, ...]:
    """Face-up cards, ready to shuffle. With r = 1 anyone can do it, and no half is the identity."""
    return tuple(EncryptedCard(BASE, card_point(card) + key) for card in cards)


def strip(card: EncryptedCard, shares: Iterable[Point]) -> EncryptedCard:
    """Take off the keys of those who gave these shares."""
    return EncryptedCard(card.hint, total([card.body, *(-share for share in shares)]))


def unlock(secret: Secret, card: EncryptedCard) -> EncryptedCard:
    """Take off one's own key."""
    return EncryptedCard(card.hint, card.body + secret_times(-secret.scalar, card.hint))


def face(card: EncryptedCard) -> int:
    """Which card this is, once every key is off."""
    index = _faces().get(card.body)
    if index is None:
        raise BadProof("not a card")
    return index


def peek(secret: Secret, card: EncryptedCard) -> int:
    """Which card this is, when only one's own key is left on it."""
    return face(unlock(secret, card))


@cache
def _faces() -> dict[Point, int]:
    return {card_point(card): card for card in range(MAX_CARDS)}
