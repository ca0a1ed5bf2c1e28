"""Checking many equations between points at once, for one who reads a whole record.

A shuffled deck stands in two proofs, and the generators in all. Added up with random weights, the
equations take one multiplication for each point, and a false one survives once in 2**128. A player
cannot wait for that, since a seal vouches for its step.
"""

import secrets
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from typing import TypeVar

from protocol.deck.curve import IDENTITY, Point, public_sum
from protocol.deck.encoding import BadProof

Result = TypeVar("Result")

WEIGHT_BITS = 128
MAX_TERMS = 8192  # So that memory stays small, and no sum takes long.


class _Batch:
    def __init__(self) -> None:
        self._sound = True
        self._scalars: list[int] = []
        self._points: list[Point] = []

    def add(self, expected: Point, scalars: Sequence[int], points: Sequence[Point]) -> None:
        weight = secrets.randbits(WEIGHT_BITS)
        self._scalars += [weight * scalar for scalar in (*scalars, -1)]
        self._points += [*points, expected]
        if len(self._points) >= MAX_TERMS and not self.holds():
            raise BadProof("one of a batch of equations is false")

    def holds(self) -> bool:
        """Whether every equation so far is true."""
        self._sound = self._sound and public_sum(self._scalars, self._points) == IDENTITY
        self._scalars, self._points = [], []
        return self._sound


_batch: ContextVar[_Batch | None] = ContextVar("batch", default=None)


def require_sum(
    expected: Point, scalars: Sequence[int], points: Sequence[Point], complaint: str
) -> None:
    """Refuse unless the scalars times the points add up to `expected`: now, or with the batch."""
    if batch := _batch.get():
        batch.add(expected, scalars, points)
    elif public_sum(scalars, points) != expected:
        raise BadProof(complaint)


def in_batches(work: Callable[[], Result]) -> Result:
    """What `work` returns or raises, but sooner.

    It goes ahead as if every equation were true. If one was not, whatever came of that is thrown
    away, and it is done again with each checked on the spot, which finds the one to blame.
    """
    batch = _Batch()
    token = _batch.set(batch)
    try:
        result = work()
        if batch.holds():
            return result
    except Exception:
        if batch.holds():
            raise
    finally:
        _batch.reset(token)
    return work()
