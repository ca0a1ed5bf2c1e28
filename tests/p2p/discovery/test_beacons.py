import asyncio
import contextlib
import random
import socket

import pytest

import p2p
from p2p import limits
from p2p.addresses import Address
from p2p.discovery.beacons import QUERY
from p2p.discovery.scan import Sightings
from p2p.transport.messages import Beacon
from protocol import Started, encode
from tests.support.loopback import LOOPBACK, broadcasts, play_out, until

NOISE = random.Random(1)


def beacon(table=b"h" * 32, key=None, name="Kitchen"):
    return Beacon(1, table, key or table, 21713, name, "pesten", ("P1",), 4, False, False)


def stray():
    return beacon(NOISE.randbytes(32), name="Stray")


async def sighted(room, condition):
    async with contextlib.aclosing(p2p.scan(LOOPBACK, environment=room.environment())) as changes:
        async for tables in changes:
            if condition(tables):
                return tables
    raise AssertionError


@contextlib.asynccontextmanager
async def flood(room, datagram):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        udp.bind(("127.0.0.1", 0))
        sent = 0

        async def send():
            nonlocal sent
            while True:
                udp.sendto(datagram(), ("127.255.255.255", room.discovery_port))
                sent += 1
                await asyncio.sleep(0 if sent % 8 else 0.002)

        sending = asyncio.create_task(send())
        await until(lambda: sent > 2 * limits.MAX_SIGHTINGS)
        try:
            yield
        finally:
            sending.cancel()


@broadcasts
async def test_every_table_on_one_machine_is_found_and_described(room):
    first = await room.host(table="Attic", bots=1, password="secret")
    await room.host("P2", seats=2)
    attic, other = await sighted(room, lambda tables: len(tables) == 2)
    assert (attic.table, attic.game, attic.address) == ("Attic", "pesten", first.address)
    assert (attic.players, attic.seats, attic.locked) == (("P1", "Bot 1"), 4, True)
    assert (other.table, other.locked, other.started) == ("P2", False, False)


@broadcasts
async def test_a_running_table_shows_once_and_can_be_watched_without_its_host(room):
    host, *_ = await room.table(3)
    (table,) = await sighted(room, lambda tables: tables and tables[0].address == host.address)
    assert table.started
    await host.close()
    (table,) = await sighted(room, bool)
    spectator = await room.watch(table.address)
    assert (await spectator.next(Started)).seat is None


@broadcasts
async def test_discovery_takes_up_its_port_once_another_program_lets_go(room):
    with socket.socket(type=socket.SOCK_DGRAM) as selfish:
        selfish.bind(("127.0.0.1", room.discovery_port))
        host = await room.host(seats=2)
        assert await p2p.find_tables(LOOPBACK, 0.05, environment=room.environment()) == []
    assert [table.address for table in await sighted(room, bool)] == [host.address]


@broadcasts
@pytest.mark.parametrize(
    "datagram",
    [lambda: encode(stray()), lambda: QUERY, lambda: NOISE.randbytes(NOISE.randrange(3000))],
    ids=["beacons", "queries", "noise"],
)
async def test_a_flood_neither_hides_a_table_nor_disturbs_its_game(room, datagram):
    host = await room.host(seats=2, table="Kitchen")
    async with flood(room, datagram):
        tables = await sighted(room, lambda tables: "Kitchen" in [table.table for table in tables])
        assert len(tables) <= 2
        await play_out(host, await room.join(tables[0].address))


def test_sightings_merge_by_key_and_prefer_the_hosts_outside_address():
    sightings = Sightings()
    sightings.add(beacon(key=b"g" * 32), Address("10.0.0.2", 1), now=0)
    sightings.add(beacon(), Address("127.0.0.1", 1), now=0)
    sightings.add(beacon(), Address("10.0.0.1", 1), now=0)
    assert [table.address for table in sightings.tables(now=0)] == ["10.0.0.1:21713"]
    assert sightings.tables(now=limits.SIGHTING_SECONDS) == []


@pytest.mark.parametrize("ip", ["10.0.0.1", "10.0.0.66"], ids=["same machine", "another"])
def test_a_flood_from_many_sockets_pushes_out_only_its_own(ip):
    sightings = Sightings()
    for _ in range(2):
        sightings.add(beacon(), Address("10.0.0.1", 1), now=0)
    for port in range(2, 10 * limits.MAX_SIGHTINGS):
        sightings.add(stray(), Address(ip, port), now=0)
    tables = sightings.tables(now=0)
    assert len(tables) <= limits.MAX_SIGHTINGS
    assert tables[0].table == "Kitchen"
