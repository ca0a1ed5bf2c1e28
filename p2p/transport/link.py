"""One encrypted connection that carries frames, and notices when the other end falls silent.

Frames are pulled, not pushed: a reader that is busy, or a sender that is too fast, stops the
socket being read, and TCP holds the sender back. So a link never holds much more than one frame.
"""

import asyncio
import contextlib
import socket
import ssl
import time
from collections.abc import Callable, Iterable
from typing import Any, cast

from engine import Text
from p2p import limits
from p2p.addresses import Address
from p2p.errors import NetworkError
from p2p.rate_limit import TokenBucket
from p2p.task_set import wait_for
from p2p.transport.framing import HEADER, FrameKind, frame, take_frame
from p2p.transport.tls import Tunnel
from protocol import MAX_FRAME, Malformed, Message, decode, encode

_GOODBYE_SECONDS = 0.5


class LinkLost(NetworkError):
    code = "link_lost"

    def __init__(self) -> None:
        super().__init__(Text("The connection to the table was lost."))


class Link(asyncio.Protocol):
    """`connected` is called once TCP is, before any TLS.

    `password_confirmed` says that the other end has been sent enough to test one guess at ours.
    """

    def __init__(
        self, context: ssl.SSLContext, timings: limits.Timings, connected: Callable[["Link"], None]
    ) -> None:
        self.tunnel = Tunnel(context)
        self.password_confirmed = False
        self._timings = timings
        self._connected = connected
        self._buffer = bytearray()
        self._limit = limits.MAX_HANDSHAKE_BYTES
        self._rate = TokenBucket(limits.FRAMES_PER_SECOND, 1)
        self._news = asyncio.Event()
        self._heard_at = time.monotonic()
        self._beats_unheard = 0
        self._timer: asyncio.TimerHandle | None = None
        self._open = False
        self.gone = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        with contextlib.suppress(OSError):  # it has been reset already
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.remote = Address.of(transport.get_extra_info("peername") or ("0.0.0.0", 0))
        self._open = True
        self._connected(self)

    def data_received(self, data: bytes) -> None:
        if not self._open:
            return
        self._heard_at, self._beats_unheard = time.monotonic(), 0
        self._buffer += self.tunnel.decrypt(data)
        self._write(b"")
        if self.tunnel.ended:
            self.abort()
        elif len(self._buffer) > HEADER.size + self._limit:
            self._transport.pause_reading()
        self._news.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._shut()
        self.gone.set_result(None)

    @property
    def doubtful_at(self) -> float:
        """When a heartbeat will be so late that it is worth dialling a replacement."""
        heard_at = self._heard_at if self._transport.is_reading() else time.monotonic()
        return heard_at + self._timings.doubt

    async def secure(self) -> None:
        """Complete the TLS handshake."""
        self.data_received(b"")
        while not self.tunnel.ready:
            await self._await_bytes()

    def trust(self) -> None:
        """The other end is known: allow it long frames, and start the heartbeat."""
        self._limit = MAX_FRAME
        self._beats_unheard = 0
        if self._open:
            self._set_timer(self._timings.heartbeat, self._beat)

    def send(self, *messages: Message) -> None:
        """Never waits or fails: it is the reader who learns that a link is lost."""
        self._write(b"".join(frame(FrameKind.MESSAGE, encode(message)) for message in messages))

    def send_game(self, bodies: Iterable[bytes]) -> None:
        data = b"".join(frame(FrameKind.GAME, body) for body in bodies)
        # A short request can bring a long answer, so the answer is charged to the asker too.
        self._rate.borrow(limits.weight(data) - 1)
        self._write(data)

    async def receive(self) -> tuple[FrameKind, bytes]:
        """The next frame that is no heartbeat. Nothing is lost if this is cancelled."""
        while True:
            if pause := self._rate.borrow(0):
                await asyncio.sleep(pause)
            taken = take_frame(self._buffer, self._limit)
            if taken is None:
                await self._await_bytes()
                continue
            self._rate.borrow(limits.weight(taken[1]))
            if taken[0] != FrameKind.HEARTBEAT:
                return taken

    async def expect(self, kinds: object) -> Any:
        """The next frame, which must be a message of this type or union of types."""
        kind, body = await self.receive()
        if kind != FrameKind.MESSAGE:
            raise Malformed(Text("A move came before the game had started."))
        return decode(body, kinds)

    def close(self) -> None:
        """Let what was sent arrive first: closing with bytes unread would reset the connection."""
        if self._open:
            self._shut()
            self._buffer.clear()
            self._set_timer(_GOODBYE_SECONDS, self.abort)
            self._transport.resume_reading()
            try:
                self._transport.write_eof()
            except OSError:
                self.abort()

    def abort(self) -> None:
        self._shut()
        if not self.gone.done():
            self._transport.abort()

    def _shut(self) -> None:
        self._open = False
        self._news.set()
        if self._timer:
            self._timer.cancel()

    async def _await_bytes(self) -> None:
        if not self._open:
            raise LinkLost
        self._transport.resume_reading()
        await wait_for(self._news, None)

    def _write(self, plain: bytes) -> None:
        if self._open and not self._transport.is_closing():
            self._transport.write(self.tunnel.encrypt(plain))
            if self._transport.get_write_buffer_size() > limits.MAX_UNSENT_BYTES:
                self.abort()

    def _beat(self) -> None:
        # Counting beats, not seconds, keeps a stall of our own from passing for their silence.
        self._beats_unheard = self._beats_unheard + 1 if self._transport.is_reading() else 0
        if self._beats_unheard * self._timings.heartbeat > self._timings.silence:
            self.abort()
        else:
            self._set_timer(self._timings.heartbeat, self._beat)
            self._write(frame(FrameKind.HEARTBEAT))

    def _set_timer(self, seconds: float, action: Callable[[], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, action)
