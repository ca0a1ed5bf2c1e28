"""Runs the protocol's `Peer` on a thread of its own, so that no shuffle or fsync stalls the loop.

Calls queue up while the thread is busy and go over in one batch, which shares one poll and one
fsync. Only this thread touches the peer and the seat's files.
"""

import asyncio
import functools
import os
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from engine import IllegalMove, TalongError
from p2p import limits
from p2p.addresses import Address
from p2p.environment import Clock
from p2p.storage.seat_files import SeatFiles
from p2p.task_set import wait_for
from protocol import Charter, Malformed, OrderRefused, Output, Peer, PeerStatus, lend_cores

T = TypeVar("T")
Call = Callable[[Peer, float], object]
Reply = Callable[[TalongError | None], None]

_MAX_CORES = 4


@functools.cache
def use_all_cores() -> None:
    """Spread the proofs of this whole process over the cores: the protocol starts no thread."""
    if helpers := min(_MAX_CORES, os.cpu_count() or 1) - 1:
        lend_cores(ThreadPoolExecutor(helpers, "talong-deck"))


@dataclass(frozen=True)
class BatchResult:
    """What a batch came to. Its journal items are on the disk already."""

    output: Output
    status: PeerStatus
    charter: Charter
    members: tuple[bytes, ...]
    settled: bool


class PeerThread:
    def __init__(self, files: SeatFiles, make_peer: Callable[[float], Peer], clock: Clock) -> None:
        self._now = clock.now
        use_all_cores()
        self._files = files
        self._make_peer = make_peer
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="talong-peer")
        self._peer: Peer | None = None
        self._calls: list[tuple[Call, Reply | None]] = []
        self._waiting: Counter[bytes] = Counter()
        self._called = asyncio.Event()
        self._taken = asyncio.Event()
        self._wake_at = 0.0
        self._closing: asyncio.Future[None] | None = None

    def call(self, call: Call, reply: Reply | None = None) -> None:
        """`reply` is told, before the batch's events, whether the peer refused."""
        self._calls.append((call, reply))
        self._called.set()

    def linked(self, key: bytes) -> None:
        self.call(lambda peer, now: peer.linked(key, now))

    def unlinked(self, key: bytes) -> None:
        self.call(lambda peer, now: peer.unlinked(key, now))

    async def receive(self, key: bytes, frame: bytes, if_malformed: Callable[[], None]) -> None:
        """Returns at once, unless this key has its share of the queue already."""
        self.call(
            lambda peer, now: peer.receive(key, frame, now),
            lambda error: if_malformed() if error else None,
        )
        self._waiting[key] += limits.weight(frame)
        if self._waiting[key] >= limits.MAX_WAITING_FRAMES:
            await self._taken.wait()

    async def run_batch(self, addresses: Mapping[bytes, Address]) -> BatchResult:
        """Wait until there is work, and do it. `addresses` go into the journal if they are new."""
        if not self._calls and (idle := self._wake_at - self._now()) > 0:
            await wait_for(self._called, idle)
        self._called.clear()
        batch, self._calls = self._calls, []
        self._waiting.clear()
        self._taken.set()
        self._taken.clear()
        calls, known = [call for call, _ in batch], dict(addresses)
        errors, result = await self.on_thread(lambda: self._work(calls, known))
        self._wake_at = result.output.wake_at
        for (_, reply), error in zip(batch, errors, strict=True):
            if reply:
                reply(error)
        return result

    async def on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def record(self) -> bytes | None:
        return await self.on_thread(lambda: self._own_peer().record())

    async def close(self) -> None:
        if self._closing is None:
            self._closing = asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: self._files.set_aside(self._peer)
            )
            self._thread.shutdown(wait=False)
        await asyncio.shield(self._closing)

    def _own_peer(self) -> Peer:
        self._peer = self._peer or self._make_peer(self._now())
        return self._peer

    def _work(
        self, calls: list[Call], addresses: dict[bytes, Address]
    ) -> tuple[list[TalongError | None], BatchResult]:
        peer = self._own_peer()
        errors = [_attempt(call, peer, self._now()) for call in calls]
        items: list[bytes] = []
        while True:
            output = peer.poll(self._now())
            items += output.journal
            # With nothing to send or show yet, a trip to the event loop would only cost time.
            if output.frames or output.events or output.wake_at > self._now():
                break
        self._files.keep(items, addresses, peer.charter)
        return errors, BatchResult(output, peer.state, peer.charter, peer.members, peer.settled)


def _attempt(call: Call, peer: Peer, now: float) -> TalongError | None:
    try:
        call(peer, now)
    except (Malformed, IllegalMove, OrderRefused) as error:
        return error
    return None
