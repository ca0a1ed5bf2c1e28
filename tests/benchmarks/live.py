"""The benchmarks that run the program itself, on loopback or in a network namespace."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache, partial
from pathlib import Path
from secrets import token_hex
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from tests.benchmarks import rivals
from tests.benchmarks.report import Row, Unavailable, duration, faster, seconds_for, under
from tests.benchmarks.table import LOOPBACK, Table, seated
from tests.support.json_process import ROOT, Process
from tests.support.namespaces import Namespace, obstacle

USUAL_ROUNDS = 4
LONG_ROUNDS = 10 * USUAL_ROUNDS
IDLE_SECONDS = 10
DELAY_SECONDS = 0.020
DELAYED_IP = "10.7.1.1"
DEAL = "From a round's end to new cards in all hands"
# With every card wild and no penalties, the deal is the same but a round is soon over.
EVERY_RANK = [*map(str, range(2, 11)), "J", "Q", "K", "A", "JOKER"]
QUICK_RULES = (f"wild={EVERY_RANK}", "draw={}", "no_adding=[]", "skip=[]", "again=[]")
QUICK_ROUNDS = ("--rounds=9", *(f"--set={rule}" for rule in QUICK_RULES))

_folder = cache(lambda: TemporaryDirectory(prefix="talong-benchmarks-"))


def start() -> Iterator[Row]:
    """`talong --help`, and `talong join` until the lobby shows."""
    helps = [seconds_for(partial(_talong, "--help")) for _ in range(11)]
    yield under("`talong --help`", median(helps), 0.15)

    name, waits = token_hex(4), []
    sit = partial(Process, home=_home())
    host = sit("host", "--seats", 8, "--table", name, "--interface", LOOPBACK)
    try:
        host.wait_for("lobby")
        for _ in range(5):
            guest = sit("join", name, "--interface", LOOPBACK)
            try:
                waits.append(guest.wait_for("lobby")["at"] - guest.began)
            finally:
                guest.kill()
    finally:
        host.kill()
    yield under("`talong join`, by discovery, until the lobby shows", median(waits), 0.5)


def play() -> Iterator[Row]:
    """Deals and moves in a match of 40 rounds at four seats, beside mentalpoker."""
    rival = rivals.Rival(rivals.mentalpoker)
    rival.sample()
    rival.sample()
    table, megabytes = _long_match()
    rival.sample()
    rival.sample()
    name, theirs = "mentalpoker's table", rival.seconds
    yield faster(f"{DEAL}, 4 seats", median(table.deals()), name, theirs, 5)

    moves = table.moves()
    seconds = [move.seconds for move in moves]
    what = f"A move, until all 4 seats show it: median of {len(moves):,}"
    yield faster(what, median(seconds), name, theirs, 100)
    yield under("The same: 99th percentile", quantiles(seconds, n=100)[-1], 0.1)

    early = median(move.seconds for move in moves if move.round <= 5)
    late = median(move.seconds for move in moves if move.round > LONG_ROUNDS - 5)
    beside = f"rounds 1 to 5: {duration(early)}, so {late / early:.2f} of that"
    what = f"The same: median in rounds {LONG_ROUNDS - 4} to {LONG_ROUNDS}"
    yield Row(what, duration(late), beside, "the same, within 20%", late < 1.2 * early)
    yield _memory(f"The largest peer's memory in round {LONG_ROUNDS}", megabytes)


def idle() -> Iterator[Row]:
    """The memory and processor time of a seated peer while nobody moves."""
    with seated(_home(), 4) as table:
        peers = [psutil.Process(seat.popen.pid) for seat in table.seats]
        time.sleep(1)
        for peer in peers:
            peer.cpu_percent()
        time.sleep(IDLE_SECONDS)
        percent = max(peer.cpu_percent() for peer in peers)
        megabytes = _megabytes(table)
    yield Row("The busiest idle peer", f"{percent:.1f}% of a core", "", "under 1%", percent < 1)
    yield _memory("The largest idle peer's memory", megabytes)


def verify() -> Iterator[Row]:
    """`talong verify` of matches of four rounds, and of one ten times as long."""
    matches = sorted(_verified_match() for _ in range(5))  # They differ much in length.
    (usual, moves), (worst, most) = matches[2], matches[-1]
    what = f"`talong verify`, {USUAL_ROUNDS} rounds of Pesten: median of 5 ({moves} moves)"
    beside = f"the slowest: {duration(worst)} ({most} moves)"
    yield Row(what, duration(usual), beside, "under 2 s", usual < 2)

    table, _ = _long_match()
    long = seconds_for(partial(_talong, "verify", table.record))
    what = f"`talong verify`, {LONG_ROUNDS} rounds ({len(table.moves()):,} moves)"
    longer = len(table.moves()) / moves
    beside = f"{long / usual:.1f} times the time, for {longer:.1f} times the moves"
    yield Row(
        what, duration(long), beside, "in proportion, within 20%", long < 1.2 * longer * usual
    )


def seats() -> Iterator[Row]:
    """Deals and moves by number of seats, from 2 to 8. From 6 there are two decks."""
    for count in range(2, 9):
        with seated(_home(), count, *QUICK_ROUNDS) as table:
            table.play_to("deal", round=6)
        what, seconds = f"{DEAL}, {count} seats", median(table.deals())
        target, met = ("under 2 s", seconds < 2) if count == 8 else ("", None)
        yield Row(what, duration(seconds), _a_card(table), target, met)


def delay() -> Iterator[Row]:
    """Deals and moves at four seats, with every packet 20 ms on its way (Linux only)."""
    with (
        _slow_network() as prefix,
        seated(_home(), 4, *QUICK_ROUNDS, ip=DELAYED_IP, prefix=prefix) as table,
    ):
        table.play_to("deal", round=6)
    what = f"{DEAL}, 4 seats, {DELAY_SECONDS * 1000:.0f} ms of delay each way"
    yield Row(what, duration(median(table.deals())), _a_card(table))


def _verified_match() -> tuple[float, int]:
    with seated(_home(), 4, "--rounds", USUAL_ROUNDS) as table:
        table.play_to("end")
    return seconds_for(partial(_talong, "verify", table.record)), len(table.moves())


@cache
def _long_match() -> tuple[Table, float]:
    with seated(_home(), 4, "--rounds", LONG_ROUNDS) as table:
        table.play_to("deal", round=LONG_ROUNDS)
        megabytes = _megabytes(table)
        table.play_to("end")
    return table, megabytes


@contextmanager
def _slow_network() -> Iterator[list[str]]:
    """A namespace where even packets to its own address go the long way, through a delay line."""
    if reason := obstacle():
        raise Unavailable(reason)
    if not os.access("/dev/net/tun", os.R_OK | os.W_OK):
        raise Unavailable("/dev/net/tun cannot be opened")
    with closing(Namespace()) as namespace:
        namespace.shell(
            "ip tuntap add slow mode tun",
            f"ip address add {DELAYED_IP}/24 dev slow",
            "ip link set lo up; ip link set slow up",
            "cd /proc/sys/net/ipv4/conf",
            "echo 1 >slow/accept_local; echo 0 >slow/rp_filter; echo 0 >all/rp_filter",
            f"ip route add {DELAYED_IP} dev slow table 7",
            "ip rule add priority 1 iif lo table 7",
            "ip rule add priority 2 table local; ip rule delete priority 0",
        )
        script = Path(__file__).with_name("delay_line.py")
        command = [*namespace.prefix, sys.executable, script, "slow", str(DELAY_SECONDS)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as line:
            if not line.stdout.readline():
                raise Unavailable("the delay line did not start")
            yield namespace.prefix


def _home() -> Path:
    return Path(_folder().name)


def _talong(*arguments: str) -> None:
    command = [sys.executable, "-m", "cli", *arguments]
    environment = os.environ | {"TALONG_HOME": str(_home())}
    subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True)


def _megabytes(table: Table) -> float:
    return max(psutil.Process(seat.popen.pid).memory_info().rss for seat in table.seats) / 1e6


def _memory(what: str, megabytes: float) -> Row:
    return Row(what, f"{megabytes:.0f} MB", "", "under 80 MB", megabytes < 80)


def _a_card(table: Table) -> str:
    return f"a played card: {duration(median(move.seconds for move in table.moves()))}"
