"""The little asyncio plumbing that the front ends share."""

import asyncio
import signal
from collections.abc import Coroutine
from typing import Any, TypeVar

from cli.errors import UserInterrupt

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, but being terminated or hung up on is as tidy as Ctrl-C."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    stops = [stop for stop in stops if signal.getsignal(stop) == signal.SIG_DFL]

    async def stoppable() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(main)
        try:
            for stop in stops:
                signal.signal(stop, lambda *_: loop.call_soon_threadsafe(task.cancel))
            return await task
        finally:
            for stop in stops:
                signal.signal(stop, signal.SIG_DFL)

    try:
        return asyncio.run(stoppable())
    except (asyncio.CancelledError, KeyboardInterrupt) as error:
        raise UserInterrupt from error


async def alongside(main: Coroutine[Any, Any, T], helper: Coroutine[Any, Any, None]) -> T:
    """Runs both until `main` is done. An error in either ends both, and is raised as it is."""
    leading, helping = asyncio.create_task(main), asyncio.create_task(helper)
    try:
        await asyncio.wait([leading, helping], return_when=asyncio.FIRST_COMPLETED)
        if not leading.done():
            helping.result()
        return await leading
    finally:
        leading.cancel()
        helping.cancel()
        await asyncio.gather(leading, helping, return_exceptions=True)
