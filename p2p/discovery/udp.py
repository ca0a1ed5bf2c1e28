"""Datagram sockets for discovery: one on the shared port, and one for each interface.

All sending is from the per-interface sockets. An unbound broadcast fails where there is no default
route and leaves by the VPN where there is one; and an answer must come back to a port of our own,
because only one of the processes that share a port would get it.
"""

import asyncio
import contextlib
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import cast

from asyncio_dgram.aio import DatagramServer, TransportClosed, from_socket

from p2p import limits
from p2p.addresses import Address
from p2p.task_set import OnFailure, TaskSet
from p2p.transport.interfaces import ANY, Network

Hear = Callable[[bytes, Address], Awaitable[None]]

_SEND_SECONDS = 0.1


class Broadcaster:
    """Hands every datagram to `hear`. No failure of one socket troubles the others."""

    def __init__(self, network: Network, hear: Hear, on_failure: OnFailure) -> None:
        self._network = network
        self._port = network.environment.discovery_port
        self._hear = hear
        self._tasks = TaskSet(on_failure)
        self._streams: dict[str, DatagramServer] = {}
        self._targets: dict[str, list[str]] = {}

    @property
    def listening(self) -> bool:
        """False if another program keeps the shared port to itself."""
        return ANY in self._streams

    async def refresh(self) -> None:
        """Follow the interfaces as they are now, and reopen any socket that has failed."""
        usable = self._network.usable()
        self._targets = {each.ip: each.targets for each in usable if not each.is_ipv6}
        wanted = [ANY, *self._targets]
        for ip, stream in list(self._streams.items()):
            # On Windows a receive error silently ends the reading.
            if ip not in wanted or _take_errors(stream):
                self._drop(ip, stream)
        for ip in wanted:
            if ip not in self._streams:
                with contextlib.suppress(OSError):
                    self._streams[ip] = stream = await _open(ip, self._port if ip == ANY else 0)
                    self._tasks.start(self._drain(ip, stream))

    async def broadcast(self, data: bytes) -> None:
        await self.refresh()
        for ip, targets in self._targets.items():
            for target in targets:
                await self._send(ip, data, Address(target, self._port))

    async def answer(self, data: bytes, to: Address) -> None:
        if to.port != self._port and (ip := self._network.source_for(to.ip)):
            await self._send(ip, data, to)

    def close(self) -> None:
        self._tasks.cancel()
        while self._streams:
            self._streams.popitem()[1].close()

    async def _send(self, ip: str, data: bytes, to: Address) -> None:
        if stream := self._streams.get(ip):
            try:
                async with asyncio.timeout(_SEND_SECONDS):
                    await stream.send(data, to)
            except (OSError, TransportClosed):
                self._drop(ip, stream)
            # A failed send would otherwise be raised by the next, and cost that one its packet.
            _take_errors(stream)

    async def _drain(self, ip: str, stream: DatagramServer) -> None:
        """The library's queue has no bound, so it is emptied as fast as it fills."""
        while True:
            try:
                data, source = await stream.recv()
            except (OSError, TransportClosed):
                self._drop(ip, stream)
                return
            if len(data) <= limits.MAX_DATAGRAM_BYTES:
                await self._hear(data, Address(*cast(tuple[str, int], source)))

    def _drop(self, ip: str, stream: DatagramServer) -> None:
        stream.close()
        if self._streams.get(ip) is stream:
            del self._streams[ip]


async def _open(ip: str, port: int) -> DatagramServer:
    with contextlib.ExitStack() as undo:
        udp = undo.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
        if ip == ANY:
            udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            if sys.platform != "win32":
                udp.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        udp.bind((ip, port))
        stream = await from_socket(udp)
        undo.pop_all()
    assert isinstance(stream, DatagramServer)
    return stream


def _take_errors(stream: DatagramServer) -> int:
    count = 0
    while True:
        try:
            _ = stream.exception
        except OSError:
            count += 1
        else:
            return count
