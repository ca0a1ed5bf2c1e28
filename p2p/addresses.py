"""IPv4 addresses with ports, and how a player writes them."""

import asyncio
import ipaddress
import re
import socket
from typing import NamedTuple

from engine import Text
from p2p.errors import BadAddress, NetworkError
from p2p.limits import TABLE_PORT

# Wider than what is valid, so that a mistyped address is explained and not expected as a table.
_LOOKS_LIKE_ADDRESS = re.compile(
    r"""(\d+(\.\d*){2,} | localhost | [\w.-]+\.(local|lan)) (:.*)?
      | [a-z][\w.-]*:\d+
      | \[?[0-9a-f:]*::[0-9a-f:]*(\].*)?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_HOST_AND_PORT = re.compile(r"([\w-]{1,63}(?:\.[\w-]{1,63})*)(?::(\d{1,5}))?", re.ASCII)


class Address(NamedTuple):
    ip: str
    port: int

    def __str__(self) -> str:
        return f"{self.ip}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        return self.ip.startswith("127.")

    @property
    def is_dialable(self) -> bool:
        try:
            ip = ipaddress.IPv4Address(self.ip)
        except ValueError:
            return False
        return 0 < self.port < 65536 and not (
            ip.is_multicast or ip.is_unspecified or ip.is_reserved
        )


def is_address(text: str) -> bool:
    """Is this meant as an address, rather than as a table's name?"""
    return _LOOKS_LIKE_ADDRESS.fullmatch(text.strip()) is not None


async def resolve(text: str) -> Address:
    """Read `HOST` or `HOST:PORT`, looking the host up if it is a name."""
    if match := _HOST_AND_PORT.fullmatch(text.strip()):
        host, port = match[1], int(match[2] or TABLE_PORT)
        numeric = host.replace(".", "").isdigit()
        address = Address(host if numeric else await _look_up(host), port)
        if address.is_dialable:
            return address
    raise BadAddress(
        Text(
            "{address} is not an address. Write an IPv4 address, like 192.168.1.20 or "
            "192.168.1.20:{port}; the host's lobby shows it.",
            address=text,
            port=TABLE_PORT,
        )
    )


async def _look_up(host: str) -> str:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, family=socket.AF_INET)
    except OSError as error:
        raise NetworkError(
            Text(
                "No machine is called {host}. Use the address that the host's lobby shows.",
                host=host,
            ),
            "unknown_host",
        ) from error
    return str(found[0][4][0])
