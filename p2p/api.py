"""The ways to come to a table. Each makes a new key, except `resume`, and returns a `Session`."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncIterator

from engine import TalongError
from p2p.addresses import Address, resolve
from p2p.config import Sitter, Terms
from p2p.event_queue import EventQueue
from p2p.game.phase import GamePhase, Handover
from p2p.lobby.guest import GuestLobby
from p2p.lobby.host import HostLobby
from p2p.lobby.roster import Roster
from p2p.phase import SessionContext
from p2p.session import Session
from p2p.storage.home import Interrupted
from p2p.storage.journal import Journal, damaged
from p2p.transport.connect import connect_with_retry, no_rematch
from p2p.transport.endpoint import Endpoint
from p2p.transport.handshake import ExpectedPeer, vouch
from p2p.transport.interfaces import Network
from p2p.transport.listener import Listener
from p2p.transport.password import hash_password
from protocol import MAX_NAME, Charter, Identity, clean

# A listener that is open already, or the ports to try. A spectator has none.
_ListenOn = Listener | tuple[int, ...]


async def host(sitter: Sitter, terms: Terms) -> Session:
    """Open a lobby, which starts the game when it is full."""
    ports = _ports(sitter, sitter.environment.table_port) if terms.port is None else (terms.port,)
    return await _open_lobby(sitter, terms, ports, hash_password(terms.password))


async def practice(sitter: Sitter, terms: Terms) -> Session:
    """Play against bots in all the other seats, with no socket and no lobby."""
    context = SessionContext(sitter, sitter.environment.new_identity(), EventQueue(), None)
    roster = Roster.from_terms(terms, sitter, context.identity.key)
    while len(roster.players) < terms.seats:
        roster.seat_bot()
    sitter.home.prepare()
    return Session(GamePhase(context, Handover(roster.sign(context.identity))), _rematch)


async def join(
    sitter: Sitter, address: str, password: str | None = None, wait: float = 0.0
) -> Session:
    """Sit down at `HOST[:PORT]`, waiting up to `wait` seconds for a table to be there."""
    ports = _ports(sitter)  # the table port is left for a host on this machine
    return await _enter(sitter, await resolve(address), ports, hash_password(password), wait)


async def watch(
    sitter: Sitter, address: str, password: str | None = None, wait: float = 0.0
) -> Session:
    """Look on, at a lobby or at a running game through any of its members."""
    return await _enter(sitter, await resolve(address), (), hash_password(password), wait)


async def resume(sitter: Sitter, interrupted: Interrupted) -> Session:
    """Take a seat again. The events start over from `Started`."""
    journal = await asyncio.to_thread(Journal.open, interrupted.path)
    with contextlib.ExitStack() as undo:
        undo.callback(journal.close)
        header = journal.contents.header
        try:
            charter, identity = Charter.read(header.charter), Identity(header.seed)
        except TalongError as error:
            raise damaged(interrupted.path) from error
        context = SessionContext(sitter, identity, EventQueue(), None)
        if header.port:
            ports = _ports(sitter, header.port)
            async with _online(sitter, identity, ports, header.password_hash) as online:
                context, _ = online
        undo.pop_all()
    addresses = {key: Address(*place) for key, place in journal.contents.addresses.items()}
    return Session(GamePhase(context, Handover(charter, {}, addresses), journal), _rematch)


async def _rematch(past: GamePhase) -> Session:
    """The first member still at the table hosts, on the port that the others know."""
    charter, sitter, endpoint = past.charter, past.context.sitter, past.context.endpoint
    own, first = past.context.identity, past.members[0]
    if own.key in charter.keys:
        sitter = dataclasses.replace(sitter, name=charter.name_of(charter.keys.index(own.key)))
    if endpoint is None:
        return await practice(sitter, _same_terms(past))
    listener, secret = endpoint.listener or (), endpoint.password_hash
    if own.key == first:
        return await _open_lobby(sitter, _same_terms(past), listener, secret, heir_of=own)
    if first not in past.addresses:
        raise no_rematch()
    wait = sitter.environment.timings.rematch
    return await _enter(sitter, past.addresses[first], listener, secret, wait, first)


def _same_terms(past: GamePhase) -> Terms:
    """With a seat for each who played to the end, so that the table starts when all are back."""
    charter = past.charter
    bots = len(charter.players) - len(charter.keys) if charter.keys[0] in past.members else 0
    return Terms(
        charter.rules,
        seats=max(2, len(past.members) + bots),
        bots=bots,
        table=charter.name,
        turn_time=charter.turn_time,
        grace=charter.grace,
    )


async def _open_lobby(
    sitter: Sitter,
    terms: Terms,
    on: _ListenOn,
    secret: bytes | None,
    heir_of: Identity | None = None,
) -> Session:
    identity = sitter.environment.new_identity()
    roster = Roster.from_terms(terms, sitter, identity.key)
    lineage = vouch(heir_of, identity) if heir_of else None
    async with _online(sitter, identity, on, secret, lineage) as (context, endpoint):
        return Session(HostLobby(context, endpoint, roster), _rematch)


async def _enter(
    sitter: Sitter,
    address: Address,
    on: _ListenOn,
    secret: bytes | None,
    wait: float,
    heir_of: bytes | None = None,
) -> Session:
    identity, expected = sitter.environment.new_identity(), ExpectedPeer(heir_of=heir_of)
    async with _online(sitter, identity, on, secret) as (context, endpoint):
        caller = endpoint.caller("sit" if on else "watch", clean(sitter.name, MAX_NAME))
        key, link = await connect_with_retry(endpoint, address, caller, expected, wait)
        return Session(GuestLobby(context, endpoint, caller, key, link), _rematch)


def _ports(sitter: Sitter, *preferred: int) -> tuple[int, ...]:
    return (*preferred, *sitter.environment.spare_ports, 0)


@contextlib.asynccontextmanager
async def _online(
    sitter: Sitter, own: Identity, on: _ListenOn, secret: bytes | None, lineage: bytes | None = None
) -> AsyncIterator[tuple[SessionContext, Endpoint]]:
    """A new endpoint, which is closed again unless the block succeeds."""
    events, network = EventQueue(), Network(sitter.interfaces, sitter.environment)
    endpoint = Endpoint(own, network, secret, events.end, lineage)
    sitter.home.prepare()
    try:
        if on:
            listener = on if isinstance(on, Listener) else Listener(network, on)
            await endpoint.listen(listener, sitter.home.seats)
        yield SessionContext(sitter, own, events, endpoint), endpoint
    except BaseException:
        await endpoint.close()
        raise
