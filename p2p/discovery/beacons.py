"""Finding tables: queries and beacons by UDP broadcast.

Nothing here is authenticated. A beacon is only a hint of where to dial, and the link's handshake
decides who is really there.
"""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass

from p2p import limits
from p2p.addresses import Address
from p2p.discovery.udp import Broadcaster
from p2p.task_set import OnFailure, Tasks, wait_for
from p2p.transport import tls
from p2p.transport.interfaces import Network
from p2p.transport.messages import Beacon, Query
from protocol import MAX_NAME, MAX_TABLE_NAME, Malformed, clean, decode, encode

QUERY = encode(Query())
_GATHER_SECONDS = 0.02  # answers to one query come together; report them together
_UNASKED_SECONDS = 5.0  # listing the interfaces is most of what an idle table would cost
_FIRST_PAUSES = (0.2, 0.3, 0.5)  # Wi-Fi often loses a broadcast, so ask again soon


@dataclass(frozen=True)
class Sighting:
    """A table that was heard. `key` is its host's, which tells tables of one name apart."""

    key: bytes
    table: str
    game: str
    address: str
    players: tuple[str, ...]
    seats: int
    locked: bool
    started: bool
    version: int


class Announcer:
    """Answers queries for as long as `describe` gives a beacon; an open lobby also calls out."""

    def __init__(
        self, network: Network, describe: Callable[[], Beacon | None], on_failure: OnFailure
    ) -> None:
        self._describe = describe
        self._broadcaster = Broadcaster(network, self._hear, on_failure)
        self._answers = limits.Allowance(limits.ANSWERS_PER_SECOND, 1)
        self._answer_owed = False
        self._asked = asyncio.Event()
        self._tasks = Tasks(on_failure)
        self._tasks.start(self._call_out())

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data != QUERY:
            return
        self._asked.set()
        if not self._answers.take():
            self._answer_owed = True  # one broadcast will do for the whole flood
        elif beacon := self._describe():
            await self._broadcaster.answer(encode(beacon), source)

    async def _call_out(self) -> None:
        while True:
            beacon = self._describe()
            if beacon and (self._answer_owed or not beacon.started):
                self._answer_owed = False
                await self._broadcaster.shout(encode(beacon))
            else:
                await self._broadcaster.refresh()
            await asyncio.sleep(limits.BEACON_SECONDS)
            if beacon is None or beacon.started:
                await wait_for(self._asked, _UNASKED_SECONDS)


class Seeker:
    """Asks who is there, and hands each beacon and its source to `found`."""

    def __init__(
        self, network: Network, found: Callable[[Beacon, Address], None], on_failure: OnFailure
    ) -> None:
        self._network = network
        self._found = found
        self._broadcaster = Broadcaster(network, self._hear, on_failure)
        self._tasks = Tasks(on_failure)
        self._tasks.start(self._ask())

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data != QUERY and self._network.allows(source.ip):
            with contextlib.suppress(Malformed):
                self._found(decode(data, Beacon), source)

    async def _ask(self) -> None:
        pauses = iter(_FIRST_PAUSES)
        while True:
            await self._broadcaster.shout(QUERY)
            await asyncio.sleep(next(pauses, limits.BEACON_SECONDS))


@dataclass(frozen=True)
class _Heard:
    beacon: Beacon
    at: float
    again: bool


class Sightings:
    """The last beacon from each socket, merged into one sighting for each table.

    An honest socket speaks for one table, so a flood from one takes up one place. A flood from
    many pushes out its own: first from the most crowded address, and there those heard only once.
    """

    def __init__(self) -> None:
        self._heard: dict[Address, _Heard] = {}

    def add(self, beacon: Beacon, source: Address, now: float) -> None:
        before = self._heard.get(source)
        again = before is not None and before.beacon.table == beacon.table
        self._heard[source] = _Heard(beacon, now, again)
        if len(self._heard) > limits.MAX_SIGHTINGS:
            crowd = Counter(source.ip for source in self._heard)
            ranked = sorted(self._heard, key=lambda s: (-crowd[s.ip], self._heard[s].again))
            for surplus in ranked[: limits.MAX_SIGHTINGS // 4]:
                del self._heard[surplus]

    def tables(self, now: float) -> list[Sighting]:
        self._heard = {
            source: heard
            for source, heard in self._heard.items()
            if now - heard.at < limits.SIGHTING_SECONDS
        }
        tables: dict[bytes, Sighting] = {}
        for source, beacon in self._best_first():
            if beacon.table not in tables:
                tables[beacon.table] = _sighting(beacon, source)
        return sorted(tables.values(), key=lambda seen: (seen.started, seen.table, seen.key))

    def _best_first(self) -> list[tuple[Address, Beacon]]:
        """The host before a guest, and an address that others can use before loopback."""
        pairs = ((source, heard.beacon) for source, heard in self._heard.items())
        return sorted(pairs, key=lambda pair: (pair[1].key != pair[1].table, pair[0].is_loopback))


def _sighting(beacon: Beacon, source: Address) -> Sighting:
    return Sighting(
        key=beacon.table,
        table=clean(beacon.name, MAX_TABLE_NAME),
        game=clean(beacon.game, MAX_TABLE_NAME),
        address=str(Address(source.ip, beacon.port)),
        players=tuple(clean(name, MAX_NAME) for name in beacon.players),
        seats=beacon.seats,
        locked=beacon.locked,
        started=beacon.started,
        version=beacon.version,
    )


async def scan(interfaces: Sequence[str] = ()) -> AsyncGenerator[list[Sighting], None]:
    """The tables on the network: the whole list, each time that it changes."""
    sightings = Sightings()
    news = asyncio.Event()
    failures: list[BaseException] = []

    def found(beacon: Beacon, source: Address) -> None:
        sightings.add(beacon, source, time.monotonic())
        news.set()

    shown: list[Sighting] = []
    with contextlib.closing(Seeker(Network(interfaces), found, failures.append)):
        while not failures:
            await wait_for(news, limits.BEACON_SECONDS)
            await asyncio.sleep(_GATHER_SECONDS)
            if (tables := sightings.tables(time.monotonic())) != shown:
                if not shown:  # a link may well follow, once the caller has waited for others
                    asyncio.get_running_loop().call_soon(tls.warm_up)
                shown = tables
                yield list(tables)
    raise failures[0]


async def find_tables(interfaces: Sequence[str] = (), wait: float = 1.0) -> list[Sighting]:
    """The tables that are there after listening for `wait` seconds."""
    tables: list[Sighting] = []
    with contextlib.suppress(TimeoutError):
        async with contextlib.aclosing(scan(interfaces)) as changes, asyncio.timeout(wait):
            while True:
                tables = await anext(changes)
    return tables
