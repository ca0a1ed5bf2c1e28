"""The little asyncio plumbing that the front ends share."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Coroutine
from traceback import format_exception
from typing import Any, TypeVar

from cli.errors import UserInterrupt, describe
from cli.stdio import output

T = TypeVar("T")

# asyncio warns of writes to a connection that has ended, and would do so over the table.
logging.getLogger("asyncio").addHandler(logging.NullHandler())


def run(main: Coroutine[Any, Any, T]) -> T:
    """Like `asyncio.run`, but being terminated or hung up on is as tidy as Ctrl-C.

    An error that nothing awaits is not printed over the table: the first is told at the end.
    """
    faults: list[BaseException] = []

    def hold_back(_loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        # Windows' loop fails to close a connection that was reset. Its owner hears of that anyway.
        if (error := context.get("exception")) and not isinstance(error, OSError) and not faults:
            faults.append(error)

    async def stoppable() -> T:
        loop, task = asyncio.get_running_loop(), asyncio.ensure_future(main)
        loop.set_exception_handler(hold_back)
        if sys.platform != "win32":
            for stop in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(stop) == signal.SIG_DFL:
                    # Not `signal.signal`, whose handler a loop that is falling asleep puts off.
                    loop.add_signal_handler(stop, task.cancel)
        return await task

    try:
        return asyncio.run(stoppable())
    except (asyncio.CancelledError, KeyboardInterrupt) as error:
        raise UserInterrupt from error
    finally:
        for fault in faults:
            debugging = os.environ.get("TALONG_DEBUG")
            output.warn("".join(format_exception(fault)) if debugging else describe(fault).sentence)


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
