"""IP addresses with ports, and how a player writes them.

A link-local IPv6 address means nothing without an interface, so it carries that interface's number
as its zone: `fe80::1%2`. The zone holds on this machine alone.
"""

import asyncio
import ipaddress
import re
import socket
from typing import Any, NamedTuple, Self

from engine import Text
from p2p.errors import BadAddress, NetworkError
from p2p.limits import TABLE_PORT

_MAX_CHARACTERS = 300
# Wider than what is valid, so that a mistyped address is explained and not expected as a table.
_LOOKS_LIKE_ADDRESS = re.compile(
    r"""(\d+(\.\d*){2,} | localhost
         | [\w.-]+\.(local|lan|home|home\.arpa|internal|localdomain|fritz\.box)\.?) (:.*)?
      | [a-z][\w.-]*:\d+
      | [a-z]+://.*
      | \[?([0-9a-f:]*::[0-9a-f:.]* | ([0-9a-f]{1,4}:){7}[0-9a-f:]+) ([%\]].*)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_IPV6 = r"(?P<host>[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*)(%(?P<zone>[\w.-]{1,32}))?"
_PORT = r"(:(?P<port>\d{1,5}))?"
_FORMS = (rf"(?P<host>[\w-]{{1,63}}(\.[\w-]{{1,63}})*)\.?{_PORT}", rf"\[{_IPV6}\]{_PORT}", _IPV6)


class Address(NamedTuple):
    ip: str
    port: int

    @classmethod
    def of(cls, socket_address: tuple[Any, ...]) -> Self:
        """From what a socket reports, which for IPv6 ends with the zone."""
        ip, port, *ipv6 = socket_address
        return cls(f"{without_zone(ip)}%{ipv6[-1]}" if ipv6 and ipv6[-1] else ip, port)

    def __str__(self) -> str:
        return f"[{self.ip}]:{self.port}" if self.is_ipv6 else f"{self.ip}:{self.port}"

    @property
    def is_ipv6(self) -> bool:
        return ":" in self.ip

    @property
    def is_loopback(self) -> bool:
        return self.ip.startswith("127.") or self.ip == "::1"

    @property
    def is_dialable(self) -> bool:
        try:
            ip = ipaddress.ip_address(self.ip)
        except ValueError:
            return False
        return 0 < self.port < 65536 and (
            ip.is_loopback or not (ip.is_multicast or ip.is_unspecified or ip.is_reserved)
        )


def without_zone(ip: str) -> str:
    return ip.partition("%")[0]


def socket_address(ip: str, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
    """What a socket binds to. A zone counts only in the last place."""
    bare, _, zone = ip.partition("%")
    return (bare, port, 0, int(zone)) if zone else (bare, port)


def family(ip: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in ip else socket.AF_INET


def is_address(text: str) -> bool:
    """Is this meant as an address, rather than as a table's name?"""
    text = text.strip()
    return len(text) <= _MAX_CHARACTERS and _LOOKS_LIKE_ADDRESS.fullmatch(text) is not None


async def resolve(text: str) -> Address:
    """Read `HOST`, `HOST:PORT`, `IPV6` or `[IPV6]:PORT`, looking the host up if it is a name."""
    typed = text.strip()[: _MAX_CHARACTERS + 1]
    matches = (re.fullmatch(form, typed, re.IGNORECASE | re.ASCII) for form in _FORMS)
    if len(typed) <= _MAX_CHARACTERS and (match := next(filter(None, matches), None)):
        parts = match.groupdict()
        ip, port = parts["host"], int(parts.get("port") or TABLE_PORT)
        if zone := parts.get("zone"):
            ip = f"{ip}%{_zone_number(zone)}"
        elif ":" not in ip and not ip.replace(".", "").isdigit():
            ip = await _look_up(ip)
        if (address := Address(ip, port)).is_dialable:
            return address
    raise BadAddress(
        Text(
            "{address} is not an address. Write it like 192.168.1.20, 192.168.1.20:{port} or "
            "[fe80::1]:{port}; the host's lobby shows it.",
            address=typed,
            port=TABLE_PORT,
        )
    )


def _zone_number(zone: str) -> int:
    for number, name in socket.if_nameindex():
        if zone in (name, str(number)):
            return number
    raise BadAddress(
        Text("This machine has no interface {name}. Leave %{name} out of the address.", name=zone)
    )


async def _look_up(host: str) -> str:
    """IPv4 if the host has it, since every release listens there."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except OSError as error:
        raise NetworkError(
            Text(
                "No machine is called {host}. Use the address that the host's lobby shows.",
                host=host,
            ),
            "unknown_host",
        ) from error
    return min((Address.of(entry[4]) for entry in found), key=lambda each: each.is_ipv6).ip
