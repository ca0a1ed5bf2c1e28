"""The list of tables on the network, put together from the beacons that are heard."""

import asyncio
import contextlib
import time
from collections import Counter
from collections.abc import AsyncGenerator, Sequence
from dataclasses import dataclass

from p2p import limits
from p2p.addresses import Address
from p2p.discovery.beacons import Seeker
from p2p.environment import REAL, Environment
from p2p.task_set import wait_for
from p2p.transport import tls
from p2p.transport.interfaces import Network
from p2p.transport.messages import Beacon
from protocol import MAX_NAME, MAX_TABLE_NAME, clean

_GATHER_SECONDS = 0.02  # answers to one query come together; report them together


@dataclass(frozen=True)
class Sighting:
    """A table that was heard. `key` is its host's, which tells tables of one name apart.

    `version` is the lowest version of the protocol that can sit there.
    """

    key: bytes
    table: str
    game: str
    address: str
    players: tuple[str, ...]
    seats: int
    locked: bool
    started: bool
    version: int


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


async def scan(
    interfaces: Sequence[str] = (), *, environment: Environment = REAL
) -> AsyncGenerator[list[Sighting], None]:
    """The tables on the network: the whole list, each time that it changes."""
    sightings = Sightings()
    news = asyncio.Event()
    failures: list[BaseException] = []

    def found(beacon: Beacon, source: Address) -> None:
        sightings.add(beacon, source, time.monotonic())
        news.set()

    shown: list[Sighting] = []
    with contextlib.closing(Seeker(Network(interfaces, environment), found, failures.append)):
        while not failures:
            await wait_for(news, limits.BEACON_SECONDS)
            await asyncio.sleep(_GATHER_SECONDS)
            if (tables := sightings.tables(time.monotonic())) != shown:
                if not shown:  # a link may well follow, once the caller has waited for others
                    asyncio.get_running_loop().call_soon(tls.warm_up)
                shown = tables
                yield list(tables)
    raise failures[0]


async def find_tables(
    interfaces: Sequence[str] = (), wait: float = 1.0, *, environment: Environment = REAL
) -> list[Sighting]:
    """The tables that are there after listening for `wait` seconds."""
    tables: list[Sighting] = []
    changes = scan(interfaces, environment=environment)
    with contextlib.suppress(TimeoutError):
        async with contextlib.aclosing(changes), asyncio.timeout(wait):
            while True:
                tables = await anext(changes)
    return tables
