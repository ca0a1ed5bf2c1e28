"""The interfaces that a player allows: where to listen and dial, and what address to hand out.

They are listed anew each time, since laptops move.
"""

import asyncio
import errno
import socket
from collections.abc import Callable, Sequence
from ipaddress import ip_address
from typing import TypeVar

from engine import Text
from p2p import limits
from p2p.addresses import Address, family, socket_address, without_zone
from p2p.environment import REAL, Environment
from p2p.errors import BadAddress
from p2p.transport.adapters import Interface, all_interfaces, interface_names

ANY = "0.0.0.0"
ANY_IPV6 = "::"
_FAR_AWAY = "192.0.2.1"  # reserved for examples; asking the way there shows the default route

P = TypeVar("P", bound=asyncio.Protocol)


class Network:
    """The interfaces that the player allows, by name or address. None chosen means all.

    `last_usable` is what `usable` last returned, for those who ask too often to list them anew.
    """

    def __init__(self, chosen: Sequence[str] = (), environment: Environment = REAL) -> None:
        self.environment = environment
        self.chosen = tuple(chosen)
        self.last_usable: list[Interface] = []
        if self.chosen:
            self._check_chosen()
            self.usable()

    def listed(self) -> list[Interface]:
        return [
            interface
            for interface in all_interfaces()
            if not self.chosen or not _called(interface).isdisjoint(self.chosen)
        ]

    def usable(self) -> list[Interface]:
        """Those that are up, the one most likely to lead to the others in the room first."""
        default = None if self.chosen else _routed_from(_FAR_AWAY)

        def unlikely(interface: Interface) -> tuple[bool, ...]:
            return (
                interface.is_loopback,
                interface.is_vpn,
                interface.is_virtual and interface.ip != default,
                interface.is_ipv6,
                interface.broadcast is None,
                interface.subnet.is_link_local,
                interface.ip != default,
            )

        self.last_usable = sorted((each for each in self.listed() if each.up), key=unlikely)
        return self.last_usable

    def own_ip(self) -> str:
        """The address to hand to others, as things stand at this moment."""
        return next((without_zone(interface.ip) for interface in self.usable()), "127.0.0.1")

    def rank(self, ip: str) -> int:
        """Lower for an address on a likelier interface, among those last listed."""
        places = (place for place, each in enumerate(self.last_usable) if each.is_beside(ip))
        return next(places, len(self.last_usable))

    def links(self) -> list[tuple[Interface, ...]]:
        """Our addresses, as last listed, on each of the likeliest interfaces to other machines."""
        by_name: dict[str, list[Interface]] = {}
        for each in self.last_usable:
            if not each.is_loopback and (self.chosen or not each.is_vpn):
                by_name.setdefault(each.name, []).append(each)
        return [tuple(own) for own in by_name.values()][: limits.MAX_MDNS_INTERFACES]

    def listening_ips(self) -> list[str]:
        if not self.chosen:
            return [ANY, ANY_IPV6] if _has_ipv6() else [ANY]
        return list(dict.fromkeys(interface.ip for interface in self.usable()))

    def allows(self, ip: str) -> bool:
        return not self.chosen or self.source_for(ip) is not None

    def source_for(self, ip: str) -> str | None:
        """Our address towards `ip`, among the interfaces as last listed, if it lies that way."""
        near = [interface.ip for interface in self.last_usable if interface.is_beside(ip)]
        if len(near) == 1:
            return near[0]
        routed = _routed_from(ip)
        if any(interface.ip == routed for interface in self.last_usable):
            return routed
        return near[0] if near else None

    async def dial(self, address: Address, protocol: Callable[[], P]) -> P:
        """Open a TCP connection. Raises OSError, of which TimeoutError is one."""
        errors = []
        for ip in self._with_zones(address):
            source = self.source_for(ip) if self.chosen else None
            if source or not self.chosen:
                try:
                    async with asyncio.timeout(limits.CONNECT_SECONDS):
                        _, connected = await asyncio.get_running_loop().create_connection(
                            protocol, ip, address.port, local_addr=(source, 0) if source else None
                        )
                except OSError as error:
                    errors.append(error)
                else:
                    return connected
        raise errors[0] if errors else OSError(errno.ENETUNREACH, "no interface leads there")

    def _with_zones(self, address: Address) -> list[str]:
        """A link-local address comes from another screen with no zone, and may be on any link."""
        ip = address.ip
        if not address.is_ipv6 or "%" in ip or not ip_address(ip).is_link_local:
            return [ip]
        return [f"{ip}%{each.index}" for each in self.usable() if each.is_beside(ip)]

    def _check_chosen(self) -> None:
        names = interface_names()
        known = set(names).union(*map(_called, all_interfaces()))
        for choice in self.chosen:
            if choice not in known:
                raise BadAddress(
                    Text(
                        "This machine has no interface {name}. It has: {names}.",
                        name=choice,
                        names=", ".join(names),
                    )
                )


def _called(interface: Interface) -> set[str]:
    """What a player may write to choose it."""
    name, bare = interface.name, without_zone(interface.ip)
    return {name, interface.ip, bare, f"{bare}%{name}"}


def _has_ipv6() -> bool:
    try:
        socket.socket(socket.AF_INET6).close()
    except OSError:
        return False
    return True


def _routed_from(ip: str) -> str | None:
    """Ask the routing table. Connecting a datagram socket sends nothing."""
    try:
        with socket.socket(family(ip), socket.SOCK_DGRAM) as probe:
            probe.connect(socket_address(ip, limits.DISCOVERY_PORT))
            return Address.of(probe.getsockname()).ip
    except OSError:
        return None
