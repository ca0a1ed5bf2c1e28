"""Multiplications and signature checks, spread over whatever cores the caller lends.

Both libraries release the interpreter's lock, so threads pay. This package starts none: it
is handed a pool. The results are the same with or without one.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import starmap
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

PARTS = 4
# Below this many multiplications, waking a thread costs more than it saves.
WORTH_SPREADING = 16
ITEMS_AT_ONCE = 4
PARTS_AHEAD = 16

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


def ahead(function: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`function` of each item, in order, which the helpers work out while the caller is busy."""
    if (helpers := _helpers) is None:
        yield from map(function, items)
        return
    offers: deque[Future[list[Result]]] = deque()
    try:
        for at in range(0, len(items), ITEMS_AT_ONCE):
            offers.append(helpers.submit(list, map(function, items[at : at + ITEMS_AT_ONCE])))
            if len(offers) > PARTS_AHEAD:
                yield from offers.popleft().result()
        while offers:
            yield from offers.popleft().result()
    finally:
        for offer in offers:
            offer.cancel()
