"""Long lists of multiplications, spread over whatever cores the caller lends.

libsecp256k1 releases the interpreter's lock, so threads pay. This package starts none: it is
handed a pool. The results are the same with or without one.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from itertools import starmap
from typing import Any, TypeVar

Result = TypeVar("Result")

PARTS = 4
# Below this many multiplications, waking a thread costs more than it saves.
WORTH_SPREADING = 16

_helpers: Executor | None = None


def lend_cores(helpers: Executor | None) -> None:
    """Let these threads multiply beside the calling one, in this whole process."""
    global _helpers
    _helpers = helpers


def spread(function: Callable[..., Result], calls: Sequence[tuple[Any, ...]]) -> list[Result]:
    """`function` of each tuple of arguments, in order."""
    if _helpers is None or len(calls) < WORTH_SPREADING:
        return list(starmap(function, calls))
    size = -(-len(calls) // PARTS)
    parts = [starmap(function, calls[at : at + size]) for at in range(0, len(calls), size)]
    # The helpers work from the back and we from the front, so a busy core holds up little.
    offers = [(part, _helpers.submit(list, part)) for part in reversed(parts)]
    results: list[Result] = []
    for part, offer in reversed(offers):
        results += part if offer.cancel() else offer.result()
    return results
