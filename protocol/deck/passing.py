"""Cards that change hands: from under the giver's key to under the receiver's, never face up.

The giver takes their own key off and puts the receiver's on in one go. Their share, x·hint, is
never sent, since it would show the card to all. One proof covers any number of cards.
"""

from collections.abc import Sequence
from operator import mul

from protocol.deck.curve import BASE, IDENTITY, Point, public_sum, secret_times
from protocol.deck.elgamal import EncryptedCard, halves, paired, unlock
from protocol.deck.encoding import pack, unpack
from protocol.deck.hashing import Statement
from protocol.deck.keys import Secret
from protocol.deck.sigma_proof import Rows, check_relation, prove_relation


def pass_cards(
    secret: Secret, cards: Sequence[EncryptedCard], receiver: Point, place: bytes, entropy: bytes
) -> bytes:
    """The cards under the `receiver`'s key alone, followed by the proof."""
    claim = _claim(secret.public, cards, receiver)
    randomness = Statement("pass", place, *claim).scalars("randomness", entropy, count=len(cards))
    passed = halves(
        EncryptedCard(secret_times(r, BASE), unlock(secret, card).body + secret_times(r, receiver))
        for card, r in zip(cards, randomness, strict=True)
    )
    statement = Statement("pass", place, *claim, pack(passed))
    weights = statement.weights(len(cards))
    secrets = [secret.scalar, sum(map(mul, weights, randomness))]
    return pack(
        passed, prove_relation(statement, _rows(cards, receiver, weights), secrets, entropy)
    )


def check_passed(
    giver: Point, cards: Sequence[EncryptedCard], receiver: Point, data: bytes, place: bytes
) -> tuple[EncryptedCard, ...]:
    """The same cards in the same order, under the `receiver`'s key alone."""
    points, proof = unpack(data, 2 * len(cards), 3)
    passed = paired(points)
    statement = Statement("pass", place, *_claim(giver, cards, receiver), pack(points))
    weights = statement.weights(len(cards))
    changes = (new.body + -old.body for new, old in zip(passed, cards, strict=True))
    hints = public_sum(weights, (card.hint for card in passed))
    images = [giver, hints, public_sum(weights, changes)]
    check_relation(statement, _rows(cards, receiver, weights), images, proof)
    return passed


def _claim(giver: Point, cards: Sequence[EncryptedCard], receiver: Point) -> tuple[bytes, ...]:
    return bytes(giver), pack(halves(cards)), bytes(receiver)


def _rows(cards: Sequence[EncryptedCard], receiver: Point, weights: Sequence[int]) -> Rows:
    hints = public_sum(weights, (card.hint for card in cards))
    return [[BASE, IDENTITY], [IDENTITY, BASE], [-hints, receiver]]
