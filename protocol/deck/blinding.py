"""Comparing cards without seeing them, for "I cannot play" and for rebuilding the stock.

A card times a fresh secret z is its *mark*. Equal cards have equal marks, and under the decisional
Diffie–Hellman assumption marks tell nothing else. Both proofs open with an *anchor*, z·G. It fixes
z before the weights are drawn, without which a weighted sum would prove nothing about its terms,
and it rules out z = 0.
"""

from collections.abc import Sequence

from protocol.deck.curve import BASE, IDENTITY, Point, public_sum, secret_multiples
from protocol.deck.elgamal import EncryptedCard, card_point, halves, paired, unlock
from protocol.deck.encoding import pack, unpack
from protocol.deck.hashing import Statement
from protocol.deck.keys import Secret
from protocol.deck.sigma_proof import Rows, check_relation, prove_relation


def prove_none(
    secret: Secret,
    hand: Sequence[EncryptedCard],
    playable: Sequence[int],
    place: bytes,
    entropy: bytes,
) -> bytes:
    """The marks of the hand and of the playable cards, with a proof that one z made them all.

    A held card's mark is z·body − z·x·hint, so the proof is about two secrets, z and −z·x, and
    neither the blinded hand nor its shares need be sent.
    """
    wanted = [card_point(card) for card in playable]
    claim = _claim(secret.public, hand, wanted)
    z = Statement("none", place, *claim).scalar("blinding", entropy)
    held = [unlock(secret, card).body for card in hand]
    points = secret_multiples(z, (BASE, *held, *wanted))
    statement = Statement("none", place, *claim, pack(points))
    rows = _none_rows(secret.public, hand, wanted, statement.weights(len(points) - 1))
    return pack(points, prove_relation(statement, rows, [z, -z * secret.scalar], entropy))


def check_none(
    public: Point, hand: Sequence[EncryptedCard], playable: Sequence[int], data: bytes, place: bytes
) -> bool:
    """Whether the hand, which is under `public` alone, holds none of the playable cards."""
    wanted = [card_point(card) for card in playable]
    points, proof = unpack(data, 1 + len(hand) + len(wanted), 3)
    anchor, *marks = points
    statement = Statement("none", place, *_claim(public, hand, wanted), pack(points))
    weights = statement.weights(len(marks))
    images = [anchor, IDENTITY, public_sum(weights, marks)]
    check_relation(statement, _none_rows(public, hand, wanted, weights), images, proof)
    return set(marks[: len(hand)]).isdisjoint(marks[len(hand) :])


def _claim(
    public: Point, hand: Sequence[EncryptedCard], wanted: Sequence[Point]
) -> tuple[bytes, ...]:
    return bytes(public), pack(halves(hand)), pack(wanted)


def _none_rows(
    public: Point, hand: Sequence[EncryptedCard], wanted: Sequence[Point], weights: Sequence[int]
) -> Rows:
    bodies = public_sum(weights, [*(card.body for card in hand), *wanted])
    hints = public_sum(weights[: len(hand)], (card.hint for card in hand))
    return [[BASE, IDENTITY], [public, BASE], [bodies, hints]]


def blind(cards: Sequence[EncryptedCard], place: bytes, entropy: bytes) -> bytes:
    """Both halves of each card times one fresh z, which leaves its mark under the same keys."""
    before = halves(cards)
    z = Statement("blind", place, pack(before)).scalar("blinding", entropy)
    points = secret_multiples(z, (BASE, *before))
    statement = Statement("blind", place, pack(before), pack(points))
    rows = [[BASE], [public_sum(statement.weights(len(before)), before)]]
    return pack(points, prove_relation(statement, rows, [z], entropy))


def check_blind(
    cards: Sequence[EncryptedCard], data: bytes, place: bytes
) -> tuple[EncryptedCard, ...]:
    """The blinded cards, in the same order."""
    before = halves(cards)
    points, proof = unpack(data, 1 + len(before), 2)
    anchor, *after = points
    statement = Statement("blind", place, pack(before), pack(points))
    weights = statement.weights(len(before))
    rows = [[BASE], [public_sum(weights, before)]]
    check_relation(statement, rows, [anchor, public_sum(weights, after)], proof)
    return paired(after)


def mark(card: EncryptedCard) -> bytes:
    """The mark of a blinded card, once every key is off."""
    return bytes(card.body)
