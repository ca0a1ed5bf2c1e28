"""The commands `verify` and `history`."""

import contextlib
from pathlib import Path

import protocol
from cli.errors import ExitCode
from cli.i18n.translate import _, ngettext, say
from cli.shared.records import checking, describe, describe_result, past_games, read_record
from cli.stdio import output
from p2p import Home


def verify(file: Path, as_json: bool) -> ExitCode:
    data = read_record(file)
    try:
        with checking() as report:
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
        describe_result(summary),
        *(say(cheat.reason) for cheat in verdict.cheats),
    ]
    output.show(*map(output.wrap, lines), _("Digest: {digest}", digest=summary.digest))
    return ExitCode.DONE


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
