"""The group secp256k1, and the only module that knows libsecp256k1.

The library has no identity and no zero scalar, but colluders can bring about both, so they are
handled here. Points stay parsed, because parsing one costs a square root. The C functions are
called directly: the bindings' wrappers would serialize and parse around every operation.

There are two ways to multiply. The `secret_` functions take constant time (a zero scalar
apart, which a random secret never is); `public_sum` is faster, for scalars that everybody knows.
"""

from collections.abc import Iterable

from btclib_secp256k1 import CData, ffi, lib
from btclib_secp256k1.context import ctx

from protocol.deck.parallel import spread

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_BYTES = 33
SCALAR_BYTES = 32

_PARSED = ffi.typeof("secp256k1_pubkey *")
_BUFFER = ffi.typeof("unsigned char[65]")
_SIZE = ffi.typeof("size_t *")
_COMPRESSED = 0x102  # SECP256K1_EC_COMPRESSED
try:
    # The bindings do not document this helper, which is why pyproject.toml bounds their version.
    _COPY_COORDINATES = lib.btclib_secp256k1_ecdh_hash_function_xy
except AttributeError as error:
    raise ImportError("this btclib-secp256k1 lacks a function that 0.8.0.13 has") from error


class Point:
    """An immutable group element. `bytes()` gives its compressed form, zeros for the identity."""

    __slots__ = ("_encoded", "_parsed")

    def __init__(self, parsed: CData | None, encoded: bytes | None = None) -> None:
        self._parsed = parsed
        self._encoded = encoded

    def __bytes__(self) -> bytes:
        if self._encoded is None:
            buffer = ffi.new(_BUFFER)
            size = ffi.new(_SIZE, POINT_BYTES)
            lib.secp256k1_ec_pubkey_serialize(ctx, buffer, size, self._parsed, _COMPRESSED)
            self._encoded = bytes(ffi.buffer(buffer, POINT_BYTES))
        return self._encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __repr__(self) -> str:
        return f"Point({bytes(self).hex()})"

    def __add__(self, other: "Point") -> "Point":
        return total((self, other))

    def __neg__(self) -> "Point":
        if self._parsed is None:
            return self
        negated = ffi.new(_PARSED, self._parsed[0])
        lib.secp256k1_ec_pubkey_negate(ctx, negated)
        return Point(negated)


def decode(data: bytes) -> Point | None:
    """The point that `data` is the one compressed form of, if any. Never the identity."""
    parsed = ffi.new(_PARSED)
    if len(data) == POINT_BYTES and lib.secp256k1_ec_pubkey_parse(ctx, parsed, data, POINT_BYTES):
        return Point(parsed, data)
    return None


def _base_times(scalar: bytes) -> Point:
    product = ffi.new(_PARSED)
    return Point(product) if lib.secp256k1_ec_pubkey_create(ctx, product, scalar) else IDENTITY


IDENTITY = Point(None, bytes(POINT_BYTES))
BASE = _base_times((1).to_bytes(SCALAR_BYTES))


def total(points: Iterable[Point]) -> Point:
    """The sum of `points`, in constant time. One long sum is much cheaper than many short ones."""
    terms = [point._parsed for point in points if point._parsed is not None]
    if len(terms) == 1:
        return Point(terms[0])
    result = ffi.new(_PARSED)
    if terms and lib.secp256k1_ec_pubkey_combine(ctx, result, terms, len(terms)):
        return Point(result)
    return IDENTITY


def secret_times(scalar: int, point: Point) -> Point:
    """`scalar` times `point`, in constant time."""
    encoded = (scalar % ORDER).to_bytes(SCALAR_BYTES)
    if point is BASE:
        return _base_times(encoded)
    # Key agreement is the library's one constant-time multiplication of an arbitrary point.
    uncompressed = ffi.new(_BUFFER, b"\x04")
    if point._parsed is None or not lib.secp256k1_ecdh(
        ctx, uncompressed + 1, point._parsed, encoded, _COPY_COORDINATES, ffi.NULL
    ):
        return IDENTITY
    product = ffi.new(_PARSED)
    lib.secp256k1_ec_pubkey_parse(ctx, product, uncompressed, len(uncompressed))
    return Point(product)


def secret_products(scalars: Iterable[int], points: Iterable[Point]) -> list[Point]:
    """Each scalar times its point, in constant time."""
    return spread(secret_times, list(zip(scalars, points, strict=True)))


def secret_multiples(scalar: int, points: Iterable[Point]) -> list[Point]:
    """One scalar times each point, in constant time."""
    return spread(secret_times, [(scalar, point) for point in points])


def secret_sum(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each scalar times its point, in constant time."""
    return total(secret_products(scalars, points))


def public_sum(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    """The sum of each scalar times its point, in time that depends on the scalars."""
    # A point that recurs, as in a deck not yet shuffled, is multiplied only once.
    merged: dict[CData, int] = {}
    for scalar, point in zip(scalars, points, strict=True):
        merged[point._parsed] = merged.get(point._parsed, 0) + scalar
    return total(spread(_public_times, [(scalar % ORDER, at) for at, scalar in merged.items()]))


def _public_times(scalar: int, parsed: CData | None) -> Point:
    if parsed is None or scalar == 1:
        return Point(parsed)
    encoded = scalar.to_bytes(SCALAR_BYTES)
    if parsed is BASE._parsed:
        return _base_times(encoded)
    product = ffi.new(_PARSED, parsed[0])
    return Point(product) if lib.secp256k1_ec_pubkey_tweak_mul(ctx, product, encoded) else IDENTITY
