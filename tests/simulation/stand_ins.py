"""Stand-ins for the deck's arithmetic and for signatures. They hide nothing and prove nothing.

A point is a number below a prime and a public key is its own secret, so a check simply opens the
cards and compares. They refuse the same false entries as the real proofs, many times faster.
"""

import hashlib
import random
import struct
from contextlib import ExitStack, contextmanager
from unittest import mock

from protocol import Identity, deck, signed_by
from protocol.deck import BadProof, EncryptedCard, elgamal
from protocol.deck.elgamal import MAX_CARDS, halves, paired
from tests.simulation.patching import replaced

PRIME = 2**61 - 1
_WIDTH = 8


def _number(*parts):
    return int.from_bytes(hashlib.sha256(b"".join(parts)).digest()) % (PRIME - 1) + 1


def pack(points):
    numbers = [point % PRIME for point in points]
    return struct.pack(f">{len(numbers)}Q", *numbers)


def unpack_points(data):
    return list(struct.unpack(f">{len(data) // _WIDTH}Q", data))


def _unpack(data, count, place):
    """The place stands where the proof would."""
    if data[count * _WIDTH :] != place or len(data) < count * _WIDTH:
        raise BadProof("wrong length or place")
    return struct.unpack_from(f">{count}Q", data)


def _require(true):
    if not true:
        raise BadProof("false")


def _opened(key, cards):
    return [(body - key * hint) % PRIME for hint, body in cards]


class Secret:
    def __init__(self, entropy):
        self.scalar = self.public = _number(entropy)

    @classmethod
    def of(cls, scalar):
        secret = cls.__new__(cls)
        secret.scalar = secret.public = scalar % PRIME
        return secret

    def reveal(self):
        return pack([self.scalar]) + b"revealed"


def check_reveal(public, data):
    _require(_unpack(data, 1, b"revealed") == (public,))
    return Secret.of(public)


def commit(secret, nonce, deal):
    return hashlib.sha256(deal + nonce + pack([secret.public])).digest()


def open_key(secret, nonce, place, entropy):
    return nonce + pack([secret.public]) + place


def check_key(commitment, deal, data, place):
    nonce, (public,) = data[:32], _unpack(data[32:], 1, place)
    _require(commit(Secret.of(public), nonce, deal) == commitment)
    return public, nonce


def joint_key(publics):
    return sum(publics) % PRIME


def lock(cards, key):
    return tuple(EncryptedCard(1, (card + 1 + key) % PRIME) for card in cards)


def strip(card, shares):
    return EncryptedCard(card.hint, (card.body - sum(shares)) % PRIME)


def unlock(secret, card):
    return strip(card, [secret.scalar * card.hint])


def face(card):
    _require(1 <= card.body <= MAX_CARDS)
    return card.body - 1


def peek(secret, card):
    return face(unlock(secret, card))


def mark(card):
    return pack([card.body])


def _locked_afresh(faces, key, rng):
    hints = [rng.getrandbits(60) for _ in faces]
    return pack(half for r, f in zip(hints, faces, strict=True) for half in (r, f + r * key))


def shuffle(cards, key, place, entropy, top=None):
    rng, faces = random.Random(entropy), _opened(key, cards)
    first = [] if top is None else [faces.pop(top)]
    faces.sort(key=lambda _: rng.random())
    return _locked_afresh(first + faces, key, rng) + place


def check_shuffle(cards, key, data, place):
    after = paired(_unpack(data, 2 * len(cards), place))
    _require(sorted(_opened(key, after)) == sorted(_opened(key, cards)))
    return after


def share(secret, cards, place, entropy):
    return pack(secret.scalar * card.hint for card in cards) + place


def check_shares(public, cards, data, place):
    _require(data == share(Secret.of(public), cards, place, b""))
    return _unpack(data, len(cards), place)


def blind(cards, place, entropy):
    factor = _number(entropy)
    return pack(factor * point for point in (1, *halves(cards))) + place


def check_blind(cards, data, place):
    factor, *after = _unpack(data, 1 + 2 * len(cards), place)
    _require(factor and after == [factor * point % PRIME for point in halves(cards)])
    return paired(after)


def prove_none(secret, hand, playable, place, entropy):
    return pack(playable) + place


def check_none(public, hand, playable, data, place):
    _require(list(_unpack(data, len(playable), place)) == list(playable))
    return {point - 1 for point in _opened(public, hand)}.isdisjoint(playable)


def pass_cards(secret, cards, receiver, place, entropy):
    rng = random.Random(entropy + pack(halves(cards)))
    return _locked_afresh(_opened(secret.scalar, cards), receiver, rng) + place


def check_passed(giver, cards, receiver, data, place):
    after = paired(_unpack(data, 2 * len(cards), place))
    _require(_opened(receiver, after) == _opened(giver, cards))
    return after


def _signature(key, label, data):
    return hashlib.blake2b(key + label.encode() + data).digest()


def _sign(identity, label, data):
    return _signature(identity.key, label, data)


def _signed_by(key, label, data, signature):
    return signature == _signature(key, label, data)


_KEPT = {"BadProof", "EncryptedCard", "Point", "draw_lots", "lend_cores"}


@contextmanager
def stand_in_deck():
    real = {name: getattr(deck, name) for name in deck.__all__ if name not in _KEPT}
    real["unlock"] = elgamal.unlock
    with ExitStack() as stack:
        for name, function in real.items():
            stack.enter_context(replaced(function, globals()[name]))
        yield


@contextmanager
def stand_ins():
    """Within this, the whole process uses the stand-ins."""
    with (
        stand_in_deck(),
        replaced(signed_by, _signed_by),
        mock.patch.object(Identity, "sign", _sign),
    ):
        yield
