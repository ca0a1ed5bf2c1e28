"""Everything that is written to standard output and standard error, line by line.

Writing is in one place so that a reader who has gone is one error, `ClosedPipe`, on every system,
and so that no character can fail to be encoded.
"""

import atexit
import codecs
import contextlib
import errno
import io
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from typing import NoReturn

from cli.stdio.terminal import is_terminal

# JSON allows these raw, but many readers take them for the end of a line.
_LINE_BREAKS = {ord(mark): f"\\u{ord(mark):04x}" for mark in "\x85\u2028\u2029"}
_PLAINER = dict(zip("“”„‘’–—−", '"""\'\'---', strict=True)) | {"…": "..."}


class ClosedPipe(Exception):
    """Whoever read standard output has gone."""


def prepare(*, utf8: bool) -> None:
    """Machine formats are `utf8` whatever the locale; people get what their terminal can show."""
    atexit.register(_drop_unwritable)
    codecs.register_error("plainer", _plainer)
    # Windows' consoles take any text, and Git Bash, a pipe to Python, expects UTF-8.
    encoding = "utf-8" if sys.platform == "win32" else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="plainer")
    if utf8 and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    """Our own punctuation in ASCII, and a question mark for all else that an encoding lacks."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(_PLAINER.get(char, "?") for char in lacking), error.end


def _drop_unwritable() -> None:
    """What a closed window never took would fail Python's last flush, and so change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            discard(stream.fileno())


def discard(descriptor: int) -> None:
    """Whatever is written there from now on goes nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def give_up(error: OSError) -> NoReturn:
    """Standard output has failed."""
    discard(sys.stdout.fileno())
    if isinstance(error, ConnectionError) or error.errno in (errno.EINVAL, errno.EIO):
        raise ClosedPipe from error
    raise error


def show(*lines: str, end: str = "\n") -> None:
    try:
        print("\n".join(lines), end=end, flush=True)
    except OSError as error:
        give_up(error)


def emit(event: str, **fields: object) -> None:
    """One line of the `--json` interface."""
    import json

    show(json.dumps({"event": event, **fields}, ensure_ascii=False).translate(_LINE_BREAKS))


def warn(text: str, end: str = "\n") -> None:
    if sys.stderr:
        with contextlib.suppress(OSError):
            print(text, end=end, file=sys.stderr, flush=True)


def wrap(text: str, first: str = "", rest: str = "") -> str:
    """Breaks lines between words for a terminal. A pipe gets each sentence whole."""
    if not is_terminal(sys.stdout):
        return first + text

    import wcwidth

    width = max(shutil.get_terminal_size().columns - 1, 20)
    return "\n".join(
        wcwidth.wrap(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
    )


@contextlib.contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of (done, total) that keeps a percentage on a terminal's last line."""
    shown, watched = "", is_terminal(sys.stderr)

    def report(done: int, total: int) -> None:
        nonlocal shown
        line = f"{title} {100 * done // max(total, 1)}%"
        if watched and line != shown:
            shown = line
            warn("\r" + line, end="")

    try:
        yield report
    finally:
        if shown:
            warn("\r" + " " * len(shown) + "\r", end="")
