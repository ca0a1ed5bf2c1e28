"""Why this machine finds no table: a few harmless tests, and what their results most likely mean.

The tests gather facts; `advise` is a pure function of those facts and the operating system.
"""

import asyncio
import contextlib
import dataclasses
import re
import secrets
import socket
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine import Text
from p2p import limits
from p2p.addresses import Address, resolve
from p2p.discovery.scan import Sighting, find_tables
from p2p.discovery.udp import Broadcaster
from p2p.environment import REAL, Environment
from p2p.transport.interfaces import Network
from protocol import VERSION

_LISTEN_SECONDS = 1.0
_VPN = re.compile(r"u?tun|tap|wg|ppp|ipsec|zt|tailscale|nordlynx|.*(vpn|wireguard)", re.IGNORECASE)


@dataclass(frozen=True)
class InterfaceCheck:
    """`echo` is whether a broadcast from this interface came back to this machine."""

    name: str
    address: str
    broadcast: str | None
    up: bool
    echo: bool


@dataclass(frozen=True)
class TableCheck:
    sighting: Sighting
    reachable: bool


@dataclass(frozen=True)
class Diagnosis:
    """The last `advice` leads up to `join`, the command to use in place of discovery."""

    interfaces: tuple[InterfaceCheck, ...]
    discovery_port: int
    discovery_open: bool
    table_port: int
    table_port_free: bool
    tables: tuple[TableCheck, ...]
    findings: tuple[Text, ...] = ()
    advice: tuple[Text, ...] = ()
    join: str = ""


async def diagnose(interfaces: Sequence[str] = (), *, environment: Environment = REAL) -> Diagnosis:
    network = Network(interfaces, environment)
    (listening, echoes), sightings = await asyncio.gather(
        _echoes(network), find_tables(interfaces, _LISTEN_SECONDS, environment=environment)
    )
    tables = await asyncio.gather(*(_check_table(network, sighting) for sighting in sightings))
    checks = tuple(
        InterfaceCheck(each.name, each.ip, each.broadcast, each.up, each.ip in echoes)
        for each in network.listed()
    )
    udp, tcp = environment.discovery_port, environment.table_port
    facts = Diagnosis(checks, udp, listening, tcp, _is_free(network, tcp), tuple(tables))
    return advise(facts, network.own_ip(), sys.platform)


async def _echoes(network: Network) -> tuple[bool, set[str]]:
    """Whether the shared port could be opened, and the addresses that heard themselves on it."""
    token = secrets.token_bytes(16)  # noise to any table that hears it
    heard: set[str] = set()
    failures: list[BaseException] = []

    async def hear(data: bytes, source: Address) -> None:
        if data == token:
            heard.add(source.ip)

    with contextlib.closing(Broadcaster(network, hear, failures.append)) as broadcaster:
        for _ in range(2):
            await broadcaster.broadcast(token)
            await asyncio.sleep(_LISTEN_SECONDS / 2)
        if failures:
            raise failures[0]
        return broadcaster.listening, heard


async def _check_table(network: Network, sighting: Sighting) -> TableCheck:
    address = await resolve(sighting.address)
    source = network.source_for(address.ip) if network.chosen else None
    try:
        async with asyncio.timeout(limits.CONNECT_SECONDS):
            transport, _ = await asyncio.get_running_loop().create_connection(
                asyncio.Protocol, *address, local_addr=(source, 0) if source else None
            )
    except OSError:
        return TableCheck(sighting, reachable=False)
    transport.close()
    return TableCheck(sighting, reachable=True)


def _is_free(network: Network, port: int) -> bool:
    try:
        for ip in network.listening_ips():
            socket.create_server((ip, port)).close()
    except OSError:
        return False
    return True


def advise(facts: Diagnosis, own_ip: str, platform: str) -> Diagnosis:
    lan = [each for each in facts.interfaces if each.up and not each.address.startswith("127.")]
    findings = [*_about_this_machine(facts, lan), *_about_tables(facts.tables)]
    blocked = any(not table.reachable for table in facts.tables)
    advice = []
    if not lan:
        advice.append(Text("To play with other machines, connect to their Wi-Fi or cable network."))
    elif blocked or not facts.tables:
        advice += _remedies(lan, platform)

    open_tables = [table for table in facts.tables if not table.sighting.started]
    if best := max(open_tables, key=lambda table: table.reachable, default=None):
        advice.append(Text("To join {table} by its address:", table=best.sighting.table))
        address = best.sighting.address
    else:
        advice.append(
            Text(
                "Joining by address needs no broadcast, and the host's lobby shows the address. "
                "If you host on this machine, the others type:"
            )
        )
        address = own_ip
    return dataclasses.replace(
        facts, findings=tuple(findings), advice=tuple(advice), join=f"talong join {address}"
    )


def _about_this_machine(facts: Diagnosis, lan: list[InterfaceCheck]) -> Iterator[Text]:
    if not lan:
        yield Text("No network is in use, so only tables on this machine can be found.")
    if not facts.discovery_open:
        yield Text(
            "Another program holds UDP port {port}, so others cannot ask for a table here. "
            "Close that program.",
            port=facts.discovery_port,
        )
    if not facts.table_port_free:
        yield Text(
            "TCP port {port} is in use, perhaps by a table. A new table here takes another port, "
            "which then belongs in its address.",
            port=facts.table_port,
        )
    for each in lan:
        if _VPN.match(each.name):
            yield Text("{name} looks like a VPN, which may hide the local network.", name=each.name)
        elif facts.discovery_open and not each.echo:
            yield Text(
                "A broadcast on {name} did not come back, so this machine is blocking it.",
                name=each.name,
            )
        if each.address.startswith("169.254."):
            yield Text("{name} has had no address from a router. Reconnect it.", name=each.name)


def _about_tables(tables: Sequence[TableCheck]) -> Iterator[Text]:
    if not tables:
        yield Text("No table answered.")
    for table in tables:
        name, version = table.sighting.table, table.sighting.version
        if not table.reachable:
            yield Text(
                "{table} is heard but cannot be connected to: a firewall is in the way, "
                "most likely the host's.",
                table=name,
            )
        elif version > VERSION:
            yield Text("{table} runs a newer Talong. Upgrade yours.", table=name)
        else:
            yield Text("{table} answers and can be reached.", table=name)


def _remedies(lan: list[InterfaceCheck], platform: str) -> Iterator[Text]:
    yield Text("Check that someone has run `talong host`, on the same network as this machine.")
    if any(_VPN.match(each.name) for each in lan):
        yield Text("Turn the VPN off, or let it allow the local network.")
    if platform == "darwin":
        yield Text(
            "Allow your terminal under System Settings > Privacy & Security > Local Network, "
            "and let Python accept incoming connections under Network > Firewall."
        )
    elif platform == "win32":
        yield Text(
            "Make this network Private under Settings > Network & internet, and allow Python "
            "under Windows Security > Firewall > Allow an app through firewall."
        )
    else:
        yield Text(
            "Open the ports in the firewall, here and at the host. With ufw: "
            "`sudo ufw allow {udp}/udp` and `sudo ufw allow {first}:{last}/tcp`.",
            udp=limits.DISCOVERY_PORT,
            first=limits.TABLE_PORT,
            last=limits.SPARE_PORTS[-1],
        )
    yield Text(
        "Guest and hotel Wi-Fi often keep their users apart. "
        "Use the main network, or let one phone be a hotspot for all."
    )
