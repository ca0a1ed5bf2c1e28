"""Plays evenings, one for each seed, and prints the tally as it goes."""

import argparse
import gc
import sys
import time
import traceback
from collections import Counter

from tests.simulation.evening import play_evening
from tests.simulation.lobby import evening as lobby_evening
from tests.simulation.modes import MODES

REPORT_EVERY_S = 60


def main():
    parser = argparse.ArgumentParser("python -m tests.simulation", description=__doc__)
    modes = "fast has stand-ins for the cryptography; lobby begins at the handshake"
    parser.add_argument("mode", choices=MODES, help=modes)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many seeds")
    parser.add_argument("--laps", type=int, help="about how many turns a seat has in a round")
    args = parser.parse_args()
    if args.laps and args.mode == "lobby":
        parser.error("the lobby mode has no --laps")
    play = _facts_of_a_lobby if args.mode == "lobby" else _facts_of_matches
    fixed = {"laps": args.laps} if args.laps else {}
    gc.set_threshold(50_000)
    tally, reported_at = Counter(), time.monotonic()
    with MODES[args.mode]():
        try:
            for seed in range(args.first, args.first + args.count):
                tally.update(_play(play, seed, fixed, in_full=args.count == 1))
                if time.monotonic() - reported_at > REPORT_EVERY_S:
                    reported_at = time.monotonic()
                    _report(tally)
        finally:
            _report(tally)
    return int(tally["FAILED"] > 0)


def _facts_of_matches(seed, fixed):
    return [fact for _, facts in play_evening(seed, **fixed) for fact in ("matches", *facts)]


def _facts_of_a_lobby(seed, fixed):
    return lobby_evening.play_evening(seed, **fixed)[1]


def _play(play, seed, fixed, *, in_full):
    try:
        facts = play(seed, fixed)
    except Exception as error:
        print(f"seed {seed}: {traceback.format_exc() if in_full else repr(error)}", flush=True)
        return ["seeds", "FAILED"]
    return ["seeds", *facts]


def _report(tally):
    seeds = f"{tally['seeds']} seeds, {tally['FAILED']} failed, {time.process_time():.0f} s of CPU"
    rest = (f"{fact} {n}" for fact, n in sorted(tally.items()) if fact not in ("seeds", "FAILED"))
    print(f"{seeds}: {', '.join(rest)}", flush=True)


if __name__ == "__main__":
    sys.exit(main())
