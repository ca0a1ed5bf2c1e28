"""Reaching a lobby's host again, and telling a host that is slow from one that has gone."""

import asyncio
import contextlib
from collections.abc import Collection

from engine import Text
from p2p.addresses import Address
from p2p.errors import NetworkError
from p2p.game.reconnect import AddressBook, Dialler
from p2p.transport.endpoint import Endpoint
from p2p.transport.handshake import Caller, ExpectedPeer, TurnedDown, WrongPeer
from p2p.transport.link import Link, LinkLost
from protocol import Malformed, WrongVersion

_RETRY_SECONDS = 0.1


async def redial(
    endpoint: Endpoint, caller: Caller, host: bytes, keys: Collection[bytes], book: AddressBook
) -> tuple[bytes, Link]:
    """Reach the host, or if the table has started meanwhile, any of `keys` with the charter."""
    loop = asyncio.get_running_loop()
    found: asyncio.Future[tuple[bytes, Link]] = loop.create_future()
    patience = asyncio.timeout(endpoint.timings.host_silent)

    def reached(key: bytes, link: Link) -> None:
        if found.done():
            link.close()
        else:
            found.set_result((key, link))

    def failed(key: bytes, error: Exception) -> None:
        if key != host or found.done():
            return
        if isinstance(error, TurnedDown):
            found.set_exception(error)
        elif isinstance(error, ConnectionRefusedError | WrongPeer):
            patience.reschedule(min(patience.when() or 0, loop.time() + endpoint.timings.host_gone))

    dialler = Dialler(
        endpoint,
        caller,
        host,
        book,
        wanted_from=lambda: dict.fromkeys(keys, 0.0),
        reached=reached,
        failed=failed,
    )
    try:
        with contextlib.closing(dialler):
            async with patience:
                return await found
    except TimeoutError:
        raise NetworkError(
            Text("The host has gone away. Join again when the table is open, or host one."),
            "host_gone",
        ) from None


async def await_lobby(
    endpoint: Endpoint, caller: Caller, address: Address, expected: ExpectedPeer, wait: float
) -> tuple[bytes, Link] | None:
    """Call until a player opens a lobby. None if they have quit, or `wait` seconds are up."""
    clock, timings = endpoint.network.environment.clock, endpoint.timings
    began = answered_at = clock.now()
    while True:
        try:
            link = await endpoint.connect(address)
            answered_at = clock.now()
            return await endpoint.introduce(link, caller, expected), link
        except WrongVersion:
            raise
        except (OSError, LinkLost, WrongPeer, Malformed) as error:
            refused = isinstance(error, ConnectionRefusedError)
        patience = timings.host_gone if refused else timings.host_silent
        if clock.now() >= min(began + wait, answered_at + patience):
            return None
        await clock.sleep(_RETRY_SECONDS)
