"""Finding tables: queries and beacons by UDP broadcast, and the same beacons by mDNS.

Nothing here is authenticated. A beacon is only a hint of where to dial, and the link's handshake
decides who is really there.
"""

import asyncio
import contextlib
import importlib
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
_MDNS_AFTER_SECONDS = 0.25  # by then a broadcast has found the table, if it can
_MDNS_HOST_AFTER_SECONDS = 0.1  # the lobby is shown first
_MDNS_IN_PLAY_AFTER_SECONDS = 1.0  # the first deal needs the processor more

Found = Callable[[Beacon, Address], None]


class Announcer:
    """Answers queries for as long as `describe` gives a beacon; an open lobby also calls out.

    Each query is answered in three ways. Wi-Fi delivers a unicast best, a broadcast passes a
    firewall that has only the shared port open, and mDNS passes one that has not even that.
    """

    def __init__(self, endpoint: Endpoint, describe: Callable[[], Beacon | None]) -> None:
        self._endpoint = endpoint
        self._describe = describe
        self._broadcaster = Broadcaster(endpoint.network, self._hear, endpoint.on_failure)
        self._answers = TokenBucket(limits.ANSWERS_PER_SECOND, 1)
        self._answer_owed = False
        self._asked = asyncio.Event()
        self._mdns_asked = asyncio.Event()
        self._tasks = TaskSet(endpoint.on_failure)
        self._tasks.start(self._call_out())
        self._tasks.start(self._offer_by_mdns())

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data == QUERY and self._endpoint.network.allows(source.ip):
            self._answer_owed = True
            self._asked.set()
            self._mdns_asked.set()
            if self._answers.take() and (beacon := self._describe()):
                await self._broadcaster.answer(encode(beacon), source)

    async def _call_out(self) -> None:
        while True:
            if self._endpoint.listener:
                await self._endpoint.listener.follow_interfaces()
            beacon = self._describe()
            if beacon and (self._answer_owed or not beacon.started):
                self._answer_owed = False
                await self._broadcaster.broadcast(encode(beacon))
            else:
                await self._broadcaster.refresh()
            pause = limits.BEACON_SECONDS if beacon and not beacon.started else _UNASKED_SECONDS
            await asyncio.sleep(limits.ANSWER_BROADCAST_SECONDS)
            await wait_for(self._asked, pause - limits.ANSWER_BROADCAST_SECONDS)

    async def _offer_by_mdns(self) -> None:
        beacon, network = self._describe(), self._endpoint.network
        is_host = beacon is not None and beacon.key == beacon.table
        await _import_mdns(
            network, _MDNS_HOST_AFTER_SECONDS if is_host else _MDNS_IN_PLAY_AFTER_SECONDS
        )
        from p2p.discovery import mdns

        await mdns.announce(network, self._describe, self._mdns_asked)


class Seeker:
    """Asks who is there, and hands each beacon and its source to `found`.

    Those that come by mDNS go to `found_by_mdns`, if that is given.
    """

    def __init__(
        self,
        network: Network,
        found: Found,
        on_failure: OnFailure,
        found_by_mdns: Found | None = None,
    ) -> None:
        self._network = network
        self._found = found
        self._has_heard = False
        self._broadcaster = Broadcaster(network, self._hear, on_failure)
        self._tasks = TaskSet(on_failure)
        self._tasks.start(self._ask())
        self._tasks.start(self._ask_by_mdns(found_by_mdns or found))

    def close(self) -> None:
        self._tasks.cancel()
        self._broadcaster.close()

    async def _hear(self, data: bytes, source: Address) -> None:
        if data != QUERY and self._network.allows(source.ip):
            with contextlib.suppress(Malformed):
                self._found(decode(data, Beacon), source)
                self._has_heard = True

    async def _ask(self) -> None:
        pauses = iter(_FIRST_PAUSES)
        while True:
            await self._broadcaster.broadcast(QUERY)
            await asyncio.sleep(next(pauses, limits.BEACON_SECONDS))

    async def _ask_by_mdns(self, found: Found) -> None:
        await asyncio.sleep(_MDNS_AFTER_SECONDS)
        # One who has heard a table may be about to sit down, and the import would hold that up.
        await _import_mdns(self._network, _MDNS_AFTER_SECONDS if self._has_heard else 0)
        from p2p.discovery import mdns

        await mdns.seek(self._network, found)


async def _import_mdns(network: Network, after_seconds: float) -> None:
    """Off the event loop, and only once there is a link to other machines to use it on."""
    await asyncio.sleep(after_seconds)
    while not network.links():
        await asyncio.sleep(limits.BEACON_SECONDS)
    await asyncio.to_thread(importlib.import_module, "p2p.discovery.mdns")
