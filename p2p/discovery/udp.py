"""Datagram sockets for discovery: one on the shared port, and one for each interface.

All sending is from the per-interface sockets. An unbound broadcast fails where there is no default
route and leaves by the VPN where there is one; and an answer must come back to a port of our own,
because only one of the processes that share a port would get it.
"""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Callable
from typing import Any

from p2p import limits
from p2p.addresses import Address
from p2p.transport.interfaces import ANY, Network

Hear = Callable[[bytes, Address], None]


class Broadcaster:
    """Hands every datagram to `hear`. No failure of one socket troubles the others."""

    def __init__(self, network: Network, hear: Hear) -> None:
        self._network = network
        self._port = network.environment.discovery_port
        self._hear = hear
        self._sockets: dict[str, _Socket] = {}

    @property
    def listening(self) -> bool:
        """False if another program keeps the shared port to itself."""
        return ANY in self._sockets

    async def refresh(self) -> dict[str, list[str]]:
        """Follow the interfaces, reopen any socket that has failed, and return their targets."""
        targets = {ANY: list[str]()} | {each.ip: each.targets for each in self._network.usable()}
        for ip, udp in list(self._sockets.items()):
            if ip not in targets or udp.failed:
                self._sockets.pop(ip).transport.abort()
        for ip in targets:
            if ip not in self._sockets:
                with contextlib.suppress(OSError):
                    self._sockets[ip] = await self._open(ip)
        return targets

    async def broadcast(self, data: bytes) -> None:
        targets = await self.refresh()
        for ip, udp in self._sockets.items():
            for target in targets[ip]:
                udp.send(data, Address(target, self._port))

    def answer(self, data: bytes, to: Address) -> None:
        udp = self._sockets.get(self._network.source_for(to.ip) or "")
        if udp and to.port != self._port:
            udp.send(data, to)

    def close(self) -> None:
        while self._sockets:
            self._sockets.popitem()[1].transport.abort()

    async def _open(self, ip: str) -> "_Socket":
        with contextlib.ExitStack() as undo:
            udp = undo.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            if ip == ANY:
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                if sys.platform != "win32":
                    udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            udp.bind((ip, self._port if ip == ANY else 0))
            undo.pop_all()
        opened, loop = _Socket(self._hear), asyncio.get_running_loop()
        opened.transport, _ = await loop.create_datagram_endpoint(lambda: opened, sock=udp)
        return opened


class _Socket(asyncio.DatagramProtocol):
    transport: Any  # the stubs leave flow control out of `DatagramTransport`

    def __init__(self, hear: Hear) -> None:
        self.failed = False
        self._hear = hear

    def datagram_received(self, data: bytes, addr: tuple[str, int]) -> None:
        if len(data) <= limits.MAX_DATAGRAM_BYTES:
            self._hear(data, Address(*addr))

    def error_received(self, exc: Exception) -> None:
        self.failed = True  # on Windows an error silently ends the reading

    def send(self, data: bytes, to: Address) -> None:
        """A socket that is backed up loses the datagram, so that no queue grows."""
        if self.transport.get_write_buffer_size() < limits.MAX_DATAGRAM_BYTES:
            failed = self.failed
            self.transport.sendto(data, to)
            self.failed = failed  # a target that cannot be reached is no fault of the socket
