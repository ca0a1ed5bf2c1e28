"""Standard input, line by line, without holding up the event loop.

asyncio can wait neither for a Windows pipe nor for a plain file, so a thread does the reading. It
reads the descriptor itself: a thread left waiting inside `sys.stdin` would upset Python's exit.

The end of input can mean "leave the table", so it must not be mistaken for a window that closes.
A terminal that has gone fails the read, or is no terminal afterwards, while Ctrl-D does neither. A
pipe's writer dies of the signal that is sent to this process too, so that signal is let in first.
"""

import asyncio
import contextlib
import os
import signal
import stat
import sys
import threading
import time
from collections.abc import Iterator

MAX_LINE_BYTES = 64 * 1024
_SIGNAL_SECONDS = 0.25


class Lines:
    """A line longer than `MAX_LINE_BYTES` comes cut to one byte more than that."""

    def __init__(self) -> None:
        self._ready: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._room = threading.Semaphore()
        self._thread: threading.Thread | None = None
        self._ended = False
        self.cut_off = False  # the input has ended, and not because anybody chose to end it

    async def read(self) -> bytes | None:
        """The next line without its ending, or None at the end of input."""
        if self._ended:
            return None
        if self._thread is None:
            arguments = asyncio.get_running_loop(), _claim_input()
            self._thread = threading.Thread(target=self._feed, args=arguments, daemon=True)
            self._thread.start()
        line = await self._ready.get()
        self._room.release()
        self._ended = line is None
        return line

    def _feed(self, loop: asyncio.AbstractEventLoop, descriptor: int | None) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has closed.
            for line in _split(self._chunks(descriptor)):
                self._room.acquire()
                loop.call_soon_threadsafe(self._ready.put_nowait, line)
            loop.call_soon_threadsafe(self._ready.put_nowait, None)

    def _chunks(self, descriptor: int | None) -> Iterator[bytes]:
        if descriptor is None:
            return
        terminal, mode = os.isatty(descriptor), os.fstat(descriptor).st_mode
        try:
            while chunk := _next_chunk(descriptor):
                yield chunk
            self.cut_off = terminal and not os.isatty(descriptor)
        except OSError:
            self.cut_off = terminal
        finally:
            os.close(descriptor)
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            time.sleep(_SIGNAL_SECONDS)


def allow_background() -> None:
    """Makes a terminal look empty to a job in the background, which reading it would suspend."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)


def _claim_input() -> int | None:
    """A descriptor of the thread's own: it may outlive `sys.stdin`, and must read nothing else."""
    try:
        return os.dup(sys.stdin.fileno()) if sys.stdin else None
    except (OSError, ValueError):
        return None


def _next_chunk(descriptor: int) -> bytes:
    while True:
        try:
            return os.read(descriptor, MAX_LINE_BYTES)
        except BlockingIOError:
            time.sleep(0.02)


def _split(chunks: Iterator[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        *lines, rest = (line[: MAX_LINE_BYTES + 1] for line in (rest + chunk).split(b"\n"))
        yield from lines
    if rest:
        yield rest
