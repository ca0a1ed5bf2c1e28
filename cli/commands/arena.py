"""`arena`: bots against bots on every core, and how often each wins a round.

Each match is seeded by its own number, so the result does not depend on how many cores share the
work. The bots move one seat on with every match.
"""

import math
import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal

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
    wins = _contest(rules, bots, matches, seed)
    rounds = wins.total()
    if as_json:
        results = [
            {
                "level": level,
                "wins": wins[bot],
                "rate": round(wins[bot] / rounds, 4),
                "interval": [round(end, 4) for end in interval(wins[bot], rounds)],
            }
            for bot, level in enumerate(bots)
        ]
        output.emit(
            "arena", game=rules.name, seed=seed, matches=matches, rounds=rounds, bots=results
        )
        return
    facts = {"game": rules.title, "matches": matches, "rounds": rounds, "seed": seed}
    output.show(_("{game}. Matches: {matches}. Rounds: {rounds}. Seed: {seed}.", **facts))
    output.show(_("Rounds won, with 95% intervals:"))
    for bot, level in enumerate(bots):
        low, high = interval(wins[bot], rounds)
        output.show(f"  {level:<6} {wins[bot] / rounds:6.1%}  ({low:.1%} - {high:.1%})")
    if wins[None]:
        output.show(_("Rounds with no winner: {n}.", n=wins[None]))


def interval(wins: int, rounds: int) -> tuple[float, float]:
    """Wilson's 95% interval, which unlike the usual one holds near 0 and 1 too."""
    weight = rounds + Z_95**2
    centre = (wins + Z_95**2 / 2) / weight
    half = Z_95 * math.sqrt(wins * (rounds - wins) / rounds + Z_95**2 / 4) / weight
    return max(centre - half, 0.0), min(centre + half, 1.0)


def _line_up(levels: Sequence[Contender], seats: int | None) -> list[Contender]:
    seats = seats or (len(levels) if len(levels) > 1 else DEFAULT_SEATS)
    if len(levels) > seats:
        raise WrongUsage(Text("There are more levels than seats. Give --level once for each bot."))
    return [levels[seat] if seat < len(levels) else "random" for seat in range(seats)]


def _contest(rules: Rules, bots: list[Contender], matches: int, seed: int) -> Counter[int | None]:
    """Rounds won by each bot, and under None those that nobody won."""
    wins: Counter[int | None] = Counter()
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
            wins.update(winners)
            report(done, matches)
    return wins


def _play(rules: Rules, bots: list[Contender], seed: int, number: int) -> list[int | None]:
    seated = [(seat + number) % len(bots) for seat in range(len(bots))]
    outcome = play_match(rules, [bots[bot] for bot in seated], Random(f"{seed}/{number}"))
    return [None if score.winner is None else seated[score.winner] for score in outcome.rounds]
