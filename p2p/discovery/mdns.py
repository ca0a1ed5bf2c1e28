"""Beacons as DNS-SD services over mDNS, which gets through where a broadcast does not.

Each interface has a responder of its own for each IP version, so that a link is told only the
addresses that hold on it. A table counts as heard when a response comes, and never from the cache,
which would go on listing a table for minutes after its machine has gone.

zeroconf is slow to import, so this module is imported only when it is about to be used.
"""

import asyncio
import contextlib
import re
from collections.abc import Callable, Iterator
from typing import Any

import zeroconf
from zeroconf import DNSOutgoing, DNSQuestion, DNSText  # type: ignore[attr-defined]
from zeroconf.asyncio import AsyncZeroconf

from p2p import limits
from p2p.addresses import Address, without_zone
from p2p.rate_limit import TokenBucket
from p2p.transport.adapters import Interface, all_interfaces
from p2p.transport.interfaces import Network
from p2p.transport.messages import Beacon
from protocol import Malformed, decode, encode

SERVICE = "_talong._tcp.local."
_INSTANCE = re.compile(rf"[0-9a-f]{{16}}\.{re.escape(SERVICE)}")
_PIECE_BYTES = 250  # a string in a TXT record has at most 255, with its key
_TTL_SECONDS = 120
_FIRST_PAUSES = (0.2, 0.3, 0.5)
_LONGEST_PAUSE_ROUNDS = 16
_ANNOUNCEMENTS = 3  # Wi-Fi loses multicasts, and a seeker may have slowed down
_SHORTEST_PAUSE = 0.4
_PORT = 5353
_POINTER, _INTERNET, _ANSWER_AT_ONCE = 12, 1, 0x8000  # PTR, IN and the QU bit of RFC 6762

Found = Callable[[Beacon, Address], None]
_Source = tuple[str, tuple[Interface, ...]]


async def announce(
    network: Network, describe: Callable[[], Beacon | None], asked: asyncio.Event
) -> None:
    """Keep the beacon that `describe` gives on offer, until cancelled.

    It is also sent when `asked` by broadcast, for a firewall here may stop an mDNS query while the
    asker's stops all else.
    """
    again = False
    async with contextlib.aclosing(_Responders(network)) as responders:
        while True:
            for responder in await responders.refresh():
                responder.offer(describe(), again=again)
            await asyncio.sleep(_SHORTEST_PAUSE)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(limits.BEACON_SECONDS - _SHORTEST_PAUSE):
                    await asked.wait()
            again = asked.is_set()
            asked.clear()


async def seek(network: Network, found: Found) -> None:
    """Ask for tables until cancelled, and hand `found` each one with each of its addresses."""
    pauses = iter(_FIRST_PAUSES)
    async with contextlib.aclosing(_Responders(network, found)) as responders:
        while True:
            for responder in await responders.refresh():
                if next(responder.rounds):
                    responder.ask()
            await asyncio.sleep(next(pauses, limits.BEACON_SECONDS))


def rounds_to_ask() -> Iterator[bool]:
    """For each round since a table was last heard, whether to ask: ever more seldom (RFC 6762).

    A new table announces itself, so it is not found any later for this.
    """
    yield from [True] * (len(_FIRST_PAUSES) + 2)
    pause = 1
    while True:
        pause = min(2 * pause, _LONGEST_PAUSE_ROUNDS)
        yield from [False] * (pause - 1)
        yield True


def to_service(beacon: Beacon, ips: list[str]) -> zeroconf.ServiceInfo:
    data, name = encode(beacon), beacon.key[:8].hex()
    pieces = (data[start : start + _PIECE_BYTES] for start in range(0, len(data), _PIECE_BYTES))
    return zeroconf.ServiceInfo(
        SERVICE,
        f"{name}.{SERVICE}",
        beacon.port,
        properties={f"b{number}": piece for number, piece in enumerate(pieces)},
        server=f"talong-{name}.local.",
        parsed_addresses=[without_zone(ip) for ip in ips],
        host_ttl=_TTL_SECONDS,
        other_ttl=_TTL_SECONDS,
    )


def from_service(
    service: zeroconf.ServiceInfo, own: tuple[Interface, ...]
) -> list[tuple[Beacon, Address]]:
    """Addresses that are not beside one of our `own` are left out: a record can name any."""
    data = b"".join(service.properties.get(b"b%d" % number) or b"" for number in range(10))
    if len(data) > limits.MAX_DATAGRAM_BYTES:
        return []
    try:
        beacon = decode(data, Beacon)
    except Malformed:
        return []
    addresses = [
        Address(ip, beacon.port)
        for ip in service.parsed_scoped_addresses()
        if any(each.is_beside(ip) and ("%" in ip) == ("%" in each.ip) for each in own)
    ]
    return [(beacon, at) for at in addresses[: limits.MAX_MDNS_ADDRESSES] if at.is_dialable]


