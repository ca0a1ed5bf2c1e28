"""Runs one command line from start to exit status.

Click's own `main` is passed over, since it has its own ideas about Ctrl-C and closed pipes.
"""

import contextlib
import errno
import gc
import os
import sys
from collections.abc import Sequence

_OBJECTS_AT_START = 100_000


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # Otherwise the process is somebody else's.
        _collect_no_garbage_at_start()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    with contextlib.ExitStack() as stack:
        try:
            # Imported here, so that even a Ctrl-C during start-up is caught.
            from cli.commands.help import language_of

            stack.enter_context(language_of(arguments))
            return _run(arguments)
        except (Exception, KeyboardInterrupt) as error:
            if os.environ.get("TALONG_DEBUG"):
                raise
            return _fail(error, as_json="--json" in arguments)


def _collect_no_garbage_at_start() -> None:
    """The first objects are modules and classes, which last. Searching them only takes time."""
    usual = gc.get_threshold()

    def before_first_collection(*_: object) -> None:
        gc.callbacks.remove(before_first_collection)
        gc.freeze()
        gc.set_threshold(*usual)

    gc.callbacks.append(before_first_collection)
    gc.set_threshold(_OBJECTS_AT_START)


def _run(arguments: list[str]) -> int:
    import click

    from cli.commands.app import talong
    from cli.stdio import output

    output.prepare(utf8="--json" in arguments or "--toml" in arguments)
    try:
        with talong.make_context("talong", list(arguments)) as context:
            return int(talong.invoke(context) or 0)
    except click.exceptions.Exit as early:
        return early.exit_code
    except BrokenPipeError as error:
        raise output.ClosedPipe from error
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            output.show()  # A closed pipe is one cause of that error, and would fail this too.
        raise


def _fail(error: BaseException, *, as_json: bool) -> int:
    from cli import errors
    from cli.stdio import output

    status, code, sentence = errors.describe(error)
    if sentence:
        if as_json:
            with contextlib.suppress(output.ClosedPipe, OSError):
                output.emit("error", code=code, message=sentence.replace("\n", " "))
        output.warn(sentence)
    return int(status)
