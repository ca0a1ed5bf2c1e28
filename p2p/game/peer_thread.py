"""Runs the protocol's `Peer` on a thread of its own, so that no shuffle or fsync stalls the loop.

Calls queue up while the thread is busy and go over in one batch, which shares one poll and one
fsync. Only this thread touches the peer and the seat's files.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

from engine import IllegalMove, TalongError
from p2p import limits
from p2p.addresses import Address
from p2p.cores import use_all_cores
from p2p.storage.seat_files import Papers
from p2p.task_set import wait_for
from protocol import Malformed, Output, Peer

T = TypeVar("T")
Call = Callable[[Peer, float], None]
Reply = Callable[[TalongError | None], None]


@dataclass(frozen=True)
class Step:
    """What a batch came to. Its journal items are on the disk already."""

    output: Output
    state: str
    members: tuple[bytes, ...]
    settled: bool


class Driver:
    def __init__(self, papers: Papers) -> None:
        use_all_cores()
        self._papers = papers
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

    async def step(self, addresses: Mapping[bytes, Address]) -> Step:
        """Wait until there is work, and do it. `addresses` go into the journal if they are new."""
        if not self._calls and (idle := self._wake_at - time.monotonic()) > 0:
            await wait_for(self._called, idle)
        self._called.clear()
        batch, self._calls = self._calls, []
        self._waiting.clear()
        self._taken.set()
        self._taken.clear()
        calls, known = [call for call, _ in batch], dict(addresses)
        errors, step = await self.on_thread(lambda: self._work(calls, known))
        self._wake_at = step.output.wake_at
        for (_, reply), error in zip(batch, errors, strict=True):
            if reply:
                reply(error)
        return step

    async def on_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    async def record(self) -> bytes | None:
        return await self.on_thread(lambda: self._woken().record())

    async def close(self) -> None:
        if self._closing is None:
            self._closing = asyncio.get_running_loop().run_in_executor(
                self._thread, lambda: self._papers.set_aside(self._peer)
            )
            self._thread.shutdown(wait=False)
        await asyncio.shield(self._closing)

    def _woken(self) -> Peer:
        self._peer = self._peer or self._papers.wake_peer(time.monotonic())
        return self._peer

    def _work(
        self, calls: list[Call], addresses: dict[bytes, Address]
    ) -> tuple[list[TalongError | None], Step]:
        peer = self._woken()
        errors = [_attempt(call, peer) for call in calls]
        items: list[bytes] = []
        while True:
            output = peer.poll(time.monotonic())
            items += output.journal
            # With nothing to send or show yet, a trip to the event loop would only cost time.
            if output.frames or output.events or output.wake_at > time.monotonic():
                break
        self._papers.keep(items, addresses)
        return errors, Step(output, peer.state, peer.members, peer.settled)


def _attempt(call: Call, peer: Peer) -> TalongError | None:
    try:
        call(peer, time.monotonic())
    except (Malformed, IllegalMove) as error:
        return error
    return None
