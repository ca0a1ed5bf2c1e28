"""`verify` and `history`, and the reading of record files for them and for `replay`."""

import contextlib
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import protocol
from cli.errors import ExitCode, WrongUsage
from cli.i18n.translate import _, ngettext, say
from cli.shared.narration import quote_name
from cli.stdio import output
from engine import TalongError, Text
from p2p import Home, use_all_cores


class PastGame(NamedTuple):
    path: Path
    when: datetime
    summary: protocol.Summary


def verify(file: Path, as_json: bool) -> ExitCode:
    data = read_record(file)
    try:
        with _checking() as report:
            verdict = protocol.verify(data, report)
    except protocol.BadRecord as error:
        # For a program this is an answer, not a failure, so there is no `error` event.
        if as_json:
            with contextlib.suppress(output.ClosedPipe):
                output.emit("verify", ok=False, reason=say(error.text))
        output.warn(say(error.text))
        return ExitCode.BAD_RECORD
    summary = verdict.summary
    if as_json:
        fields = {"digest": summary.digest, "totals": summary.totals, "finished": summary.finished}
        output.emit("verify", ok=True, **fields)
        return ExitCode.DONE
    lines = [
        ngettext(
            "The record is sound: {n} step, with every signature, proof, move and score checked.",
            "The record is sound: {n} steps, with every signature, proof, move and score checked.",
            verdict.steps,
        ),
        _result(summary),
        *(say(cheat.reason) for cheat in verdict.cheats),
    ]
    output.show(*map(output.wrap, lines), _("Digest: {digest}", digest=summary.digest))
    return ExitCode.DONE


def scenes(file: Path) -> list[protocol.Scene]:
    data = read_record(file)
    with _checking() as report:
        return protocol.replay(data, report)


def _checking() -> contextlib.AbstractContextManager[Callable[[int, int], None]]:
    use_all_cores()
    return output.progress(_("Checking the record:"))


def history(home: Home, as_json: bool) -> None:
    games = 0
    for game in past_games(home):
        games += 1
        summary = game.summary
        if as_json:
            output.emit(
                "match",
                table=summary.table,
                game=summary.rules.name,
                when=game.when.isoformat(timespec="seconds"),
                players=summary.players,
                finished=summary.finished,
                winners=summary.winners,
                totals=summary.totals,
                digest=summary.digest,
                record=str(game.path),
            )
        else:
            output.show(output.wrap(describe(game), rest="  "), f"  {game.path}")
    if not as_json:
        output.show(
            _("`talong replay FILE` shows a game again, and `talong verify FILE` checks it.")
            if games
            else _("No games have been played yet.")
        )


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
    return f"{game.when:%Y-%m-%d %H:%M}  {_result(game.summary)}"


def _result(summary: protocol.Summary) -> str:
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