class _Responder(zeroconf.Zeroconf):
    """Sends from `source` alone. `own` are all our addresses on that interface."""

    def __init__(self, source: str, own: tuple[Interface, ...]) -> None:
        # The library takes the first interface with an address, and a VLAN shares its parent's.
        shared = (
            ":" in source and sum(without_zone(each.ip) == source for each in all_interfaces()) > 1
        )
        super().__init__([max(each.index for each in own) if shared else source])
        self.own = own
        self.rounds = rounds_to_ask()
        self._offered: Beacon | None = None
        self._announced = 0
        self._answers = TokenBucket(limits.MDNS_ANSWERS_PER_SECOND, 1)

    def async_send(
        self,
        out: DNSOutgoing,
        addr: str | None = None,
        port: int = _PORT,
        *_: Any,
        **__: Any,
    ) -> None:
        """Answers meant for one asker go to the whole link.

        A unicast might leave by an interface that was not chosen, is stopped by a firewall that
        lets mDNS in, and reaches only one of the programs that share the port.
        """
        if addr is None or (port == _PORT and self._answers.take()):
            super().async_send(out)

    def ask(self) -> None:
        query = DNSOutgoing(0)
        query.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET | _ANSWER_AT_ONCE))
        self.async_send(query)

    def offer(self, beacon: Beacon | None, *, again: bool = False) -> None:
        """The name comes from a fresh key, so there is no need to probe for a clash first."""
        if beacon != self._offered:
            self._offered, self._announced = beacon, 0
        if self._announced >= _ANNOUNCEMENTS and not again:
            return
        self._announced += 1
        if beacon:
            service = to_service(beacon, [each.ip for each in self.own])
            self.registry.async_update(service)
            self.async_send(self.generate_service_broadcast(service, None))
        elif goodbye := self.generate_unregister_all_services():
            self.async_send(goodbye)


class _Hearer(zeroconf.RecordUpdateListener):
    """Notes the tables in a response, and reads them once the cache has the whole response."""

    def __init__(self, responder: _Responder, found: Found) -> None:
        super().__init__()
        self._responder = responder
        self._found = found
        self._names: list[str] = []

    def async_update_records(
        self, zc: zeroconf.Zeroconf, now: float, records: list[zeroconf.RecordUpdate]
    ) -> None:
        self._names = [
            record.name
            for record in (update.new for update in records)
            if isinstance(record, DNSText)
            and not record.is_expired(now)
            and _INSTANCE.fullmatch(record.name)
        ]

    def async_update_records_complete(self) -> None:
        for name in self._names[: limits.MAX_MDNS_TABLES]:
            service = zeroconf.ServiceInfo(SERVICE, name)
            service.load_from_cache(self._responder)
            for beacon, address in from_service(service, self._responder.own):
                self._responder.rounds = rounds_to_ask()
                self._found(beacon, address)


class _Responders:
    """One responder for each of `_sources`, as the interfaces come and go."""

    def __init__(self, network: Network, found: Found | None = None) -> None:
        self._network = network
        self._found = found
        self._open: dict[_Source, _Responder] = {}

    async def refresh(self) -> list[_Responder]:
        wanted = _sources(self._network)
        await self._close(self._open.keys() - wanted)
        for source in wanted - self._open.keys():
            # Another program may keep the port to itself, or the interface may just have gone.
            with contextlib.suppress(OSError, RuntimeError, zeroconf.Error):
                self._open[source] = responder = _Responder(*source)
                if self._found:
                    responder.async_add_listener(_Hearer(responder, self._found), None)
                await responder.async_wait_for_start()
        return list(self._open.values())

    async def aclose(self) -> None:
        await self._close(set(self._open))

    async def _close(self, sources: set[_Source]) -> None:
        closing = [self._open.pop(source) for source in sources]
        for responder in closing:
            responder.offer(None)
        await asyncio.gather(*(AsyncZeroconf(zc=each).async_close() for each in closing))


def _sources(network: Network) -> set[_Source]:
    """On each link, an IPv4 and an IPv6 address to send from, as far as it has them."""
    sources: set[_Source] = set()
    for own in network.links():
        ipv4 = [each.ip for each in own if not each.is_ipv6]
        # Only a sender that is link-local tells the receiver on which link it was heard.
        ipv6 = sorted((each.ip for each in own if each.is_ipv6), key=lambda ip: "%" not in ip)
        sources |= {(without_zone(ip), own) for ip in ipv4[:1] + ipv6[:1]}
    return sources
