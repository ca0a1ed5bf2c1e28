"""Background tasks that end with their owner, and whose failures are not lost.

`asyncio.TaskGroup` would tie them to one `async with` block; a lobby or a mesh is started in one
call and closed in another.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

OnFailure = Callable[[BaseException], None]


class TaskSet:
    def __init__(self, on_failure: OnFailure) -> None:
        self._on_failure = on_failure
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self._on_failure(error)


async def wait_for(signal: asyncio.Event, seconds: float | None) -> None:
    """Sleep until the signal is set, and clear it; or for `seconds`, if that is sooner."""
    timer = None if seconds is None else asyncio.get_running_loop().call_later(seconds, signal.set)
    try:
        await signal.wait()
    finally:
        if timer:
            timer.cancel()
    signal.clear()
