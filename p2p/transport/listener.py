"""The TCP port that a player listens on.

It is apart from the endpoint so that it can stay open from one match to the rematch. Closed even
for a moment, it could go to another player on this machine, and the guests would lose their host.
"""

import asyncio
import contextlib
import errno
import socket
import sys
from collections.abc import Callable, Sequence

from engine import Text
from p2p.addresses import family, socket_address
from p2p.errors import NetworkError
from p2p.transport.adapters import all_interfaces
from p2p.transport.interfaces import ANY, ANY_IPV6, Network

_BACKLOG = 128
_RESTART_SECONDS = 0.01  # so that a failure that lasts does not take the whole processor


class _Socket(socket.socket):
    """A listening socket that asyncio cannot close.

    On Windows it does, for good, when a caller resets a connection before it is accepted:
    https://github.com/python/cpython/issues/93821. Kept open, the port stays ours and those who
    wait are still answered.
    """

    instead_of_closing: Callable[[], None] | None = None

    def close(self) -> None:
        (self.instead_of_closing or super().close)()


class Listener:
    """Takes the first of `ports` that is free on all the allowed addresses; 0 stands for any."""

    def __init__(self, network: Network, ports: Sequence[int]) -> None:
        ips = network.listening_ips()
        if not ips:
            raise NetworkError(
                Text(
                    "{names} is down or has no address. Connect it, or leave --interface out.",
                    names=", ".join(network.chosen),
                ),
                "interface_down",
            )
        self._network = network
        self._sockets = dict(zip(ips, _bind_first(ips, ports), strict=True))
        self._servers: dict[str, asyncio.Server] = {}
        self._restarts: set[asyncio.Task[None]] = set()
        self._answer: Callable[[], asyncio.Protocol] = asyncio.Protocol
        self._closed = False
        self.port: int = self._sockets[ips[0]].getsockname()[1]

    async def answer_with(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._answer = protocol
        await self.follow_interfaces()

    async def follow_interfaces(self) -> None:
        """Listen on a chosen interface's new address too, if it has one."""
        for ip in self._network.listening_ips():
            with contextlib.suppress(OSError):
                if ip not in self._sockets and not self._closed:
                    self._sockets[ip] = _bind(ip, self.port)
                await self._serve(ip)

    def close(self) -> None:
        self._closed = True
        for bound in self._sockets.values():
            bound.instead_of_closing = None
        # Not `wait_closed`, which from Python 3.12 waits for the other ends to hang up.
        for server in self._servers.values():
            server.close()
        for bound in self._sockets.values():
            bound.close()

    async def _serve(self, ip: str) -> None:
        if self._closed or self._sockets[ip].instead_of_closing:
            return
        self._sockets[ip].instead_of_closing = lambda: self._serve_again(ip)
        self._servers[ip] = server = await asyncio.get_running_loop().create_server(
            self._admit,
            sock=self._sockets[ip],
            backlog=_BACKLOG,
            start_serving=False,  # so that `close` knows of it from the first
        )
        await server.start_serving()

    def _serve_again(self, ip: str) -> None:
        async def after_a_pause() -> None:
            await asyncio.sleep(_RESTART_SECONDS)
            self._sockets[ip].instead_of_closing = None
            await self.follow_interfaces()

        restart = asyncio.create_task(after_a_pause())
        self._restarts.add(restart)
        restart.add_done_callback(self._restarts.discard)

    def _admit(self) -> asyncio.Protocol:
        # asyncio half builds a connection that it accepted just before `close`, and newer
        # Pythons then print a traceback.
        if self._closed:
            raise ConnectionAbortedError
        return self._answer()


def is_free(network: Network, port: int) -> bool:
    try:
        Listener(network, [port]).close()
    except NetworkError:
        return False
    return True


def refuse_shared(ips: Sequence[str], port: int) -> None:
    """Raises OSError if another program has the port on addresses that overlap with `ips`.

    Windows and macOS let one address and the wildcard have one port, and the one address then gets
    the calls. Every system refuses the very same address twice, so that is what is tried.
    """
    if ANY in ips:
        rivals = {each.ip for each in all_interfaces() if each.up}
    else:
        rivals = {ANY_IPV6 if ":" in ip else ANY for ip in ips}
    for ip in rivals:
        try:
            _bind(ip, port, listen=False).close()
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


def _bind(ip: str, port: int, *, listen: bool = True) -> _Socket:
    with contextlib.ExitStack() as undo:
        bound = undo.enter_context(_Socket(family(ip)))
        if sys.platform != "win32":  # there it would let the port be taken from under us
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if bound.family == socket.AF_INET6:
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        bound.bind(socket_address(ip, port))
        if listen:
            bound.listen(_BACKLOG)
        undo.pop_all()
    return bound


def _bind_first(ips: Sequence[str], ports: Sequence[int]) -> list[_Socket]:
    cause = ""
    for port in ports:
        sockets: list[_Socket] = []
        try:
            if port and sys.platform != "linux":
                refuse_shared(ips, port)
            for ip in ips:
                same = sockets[0].getsockname()[1] if sockets else port
                sockets.append(_bind(ip, same))
        except OSError as error:
            cause = error.strerror or str(error)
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
