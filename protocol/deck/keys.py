"""A deal's keys: commit, open, add up, and reveal when the round is over.

Committing first stops anyone from fitting a key or a nonce to the others'. The proof of
possession stops a key whose owner does not know its secret.
"""

from collections.abc import Iterable

from protocol.deck.curve import BASE, Point, secret_times, total
from protocol.deck.encoding import BadProof, pack, unpack
from protocol.deck.hashing import Statement, expand, scalars
from protocol.deck.sigma_proof import check_relation, prove_relation

NONCE_BYTES = 32


class Secret:
    """One member's key for one deal."""

    __slots__ = ("public", "scalar")

    def __init__(self, entropy: bytes) -> None:
        (self.scalar,) = scalars("secret", entropy, count=1)
        self.public = secret_times(self.scalar, BASE)

    @classmethod
    def of(cls, scalar: int) -> "Secret":
        secret = cls.__new__(cls)
        secret.scalar, secret.public = scalar, secret_times(scalar, BASE)
        return secret

    def reveal(self) -> bytes:
        return pack(scalars=[self.scalar])


def check_reveal(public: Point, data: bytes) -> Secret:
    _, (scalar,) = unpack(data, 0, 1)
    secret = Secret.of(scalar)
    if secret.public != public:
        raise BadProof("not the secret of this key")
    return secret


def commit(secret: Secret, nonce: bytes, deal: bytes) -> bytes:
    """`deal` names the table, the deal and the sender."""
    return _commitment(secret.public, nonce, deal)


def open_key(secret: Secret, nonce: bytes, place: bytes, entropy: bytes) -> bytes:
    statement = _statement(secret.public, nonce, place)
    proof = prove_relation(statement, [[BASE]], [secret.scalar], entropy)
    return nonce + pack([secret.public], proof)


def check_key(commitment: bytes, deal: bytes, data: bytes, place: bytes) -> tuple[Point, bytes]:
    """The public key and the nonce that were committed to."""
    nonce = data[:NONCE_BYTES]
    (public,), proof = unpack(data[NONCE_BYTES:], 1, 2)
    if _commitment(public, nonce, deal) != commitment:
        raise BadProof("not what was committed to")
    check_relation(_statement(public, nonce, place), [[BASE]], [public], proof)
    return public, nonce


def joint_key(publics: Iterable[Point]) -> Point:
    """The key that the deck is locked with. It is the identity if all collude to make it so."""
    return total(publics)


def _commitment(public: Point, nonce: bytes, deal: bytes) -> bytes:
    return expand("commitment", deal, bytes(public), nonce)


def _statement(public: Point, nonce: bytes, place: bytes) -> Statement:
    return Statement("key", place, bytes(public), nonce)
