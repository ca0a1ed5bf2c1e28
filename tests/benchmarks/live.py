"""The benchmarks that run the program itself, on loopback or in a network namespace."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from secrets import token_hex
from statistics import median, quantiles

import psutil

from tests.benchmarks.programs import CURRENT, new_folder
from tests.benchmarks.report import Row, Unavailable, duration, seconds_for, under
from tests.benchmarks.table import LOOPBACK, Table, seated
from tests.support.json_process import Process
from tests.support.namespaces import Namespace, obstacle

LONG_ROUNDS = 40
IDLE_SECONDS = 10
DELAY_SECONDS = 0.020
DELAYED_IP = "10.7.1.1"
DEAL = "From a round's end to new cards in all hands"
# With every card wild and no penalties, the deal is the same but a round is soon over.
EVERY_RANK = [*map(str, range(2, 11)), "J", "Q", "K", "A", "JOKER"]
QUICK_RULES = (f"wild={EVERY_RANK}", "draw={}", "no_adding=[]", "skip=[]", "again=[]")
QUICK_ROUNDS = ("--rounds=9", *(f"--set={rule}" for rule in QUICK_RULES))


def start() -> Iterator[Row]:
    """`talong --help`, and `talong join` until the lobby shows."""
    helps = [seconds_for(partial(CURRENT.run, "--help")) for _ in range(11)]
    yield under("`talong --help`", median(helps), 0.15)

    name, waits = token_hex(4), []
    sit = partial(Process, home=new_folder())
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


def long() -> Iterator[Row]:
    """Moves, memory and `verify` in a match of 40 rounds at four seats."""
    with seated(4, "--rounds", LONG_ROUNDS) as table:
        table.play_to("deal", round=LONG_ROUNDS)
        megabytes = _megabytes(table)
        table.play_to("end")
    moves = table.moves()
    seconds = [move.seconds for move in moves]
    what = f"A move at 4 seats: 99th percentile of {len(moves):,}"
    yield under(what, quantiles(seconds, n=100)[-1], 0.1)

    early = median(move.seconds for move in moves if move.round <= 5)
    late = median(move.seconds for move in moves if move.round > LONG_ROUNDS - 5)
    beside = f"rounds 1 to 5: {duration(early)}, so {late / early:.2f} of that"
    what = f"The same: median in rounds {LONG_ROUNDS - 4} to {LONG_ROUNDS}"
    yield Row(what, duration(late), beside, "the same, within 20%", late < 1.2 * early)
    yield _memory(f"The largest peer's memory in round {LONG_ROUNDS}", megabytes)
    what = f"`talong verify` of that match ({Path(table.record).stat().st_size / 1e6:.1f} MB)"
    yield Row(what, duration(seconds_for(partial(CURRENT.run, "verify", table.record))))


def idle() -> Iterator[Row]:
    """The memory and processor time of a seated peer while nobody moves."""
    with seated(4) as table:
        peers = [psutil.Process(seat.popen.pid) for seat in table.seats]
        time.sleep(1)
        for peer in peers:
            peer.cpu_percent()
        time.sleep(IDLE_SECONDS)
        percent = max(peer.cpu_percent() for peer in peers)
        megabytes = _megabytes(table)
    yield Row("The busiest idle peer", f"{percent:.1f}% of a core", "", "under 1%", percent < 1)
    yield _memory("The largest idle peer's memory", megabytes)


def seats() -> Iterator[Row]:
    """Deals and moves by number of seats, from 2 to 8. From 6 there are two decks."""
    for count in range(2, 9):
        with seated(count, *QUICK_ROUNDS) as table:
            table.play_to("deal", round=6)
        yield _deal(f"{count} seats", table)


def delay() -> Iterator[Row]:
    """Deals and moves at four seats, with every packet 20 ms on its way (Linux only)."""
    with (
        _slow_network() as prefix,
        seated(4, *QUICK_ROUNDS, ip=DELAYED_IP, prefix=prefix) as table,
    ):
        table.play_to("deal", round=6)
    yield _deal(f"4 seats, {DELAY_SECONDS * 1000:.0f} ms of delay each way", table)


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


def _megabytes(table: Table) -> float:
    return max(psutil.Process(seat.popen.pid).memory_info().rss for seat in table.seats) / 1e6


def _memory(what: str, megabytes: float) -> Row:
    return Row(what, f"{megabytes:.0f} MB", "", "under 80 MB", megabytes < 80)


def _deal(where: str, table: Table) -> Row:
    waits = table.preparations()
    in_all, longest = (duration(median(map(sum_up, waits))) for sum_up in (sum, max))
    card = duration(median(move.seconds for move in table.moves()))
    beside = f"waits for the next deck: {in_all}, the longest {longest}; a played card: {card}"
    return Row(f"{DEAL}, {where}", duration(median(table.deals())), beside)
