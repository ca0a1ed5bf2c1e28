"""Everything that the deck derives by hashing: digests, challenges, nonces, points and lots.

All of it is SHAKE256 over a label and a list of fields, each with its length in front, so that
no two uses and no two lists can collide.
"""

from functools import cache
from hashlib import shake_256
from itertools import count

from protocol.deck.curve import ORDER, SCALAR_BYTES, Point, decode

DIGEST_BYTES = 32
WEIGHT_BYTES = 16


def expand(label: str, *fields: bytes, size: int = DIGEST_BYTES) -> bytes:
    parts = (f"talong deck {label}".encode(), *fields)
    return shake_256(b"".join(len(part).to_bytes(4) + part for part in parts)).digest(size)


def scalars(label: str, *fields: bytes, count: int, size: int = SCALAR_BYTES) -> list[int]:
    """Scalars that are never zero. The order is so near 2**256 that the bias is 2**-127."""
    stream = expand(label, *fields, size=count * size)
    return [
        int.from_bytes(stream[at : at + size]) % (ORDER - 1) + 1
        for at in range(0, len(stream), size)
    ]


@cache
def hashed_point(label: str, index: int) -> Point:
    """A point whose relation to any other nobody knows. Every second try is on the curve."""
    tries = (b"\x02" + expand(label, index.to_bytes(4), n.to_bytes(4)) for n in count())
    return next(filter(None, map(decode, tries)))


def draw_lots(seed: bytes, count: int) -> list[int]:
    """A uniform permutation of `range(count)`, by Fisher and Yates."""
    order = list(range(count))
    for last, lot in enumerate(scalars("lots", seed, count=count)):
        other = lot % (last + 1)
        order[last], order[other] = order[other], order[last]
    return order


class Statement:
    """What one proof is about, and where. Every challenge and nonce of the proof hashes it."""

    def __init__(self, kind: str, place: bytes, *fields: bytes) -> None:
        self._kind = kind
        self._digest = expand(kind, place, *fields)

    def scalars(self, use: str, *fields: bytes, count: int, size: int = SCALAR_BYTES) -> list[int]:
        return scalars(f"{self._kind} {use}", self._digest, *fields, count=count, size=size)

    def scalar(self, use: str, *fields: bytes) -> int:
        return self.scalars(use, *fields, count=1)[0]

    def weights(self, count: int) -> list[int]:
        """Factors that fold many equations into one, which a false one survives once in 2**128.

        The first can be 1, since an error there alone has nothing to cancel against.
        """
        if count < 2:
            return [1] * count
        return [1, *self.scalars("weights", count=count, size=WEIGHT_BYTES)[1:]]
