"""Why this machine finds no table: a few harmless tests. `diagnosis` says what they mean."""

import asyncio
import contextlib
import dataclasses
import secrets
import sys
from collections.abc import Sequence

from p2p.addresses import Address, resolve, without_zone
from p2p.discovery.diagnosis import Diagnosis as Diagnosis
from p2p.discovery.diagnosis import InterfaceCheck, TableCheck, advise
from p2p.discovery.scan import Sighting, find_tables
from p2p.discovery.udp import Broadcaster
from p2p.environment import REAL, Environment
from p2p.transport.adapters import Interface, all_interfaces
from p2p.transport.interfaces import Network
from p2p.transport.listener import is_free

_ECHOES = 3


async def diagnose(interfaces: Sequence[str] = (), *, environment: Environment = REAL) -> Diagnosis:
    network, seconds = Network(interfaces, environment), environment.timings.doctor
    (listening, echoes), sightings = await asyncio.gather(
        _echoes(network, seconds), find_tables(interfaces, seconds, environment=environment)
    )
    own_ip, own = network.own_ip(), {each.ip for each in all_interfaces()}
    tables = await asyncio.gather(*(_check_table(network, seen, own, own_ip) for seen in sightings))
    checks = tuple(
        InterfaceCheck(
            each.name,
            without_zone(each.ip),
            each.broadcast,
            each.up,
            each.ip in echoes,
            each.is_vpn,
        )
        for each in _worth_showing(network.listed())
    )
    udp, tcp = environment.discovery_port, environment.table_port
    free = is_free(network, tcp)
    facts = Diagnosis(checks, udp, listening, tcp, free, tuple(tables))
    return advise(facts, own_ip, sys.platform, chosen=bool(interfaces))


def _worth_showing(interfaces: list[Interface]) -> list[Interface]:
    """Every IPv4 address, and one IPv6 address for a real interface that has nothing else."""
    shown = [each for each in interfaces if not each.is_ipv6]
    for each in sorted(interfaces, key=lambda each: (not each.up, each.subnet.is_link_local)):
        idle = each.subnet.is_link_local and (each.is_vpn or each.is_virtual)  # a Mac has several
        if not idle and all(other.name != each.name for other in shown):
            shown.append(each)
    return shown


async def _echoes(network: Network, seconds: float) -> tuple[bool, set[str]]:
    """Whether the shared port could be opened, and the addresses that heard themselves on it."""
    token = secrets.token_bytes(16)  # noise to any table that hears it
    heard: set[str] = set()
    failures: list[BaseException] = []

    async def hear(data: bytes, source: Address) -> None:
        if data == token:
            heard.add(source.ip)

    with contextlib.closing(Broadcaster(network, hear, failures.append)) as broadcaster:
        for _ in range(_ECHOES):
            await broadcaster.broadcast(token)
            await asyncio.sleep(seconds / _ECHOES)
        if failures:
            raise failures[0]
        return broadcaster.listening, heard


async def _check_table(network: Network, seen: Sighting, own: set[str], own_ip: str) -> TableCheck:
    address = await resolve(seen.address)
    here = address.is_loopback or address.ip in own
    if here:
        address = Address(own_ip, address.port)
    try:
        await network.dial(address, _HangUp)
    except OSError:
        apart = not any(each.is_beside(address.ip) for each in network.last_usable)
        return TableCheck(seen, reachable=False, here=here, apart=apart)
    return TableCheck(dataclasses.replace(seen, address=str(address)), reachable=True, here=here)


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
