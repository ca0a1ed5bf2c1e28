"""Standard output that never makes its writer wait.

A seat's peer shares its event loop with the front end, so a `print` that blocks on a full pipe or
a frozen terminal would lose the seat. While a table is open, a thread does the writing.
"""

import asyncio
import contextlib
import errno
import io
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from cli.stdio import output
from cli.stdio.terminal import is_terminal

MAX_UNREAD_BYTES = 64 * 1024 * 1024  # A reader who is this far behind counts as gone.
_PATIENCE_SECONDS = 1.0


class BackgroundWriter(io.RawIOBase):
    def __init__(self, descriptor: int) -> None:
        # A file of its own: a thread left waiting inside `sys.stdout` would upset Python's exit.
        self._file = open(descriptor, "wb", closefd=False)  # noqa: SIM115
        self._terminal = is_terminal(self._file)
        self._waiting: queue.Queue[bytes | None] = queue.Queue()
        self._queued = self._written = 0
        self._error: OSError | None = None
        self._on_error: Callable[[], None] = lambda: None
        self._thread = threading.Thread(target=self._drain, daemon=True)
        self._thread.start()

    def writable(self) -> bool:
        return True

    def isatty(self) -> bool:
        return self._terminal

    def fileno(self) -> int:
        return self._file.fileno()

    def write(self, data: Any) -> int:
        if self._queued - self._written > MAX_UNREAD_BYTES:
            self._fail(BrokenPipeError(errno.EPIPE, "not read"))
        else:
            self._queued += len(data)
            self._waiting.put(bytes(data))
        return len(data)

    async def watch(self) -> None:
        """Waits for writing to fail, and raises what `output.show` would have."""
        loop, failed = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(failed.set)

        self._on_error = wake
        if self._error is None:
            await failed.wait()
        self.check()

    def check(self) -> None:
        if self._error:
            output.give_up(self._error)

    def catch_up(self) -> None:
        self._waiting.join()

    def finish(self, seconds: float | None) -> bool:
        """Waits for the reader to take the rest. False if it took too long."""
        self._waiting.put(None)
        self._thread.join(seconds)
        return not self._thread.is_alive()

    def _drain(self) -> None:
        while (data := self._waiting.get()) is not None:
            try:
                self._written += self._file.write(data)
                self._file.flush()
            except OSError as error:
                # A terminal that has gone is for its input to report, as an interrupt.
                if not self._terminal:
                    self._fail(error)
                output.discard(self.fileno())
            self._waiting.task_done()

    def _fail(self, error: OSError) -> None:
        self._error = self._error or error
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            self._on_error()


@contextlib.contextmanager
def write_in_background(*, impatient_after: type[Exception]) -> Iterator[BackgroundWriter | None]:
    """All is written by the end of the block, however long that takes, unless it was cut short."""
    stream = sys.__stdout__
    # prompt_toolkit sets a Windows console's mode around each write, so those cannot be put off.
    windows_console = sys.platform == "win32" and is_terminal(stream)
    if stream is None or stream is not sys.stdout or windows_console:
        yield None
        return
    writer, patience = BackgroundWriter(stream.fileno()), None
    text = io.TextIOWrapper(io.BufferedWriter(writer), stream.encoding, stream.errors, "\n")
    try:
        with contextlib.redirect_stdout(text):
            yield writer
    except (impatient_after, output.ClosedPipe):
        patience = _PATIENCE_SECONDS
        raise
    finally:
        text.flush()
        if not writer.finish(patience):
            output.discard(stream.fileno())
    writer.check()


def wait_until_written() -> None:
    """For a process that is about to stop, and its writing thread with it."""
    writer = getattr(sys.stdout.buffer, "raw", None)
    if isinstance(writer, BackgroundWriter):
        writer.catch_up()
