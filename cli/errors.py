"""The one place where a failure becomes a sentence and an exit status."""

from enum import IntEnum

import click

from cli.i18n.translate import _, say
from cli.stdio.output import ClosedPipe
from engine import BadRules, TalongError


class ExitCode(IntEnum):
    DONE = 0
    BAD_RECORD = 1
    USAGE = 2
    UNFINISHED = 3
    INTERRUPTED = 130


class WrongUsage(TalongError):
    """The command line does not say enough, or says what cannot be."""


class NoTable(TalongError):
    """There is no table or seat to go to."""


class UserInterrupt(Exception):
    """Ctrl-C or a signal, in a form that passes through asyncio's tasks like any other error."""


class Stopped(Exception):
    """A sitting was cut short by `cause`. `kept` tells whether the seat can be resumed."""

    def __init__(self, cause: BaseException, *, kept: bool) -> None:
        super().__init__(cause)
        self.cause = cause
        self.kept = kept


def describe(error: BaseException) -> tuple[ExitCode, str]:
    match error:
        case Stopped():
            return _stopped(error)
        case KeyboardInterrupt() | UserInterrupt():
            return ExitCode.INTERRUPTED, _("Interrupted.")
        case ClosedPipe():
            # As with `talong rules | head`: the reader has all that they wanted.
            return ExitCode.DONE, ""
        case click.UsageError():
            command = error.ctx.command_path if error.ctx else "talong"
            advice = _("See `{command} --help`.", command=command)
            return ExitCode.USAGE, f"{error.format_message()}\n{advice}"
        case TalongError():
            return _status(error), say(error.text)
        case OSError():
            return ExitCode.UNFINISHED, _(
                "The system refused: {cause}. Mend that and try again.", cause=str(error)
            )
    return ExitCode.UNFINISHED, _(
        "Talong has run into a fault of its own: {cause}. Please report it; "
        "with TALONG_DEBUG=1 it shows where.",
        cause=repr(error),
    )


def _stopped(stop: Stopped) -> tuple[ExitCode, str]:
    if isinstance(stop.cause, ClosedPipe):
        status = ExitCode.UNFINISHED
        sentence = _("The program that read Talong's output has closed it.")
    else:
        status, sentence = describe(stop.cause)
    if stop.kept:
        sentence += " " + _("Your seat is kept for now: `talong resume` takes it again.")
    return status, sentence


def _status(error: TalongError) -> ExitCode:
    if isinstance(error, WrongUsage | BadRules):
        return ExitCode.USAGE

    from p2p import BadAddress
    from protocol import BadRecord

    if isinstance(error, BadRecord):
        return ExitCode.BAD_RECORD
    return ExitCode.USAGE if isinstance(error, BadAddress) else ExitCode.UNFINISHED
