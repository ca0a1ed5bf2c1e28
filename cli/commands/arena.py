"""`arena`: bots against bots on every core, and how often each wins a round and a match.

Each match is seeded by its own number, so the result does not depend on how many cores share the
work. The bots move one seat on with every match.
"""

import math
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from random import Random
from typing import Literal, NamedTuple

from cli.errors import WrongUsage
from cli.i18n.translate import _
from cli.stdio import output
from engine import Level, Rules, Text, play_match

Contender = Level | Literal["random"]

DEFAULT_SEATS = 4
DEFAULT_ROUNDS = 1000
# A match to a target score takes about this many rounds.
ROUNDS_TO_TARGET = 5
Z_95 = 1.959964


class Winners(NamedTuple):
    """The bots that won one match, and the bot that won each of its rounds, if any did."""

    match: list[int]
    rounds: list[int | None]


def run(
    rules: Rules,
    levels: Sequence[Contender],
    seats: int | None,
    matches: int | None,
    seed: int,
    as_json: bool,
) -> None:
    bots = _line_up(levels or ["normal"], seats)
    rules.check_seats(len(bots))
    if matches is None:
        rounds_in_rotation = (rules.rounds or ROUNDS_TO_TARGET) * len(bots)
        matches = math.ceil(DEFAULT_ROUNDS / rounds_in_rotation) * len(bots)
    played = _contest(rules, bots, matches, seed)
    wins = Counter(bot for winners in played for bot in winners.rounds)
    match_wins = [_matches_won(bot, played) for bot in range(len(bots))]
    rounds = wins.total()
    if as_json:
        results = [
            {
                "level": level,
                "wins": wins[bot],
                "rate": round(wins[bot] / rounds, 4),
                "interval": [round(end, 4) for end in interval(wins[bot], rounds)],
                "match_wins": round(match_wins[bot], 4),
                "match_rate": round(match_wins[bot] / matches, 4),
                "match_interval": [round(end, 4) for end in interval(match_wins[bot], matches)],
            }
            for bot, level in enumerate(bots)
        ]
        output.emit(
            "arena", game=rules.name, seed=seed, matches=matches, rounds=rounds, bots=results
        )
        return
    facts = {"game": rules.title, "matches": matches, "rounds": rounds, "seed": seed}
    output.show(_("{game}. Matches: {matches}. Rounds: {rounds}. Seed: {seed}.", **facts))
    output.show(_("With 95 percent intervals. A shared win is divided."))
    _show_row("", " " + _("Rounds won"), " " + _("Matches won"))
    for bot, level in enumerate(bots):
        _show_row(level, _rate(wins[bot], rounds), _rate(match_wins[bot], matches))
    if wins[None]:
        output.show(_("Rounds with no winner: {n}.", n=wins[None]))


def _show_row(level: str, rounds: str, matches: str) -> None:
    output.show(f"  {level:<6} {rounds:<28} {matches}")


def _rate(wins: float, tries: int) -> str:
    low, high = interval(wins, tries)
    return f"{wins / tries:6.1%}  ({low:.1%} - {high:.1%})"


def _matches_won(bot: int, played: Sequence[Winners]) -> float:
    """Added as fractions, so that the order in which the matches ended cannot change the sum."""
    return float(sum(Fraction(1, len(each.match)) for each in played if bot in each.match))


def interval(wins: float, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval, which unlike the usual one holds near 0 and 1 too."""
    weight = tries + Z_95**2
    centre = (wins + Z_95**2 / 2) / weight
    half = Z_95 * math.sqrt(wins * (tries - wins) / tries + Z_95**2 / 4) / weight
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _line_up(levels: Sequence[Contender], seats: int | None) -> list[Contender]:
    seats = seats or (len(levels) if len(levels) > 1 else DEFAULT_SEATS)
    if len(levels) > seats:
        raise WrongUsage(Text("There are more levels than seats. Give --level once for each bot."))
    return [levels[seat] if seat < len(levels) else "random" for seat in range(seats)]


def _contest(rules: Rules, bots: list[Contender], matches: int, seed: int) -> list[Winners]:
    played = []
    workers = min(os.cpu_count() or 1, matches)
    play = partial(_play, rules, bots, seed)
    # Ctrl-C reaches every process, but only this one should answer it. Workers inherit the deafness
    # where they can, since they could otherwise be caught while they start.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*deaf)
    try:
        pool = multiprocessing.get_context("spawn").Pool(workers, signal.signal, deaf)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool, output.progress(_("Playing:")) as report:
        batch = 1 if "hard" in bots else 8
        for done, winners in enumerate(pool.imap_unordered(play, range(matches), batch), 1):
            played.append(winners)
            report(done, matches)
    return played


def _play(rules: Rules, bots: list[Contender], seed: int, number: int) -> Winners:
    seated = [(seat + number) % len(bots) for seat in range(len(bots))]
    outcome = play_match(rules, [bots[bot] for bot in seated], Random(f"{seed}/{number}"))
    return Winners(
        [seated[seat] for seat in outcome.winners],
        [None if score.winner is None else seated[score.winner] for score in outcome.rounds],
    )
