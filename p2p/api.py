"""The ways to come to a table. Each makes a new key, except `resume`, and returns a `Session`."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncIterator

from engine import TalongError
from p2p import limits
from p2p.addresses import Address, resolve
from p2p.config import Sitter, Terms
from p2p.event_queue import Feed
from p2p.game.phase import Game, Seating
from p2p.lobby.guest import GuestLobby
from p2p.lobby.host import HostLobby
from p2p.lobby.roster import Draft
from p2p.phase import Visit
from p2p.session import Session
from p2p.storage.home import Interrupted
from p2p.storage.journal import Journal, damaged
from p2p.transport.connect import knock, no_rematch
from p2p.transport.endpoint import Station
from p2p.transport.handshake import Caller, Sought, vouch
from p2p.transport.interfaces import Network
from p2p.transport.listener import Door
from p2p.transport.messages import Wish
from p2p.transport.password import hash_password
from protocol import MAX_NAME, Charter, Identity, clean

# Where to listen: at a door that is open already, or on one of some ports. A spectator has none.
_Entrance = Door | tuple[int, ...]


async def host(sitter: Sitter, terms: Terms) -> Session:
    """Open a lobby, which starts the game when it is full."""
    ports = _ports(limits.TABLE_PORT) if terms.port is None else (terms.port,)
    return await _open_lobby(sitter, terms, ports, hash_password(terms.password))


async def practice(sitter: Sitter, terms: Terms) -> Session:
    """Play against bots in all the other seats, with no socket and no lobby."""
    visit = Visit(sitter, Identity.fresh(), Feed(), None)
    draft = Draft.from_terms(terms, sitter.name, visit.identity.key)
    while len(draft.players) < terms.seats:
        draft.seat_bot()
    sitter.home.prepare()
    return Session(Game(visit, Seating(draft.sign(visit.identity))), _rematch)


async def join(
    sitter: Sitter, address: str, password: str | None = None, wait: float = 0.0
) -> Session:
    """Sit down at `HOST[:PORT]`, waiting up to `wait` seconds for a table to be there."""
    ports = _ports()  # the table port is left for a host on this machine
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
        seat = journal.contents.seat
        try:
            charter, identity = Charter.read(seat.charter), Identity(seat.seed)
        except TalongError as error:
            raise damaged(interrupted.path) from error
        visit = Visit(sitter, identity, Feed(), None)
        if seat.port:
            ports = _ports(seat.port)
            async with _arriving(sitter, identity, ports, seat.password_hash) as arrival:
                visit, _ = arrival
        undo.pop_all()
    addresses = {key: Address(*place) for key, place in journal.contents.addresses.items()}
    return Session(Game(visit, Seating(charter, {}, addresses), journal), _rematch)


async def _rematch(past: Game) -> Session:
    """The first member still at the table hosts, at the door where the others know to knock."""
    charter, sitter, station = past.charter, past.visit.sitter, past.visit.station
    own, first = past.visit.identity, past.members[0]
    if own.key in charter.keys:
        sitter = dataclasses.replace(sitter, name=charter.name_of(charter.keys.index(own.key)))
    if station is None:
        return await practice(sitter, _same_terms(past))
    door, secret = station.door or (), station.password_hash
    if own.key == first:
        return await _open_lobby(sitter, _same_terms(past), door, secret, heir_of=own)
    if first not in past.addresses:
        raise no_rematch()
    return await _enter(sitter, past.addresses[first], door, secret, limits.REMATCH_SECONDS, first)


def _same_terms(past: Game) -> Terms:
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
    entrance: _Entrance,
    password_hash: bytes | None,
    heir_of: Identity | None = None,
) -> Session:
    identity = Identity.fresh()
    draft = Draft.from_terms(terms, sitter.name, identity.key)
    lineage = vouch(heir_of, identity) if heir_of else None
    async with _arriving(sitter, identity, entrance, password_hash, lineage) as (visit, station):
        return Session(HostLobby(visit, station, draft), _rematch)


async def _enter(
    sitter: Sitter,
    address: Address,
    entrance: _Entrance,
    password_hash: bytes | None,
    wait: float,
    heir_of: bytes | None = None,
) -> Session:
    async with _arriving(sitter, Identity.fresh(), entrance, password_hash) as (visit, station):
        wish: Wish = "sit" if entrance else "watch"
        name = clean(sitter.name, MAX_NAME)
        caller = Caller(visit.identity, wish, name, station.port, password_hash)
        key, link = await knock(station, address, caller, Sought(heir_of=heir_of), wait)
        return Session(GuestLobby(visit, station, caller, key, link), _rematch)


def _ports(*preferred: int) -> tuple[int, ...]:
    return (*preferred, *limits.SPARE_PORTS, 0)


@contextlib.asynccontextmanager
async def _arriving(
    sitter: Sitter,
    identity: Identity,
    entrance: _Entrance,
    password_hash: bytes | None,
    lineage: bytes | None = None,
) -> AsyncIterator[tuple[Visit, Station]]:
    """A new station, which is closed again unless the block succeeds."""
    feed = Feed()
    station = Station(identity, Network(sitter.interfaces), password_hash, feed.end, lineage)
    sitter.home.prepare()
    try:
        if entrance:
            door = entrance if isinstance(entrance, Door) else Door(station.network, entrance)
            await station.listen(door, sitter.home.seats)
        yield Visit(sitter, identity, feed, station), station
    except BaseException:
        await station.close()
        raise
