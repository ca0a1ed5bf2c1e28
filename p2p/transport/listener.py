"""The TCP port that a player listens on.

It is apart from the endpoint so that it can stay open from one match to the rematch. Closed even
for a moment, it could go to another player on this machine, and the guests would lose their host.
"""

import asyncio
import contextlib
import os
import socket
from collections.abc import Callable, Sequence

from engine import Text
from p2p.errors import NetworkError
from p2p.storage import atomic_write
from p2p.transport.interfaces import Network

_BACKLOG = 128


class Listener:
    """Takes the first of `ports` that is free on all the allowed addresses; 0 stands for any."""

    def __init__(self, network: Network, ports: Sequence[int]) -> None:
        ips = network.listening_ips()
        if not ips:
            raise NetworkError(
                Text(
                    "{names} is down or has no IPv4 address. Connect it, or leave --interface out.",
                    names=", ".join(network.chosen),
                ),
                "interface_down",
            )
        self._network = network
        self._sockets = dict(zip(ips, _bind_first(ips, ports), strict=True))
        self._servers: dict[str, asyncio.Server] = {}
        self._answer: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self._closed = False
        self.port: int = self._sockets[ips[0]].getsockname()[1]

    async def answer_with(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._answer = protocol
        await self.follow_interfaces()

    async def follow_interfaces(self) -> None:
        """Listen on a chosen interface's new address too, if it has one."""
        for ip in self._network.listening_ips():
            if ip not in self._servers:
                with contextlib.suppress(OSError):
                    if ip not in self._sockets:
                        self._sockets[ip] = socket.create_server((ip, self.port))
                    self._servers[ip] = server = await asyncio.get_running_loop().create_server(
                        self._admit,
                        sock=self._sockets[ip],
                        backlog=_BACKLOG,
                        start_serving=False,  # so that `close` knows of it from the first
                    )
                    await server.start_serving()

    def close(self) -> None:
        self._closed = True
        # Not `wait_closed`, which from Python 3.12 waits for the other ends to hang up.
        for server in self._servers.values():
            server.close()
        for bound in self._sockets.values():
            bound.close()

    def _admit(self) -> asyncio.Protocol:
        # asyncio half builds a connection that it accepted just before `close`, and newer
        # Pythons then print a traceback.
        if self._closed:
            raise ConnectionAbortedError
        return self._answer()


def _bind_first(ips: Sequence[str], ports: Sequence[int]) -> list[socket.socket]:
    cause = ""
    for port in ports:
        sockets: list[socket.socket] = []
        try:
            for ip in ips:
                same = sockets[0].getsockname()[1] if sockets else port
                sockets.append(socket.create_server((ip, same)))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else atomic_write.cause(error)
            for bound in sockets:
                bound.close()
        else:
            return sockets
    raise NetworkError(
        Text(
            "Port {port} is taken or cannot be used ({cause}). "
            "Choose another with --port, or leave that out.",
            port=ports[0],
            cause=cause,
        ),
        "port_taken",
    )
