"""Decryption shares: how a member takes its key off cards, and proves that it did so.

However many the cards, there is one Chaum–Pedersen proof, about their weighted sum.
"""

from collections.abc import Sequence

from protocol.deck.curve import BASE, Point, public_sum, secret_multiples
from protocol.deck.elgamal import EncryptedCard, halves
from protocol.deck.encoding import pack, unpack
from protocol.deck.hashing import Statement
from protocol.deck.keys import Secret
from protocol.deck.sigma_proof import Rows, check_relation, prove_relation


def share(secret: Secret, cards: Sequence[EncryptedCard], place: bytes, entropy: bytes) -> bytes:
    shares = secret_multiples(secret.scalar, (card.hint for card in cards))
    statement = _statement(secret.public, cards, shares, place)
    rows = _rows(cards, statement.weights(len(cards)))
    return pack(shares, prove_relation(statement, rows, [secret.scalar], entropy))


def check_shares(
    public: Point, cards: Sequence[EncryptedCard], data: bytes, place: bytes
) -> tuple[Point, ...]:
    """One share for each card."""
    shares, proof = unpack(data, len(cards), 2)
    statement = _statement(public, cards, shares, place)
    weights = statement.weights(len(cards))
    check_relation(statement, _rows(cards, weights), [public, public_sum(weights, shares)], proof)
    return tuple(shares)


def _statement(
    public: Point, cards: Sequence[EncryptedCard], shares: Sequence[Point], place: bytes
) -> Statement:
    return Statement("shares", place, bytes(public), pack(halves(cards)), pack(shares))


def _rows(cards: Sequence[EncryptedCard], weights: Sequence[int]) -> Rows:
    return [[BASE], [public_sum(weights, (card.hint for card in cards))]]
