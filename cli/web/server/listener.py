"""The listening socket, which bounds the connections before any HTTP is read."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from typing import cast

import p2p
from cli.web import limits
from engine import Text


class HttpListener:
    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self.port = 0
        self._new_handler = new_handler
        self._server: asyncio.Server | None = None
        self._addresses: dict[asyncio.BaseTransport, str] = {}
        self._deadlines: dict[asyncio.BaseTransport, asyncio.TimerHandle] = {}

    async def open(self, ips: Sequence[str], ports: Sequence[int]) -> None:
        """On the first of `ports` that is free. 0 is any."""
        loop = asyncio.get_running_loop()
        for port in ports:
            with contextlib.suppress(OSError):
                if not port:  # or each address would get a port of its own
                    probe = await loop.create_server(asyncio.Protocol, ips[0], 0)
                    port = probe.sockets[0].getsockname()[1]
                    probe.close()
                self._server = await loop.create_server(lambda: _Arrival(self._admit), ips, port)
                self.port = port
                return
        raise p2p.NetworkError(
            Text(
                "Browsers cannot be served on port {port}. Choose another with --port.",
                port=ports[0],
            ),
            "port_in_use",
        )

    def keep(self, transport: asyncio.BaseTransport) -> None:
        """Lets a connection live on, now that it is a page's socket."""
        if deadline := self._deadlines.get(transport):
            deadline.cancel()

    def close(self) -> None:
        if self._server:
            self._server.close()
        for transport in self._addresses:
            self.keep(transport)
            cast(asyncio.Transport, transport).abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        for closed in [each for each in self._addresses if each.is_closing()]:
            cast(asyncio.Transport, closed).abort()  # its reader may never take the rest
            self._deadlines.pop(closed).cancel()
            del self._addresses[closed]
        address = (transport.get_extra_info("peername") or ("",))[0]
        others = list(self._addresses.values())
        if (
            len(others) >= limits.MAX_CONNECTIONS
            or others.count(address) >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            transport.abort()
            return
        loop = asyncio.get_running_loop()
        self._addresses[transport] = address
        self._deadlines[transport] = loop.call_later(limits.REQUEST_SECONDS, transport.abort)
        handler = self._new_handler()
        transport.set_protocol(handler)
        handler.connection_made(transport)


class _Arrival(asyncio.Protocol):
    def __init__(self, admit: Callable[[asyncio.Transport], None]) -> None:
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._admit(cast(asyncio.Transport, transport))
