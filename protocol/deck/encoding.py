"""How proofs travel: so many points, then so many scalars, with nothing around them.

The reader always knows both counts, and each value has one encoding, so no two byte strings
mean the same thing.
"""

from collections.abc import Iterable

from protocol.deck.curve import ORDER, POINT_BYTES, SCALAR_BYTES, Point, decode


class BadProof(Exception):
    """The sender's bytes do not show what they must."""


def pack(points: Iterable[Point] = (), scalars: Iterable[int] = ()) -> bytes:
    return b"".join(
        [*map(bytes, points), *((scalar % ORDER).to_bytes(SCALAR_BYTES) for scalar in scalars)]
    )


def unpack(data: bytes, points: int, scalars: int) -> tuple[list[Point], list[int]]:
    border = points * POINT_BYTES
    if len(data) != border + scalars * SCALAR_BYTES:
        raise BadProof("wrong length")
    return (
        [_point(data[at : at + POINT_BYTES]) for at in range(0, border, POINT_BYTES)],
        [_scalar(data[at : at + SCALAR_BYTES]) for at in range(border, len(data), SCALAR_BYTES)],
    )


def unpack_points(data: bytes) -> list[Point]:
    return unpack(data, len(data) // POINT_BYTES, 0)[0]


def _point(data: bytes) -> Point:
    point = decode(data)
    if point is None:
        raise BadProof("not a point")
    return point


def _scalar(data: bytes) -> int:
    scalar = int.from_bytes(data)
    if scalar >= ORDER:
        raise BadProof("scalar out of range")
    return scalar
