"""Reading record files, and saying in a line what they hold."""

import contextlib
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import protocol
from cli.errors import WrongUsage
from cli.i18n.translate import _
from cli.shared.narration import quote_name
from cli.stdio import output
from engine import TalongError, Text
from p2p import Home, use_all_cores


class PastGame(NamedTuple):
    path: Path
    when: datetime
    summary: protocol.Summary


def scenes(file: Path) -> list[protocol.Scene]:
    data = read_record(file)
    with checking() as report:
        return protocol.replay(data, report)


def checking() -> contextlib.AbstractContextManager[Callable[[int, int], None]]:
    use_all_cores()
    return output.progress(_("Checking the record:"))


def past_games(home: Home, warn: Callable[[str], None] = output.warn) -> Iterator[PastGame]:
    """Newest first. Players who share a folder have a record each, but a match shows once."""
    seen = set()
    for path in home.records():
        try:
            summary = protocol.summarize(read_record(path))
            when = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
        except TalongError as error:
            warn(_("{path} is left out: {cause}", path=str(path), cause=error.text))
            continue
        if summary.digest not in seen:
            seen.add(summary.digest)
            yield PastGame(path, when, summary)


def describe(game: PastGame) -> str:
    return f"{game.when:%Y-%m-%d %H:%M}  {describe_result(game.summary)}"


def describe_result(summary: protocol.Summary) -> str:
    names = [quote_name(name) for name in summary.players]
    totals = dict(enumerate(summary.totals))
    scores = tuple(
        name if totals.get(seat) is None else f"{name}: {totals[seat]}"
        for seat, name in enumerate(names)
    )
    winners = tuple(names[seat] for seat in summary.winners)
    facts = {"game": summary.rules.title, "scores": scores}
    if not summary.finished:
        return _("{game}, unfinished ({scores}).", **facts)
    if summary.forfeit:
        return _(
            "{game}, won by {winners} when the others had gone ({scores}).",
            winners=winners,
            **facts,
        )
    return _("{game}, won by {winners} ({scores}).", winners=winners, **facts)


def read_record(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            # One byte too many is enough for the protocol to refuse it.
            return file.read(protocol.MAX_RECORD + 1)
    except OSError as error:
        raise WrongUsage(
            Text(
                "The record {path} cannot be read: {cause}. `talong history` lists your records.",
                path=str(path),
                cause=error.strerror,
            )
        ) from error
