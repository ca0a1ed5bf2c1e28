"""Finding tables: queries and beacons by UDP broadcast.

Nothing here is authenticated. A beacon is only a hint of where to dial, and the link's handshake
decides who is really there.
"""

import asyncio
import contextlib
from collections.abc import Callable

from p2p import limits
from p2p.addresses import Address
from p2p.discovery.udp import Broadcaster
from p2p.rate_limit import TokenBucket
from p2p.task_set import OnFailure, TaskSet, wait_for
from p2p.transport.endpoint import Endpoint
from p2p.transport.interfaces import Network
from p2p.transport.messages import Beacon, Query
from protocol import Malformed, decode, encode

QUERY = encode(Query())
_UNASKED_SECONDS = 5.0  # listing the interfaces is most of what an idle table would cost
_FIRST_PAUSES = (0.2, 0.3, 0.5)  # Wi-Fi often loses a broadcast, so ask again soon


class Announcer:
    """Answers queries for as long as `describe` gives a beacon; an open lobby also calls out."""

    def __init__(self, endpoint: Endpoint, describe: Callable[[], Beacon | None]) -> None:
        self._describe = describe
        self._broadcaster = Broadcaster(endpoint.network, self._hear, endpoint.on_failure)
        self._answers = TokenBucket(limits.ANSWERS_PER_SECOND, 1)
        self._answer_owed = False
        self._asked = asyncio.Event()
        self._tasks = TaskSet(endpoint.on_failure)
        self._tasks.start(self._call_out())

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data != QUERY:
            return
        self._asked.set()
        if not self._answers.take():
            self._answer_owed = True  # one broadcast will do for the whole flood
        elif beacon := self._describe():
            await self._broadcaster.answer(encode(beacon), source)

    async def _call_out(self) -> None:
        while True:
            beacon = self._describe()
            if beacon and (self._answer_owed or not beacon.started):
                self._answer_owed = False
                await self._broadcaster.broadcast(encode(beacon))
            else:
                await self._broadcaster.refresh()
            await asyncio.sleep(limits.BEACON_SECONDS)
            if beacon is None or beacon.started:
                await wait_for(self._asked, _UNASKED_SECONDS)


class Seeker:
    """Asks who is there, and hands each beacon and its source to `found`."""

    def __init__(
        self, network: Network, found: Callable[[Beacon, Address], None], on_failure: OnFailure
    ) -> None:
        self._network = network
        self._found = found
        self._broadcaster = Broadcaster(network, self._hear, on_failure)
        self._tasks = TaskSet(on_failure)
        self._tasks.start(self._ask())

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data != QUERY and self._network.allows(source.ip):
            with contextlib.suppress(Malformed):
                self._found(decode(data, Beacon), source)

    async def _ask(self) -> None:
        pauses = iter(_FIRST_PAUSES)
        while True:
            await self._broadcaster.broadcast(QUERY)
            await asyncio.sleep(next(pauses, limits.BEACON_SECONDS))
