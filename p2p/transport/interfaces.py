"""This machine's network interfaces, listed anew each time, since laptops move."""

import socket
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network

from engine import Text
from p2p.environment import REAL, Environment
from p2p.errors import BadAddress
from p2p.limits import DISCOVERY_PORT

ANY = "0.0.0.0"
EVERYONE = "255.255.255.255"
_FAR_AWAY = "192.0.2.1"  # reserved for examples; asking the way there shows the default route


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of one interface."""

    name: str
    ip: str
    subnet: IPv4Network
    up: bool

    @property
    def is_loopback(self) -> bool:
        return self.subnet.is_loopback

    @property
    def broadcast(self) -> str | None:
        """From the netmask, since the system's own figure is often unset."""
        return str(self.subnet.broadcast_address) if self.subnet.prefixlen < 31 else None

    @property
    def targets(self) -> list[str]:
        """Where to send to reach everyone on this interface, and on no other."""
        own = [self.broadcast] if self.broadcast else []
        return own if self.is_loopback else [*own, EVERYONE]


class Network:
    """The interfaces that the player allows, by name or address. None chosen means all."""

    def __init__(self, chosen: Sequence[str] = (), environment: Environment = REAL) -> None:
        self.environment = environment
        self.chosen = tuple(chosen)
        self._usable: list[Interface] = []
        if self.chosen:
            self._check_chosen()
            self.usable()

    def listed(self) -> list[Interface]:
        return [
            interface
            for interface in _all_interfaces()
            if not self.chosen or interface.name in self.chosen or interface.ip in self.chosen
        ]

    def usable(self) -> list[Interface]:
        self._usable = [interface for interface in self.listed() if interface.up]
        return self._usable

    def listening_ips(self) -> list[str]:
        if not self.chosen:
            return [ANY]
        return list(dict.fromkeys(interface.ip for interface in self.usable()))

    def allows(self, ip: str) -> bool:
        return not self.chosen or self.source_for(ip) is not None

    def source_for(self, ip: str) -> str | None:
        """Our address towards `ip`, among the interfaces as last listed, if it lies that way."""
        other = IPv4Address(ip)
        near = [interface.ip for interface in self._usable if other in interface.subnet]
        if len(near) == 1:
            return near[0]
        routed = _routed_from(ip)
        if any(interface.ip == routed for interface in self._usable):
            return routed
        return near[0] if near else None

    def own_ip(self) -> str:
        """The address most likely to be of use to others in the room."""
        default = None if self.chosen else _routed_from(_FAR_AWAY)

        def unlikely(interface: Interface) -> tuple[bool, ...]:
            return (
                interface.is_loopback,
                interface.broadcast is None,
                interface.subnet.is_link_local,
                interface.ip != default,
            )

        best = min(self.usable(), key=unlikely, default=None)
        return best.ip if best else "127.0.0.1"

    def _check_chosen(self) -> None:
        import psutil

        names = sorted(psutil.net_if_addrs())
        known = {*names, *(interface.ip for interface in _all_interfaces())}
        for choice in self.chosen:
            if choice not in known:
                raise BadAddress(
                    Text(
                        "This machine has no interface {name}. It has: {names}.",
                        name=choice,
                        names=", ".join(names),
                    )
                )


def _all_interfaces() -> list[Interface]:
    import psutil  # slow to import, and not needed for practice or to read a record

    try:
        down = {name for name, stats in psutil.net_if_stats().items() if not stats.isup}
    except OSError:  # some virtual interfaces refuse the question
        down = set()
    return [
        Interface(
            name,
            entry.address,
            IPv4Network((entry.address, entry.netmask or 32), strict=False),
            name not in down,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET
    ]


def _routed_from(ip: str) -> str | None:
    """Ask the routing table. Connecting a datagram socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((ip, DISCOVERY_PORT))
            return str(probe.getsockname()[0])
    except OSError:
        return None
