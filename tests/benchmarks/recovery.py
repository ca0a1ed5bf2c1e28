"""Times what the tests must not: `python -m tests.benchmarks.recovery`, on an idle machine.

Four processes play standard Pesten, each in a network namespace of its own.
"""

import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.json_process import in_turn
from tests.support.namespaces import Lan, obstacle, sit_down

OUTAGE_SECONDS = (0.5, 1.0, 1.6, 2.3, 3.1, 3.7, 4.5, 6.2, 9.4, 20.0)
RUNS = 8


@contextlib.contextmanager
def network():
    with tempfile.TemporaryDirectory() as folder, Lan(Path(folder)) as lan:
        yield lan.machines(4)


@contextlib.contextmanager
def table():
    with network() as machines:
        players = sit_down(machines, "pesten", "--rounds", 50, "--turn-time", 0)
        in_turn(players)
        yield machines, players


def shown_everywhere(players, since):
    return max(player.wait_for("move", after=since)["at"] for player in players)


def one_move(players):
    """Make a move. Returns the seconds until it shows at every seat."""
    mover = in_turn(players)
    began = time.monotonic()
    mover.move()
    return shown_everywhere(players, began) - began


def after_a_link_returns():
    with table() as (machines, players):
        for number, seconds in enumerate(OUTAGE_SECONDS):
            mover, machine = in_turn(players), machines[number % 4]
            machine.move_to("other")
            cut = time.monotonic()
            mover.move()
            time.sleep(seconds)
            returned = time.monotonic()
            machine.move_to("main")
            yield shown_everywhere(players, cut) - returned
            time.sleep(2)


def after_an_address_changes():
    with table() as (machines, players):
        for number in range(RUNS):
            mover = in_turn(players)
            changed = time.monotonic()
            machines[number % 4].readdress(f"10.7.0.{100 + number}")
            mover.move()
            yield shown_everywhere(players, changed) - changed
            time.sleep(2 + number / RUNS)  # A new phase of the heartbeat each time.


def after_a_regroup():
    for number in range(RUNS):
        with table() as (_, players):
            one_move(players)
            in_turn(players)
            players.pop(number % 4).send(leave=True)
            regrouped = min(player.wait_for("left")["at"] for player in players)
            for player in players:
                player.play_on()
            yield shown_everywhere(players, regrouped) - regrouped


def a_move_shows_everywhere():
    with table() as (_, players):
        for _ in range(100):
            in_turn(players)
            time.sleep(0.05)
            yield one_move(players)


def join_to_lobby():
    with network() as (host, guest, *_):
        host.talong("host").wait_for("lobby")
        for _ in range(RUNS):
            process = guest.talong("join")
            yield process.wait_for("lobby")["at"] - process.began
            process.kill()


def report_idle(seconds=20):
    with table() as (_, players):
        time.sleep(2)
        processes = [psutil.Process(player.popen.pid) for player in players]
        for process in processes:
            process.cpu_percent()
        time.sleep(seconds)
        cpu = max(process.cpu_percent() for process in processes)
        memory = max(process.memory_info().rss for process in processes)
    print(f"idle, busiest of four: {cpu:.2f}% of a core, {memory / 1e6:.0f} MB")


def main():
    if reason := obstacle():
        sys.exit(reason)
    for timing in (
        after_a_link_returns,
        after_an_address_changes,
        after_a_regroup,
        a_move_shows_everywhere,
        join_to_lobby,
    ):
        times = [1000 * seconds for seconds in timing()]
        middle, name = statistics.median(times), timing.__name__.replace("_", " ")
        print(f"{name}: median {middle:.0f} ms, worst {max(times):.0f} ms of {len(times)}")
    report_idle()


if __name__ == "__main__":
    main()
