"""The phase from the signed charter to the saved record: peer, mesh and autoplayer together."""

import asyncio
import contextlib
import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import Text
from p2p import orders
from p2p.addresses import Address
from p2p.errors import Unfinished
from p2p.events import Notice
from p2p.game.autoplay import AutoPlayer
from p2p.game.mesh import Mesh
from p2p.game.peer_thread import BatchResult, PeerThread
from p2p.phase import Phase, SessionContext
from p2p.storage.journal import Journal
from p2p.storage.seat_files import SeatFiles
from p2p.transport.link import Link
from p2p.transport.messages import Start
from protocol import BotTurn, Charter, Chat, Ended, Peer, PeerStatus, Summary

_FAILURES = {
    PeerStatus.DROPPED: Text(
        "The others have gone on without you, so your seat is lost. "
        "`talong watch` lets you look on if they are still playing."
    ),
    PeerStatus.VOID: Text(
        "The host showed different players different tables, so this one is void. "
        "Let someone else host."
    ),
}


@dataclass(frozen=True)
class Handover:
    """What a lobby hands on: the charter, the links that it had, and where their keys listen.

    `seats` counts the empty ones too, which the charter does not.
    """

    charter: Charter
    links: Mapping[bytes, Link] = field(default_factory=dict)
    addresses: Mapping[bytes, Address] = field(default_factory=dict)
    seats: int = 0


class GamePhase(Phase):
    """A resumed seat brings its `journal`."""

    def __init__(
        self, context: SessionContext, handover: Handover, journal: Journal | None = None
    ) -> None:
        super().__init__(context)
        self.charter = charter = handover.charter
        self.members = charter.keys
        self.finished = False
        self.seats = handover.seats
        self._handover = handover
        self._now = context.environment.clock.now
        self._timings = context.environment.timings
        self._files = SeatFiles(context.sitter.home, charter, context.identity, journal)
        self._peer_thread = PeerThread(self._files, context.environment.clock)
        self._autoplayer = AutoPlayer(context, self._peer_thread)
        self._mesh: Mesh | None = None
        self._leaving = False
        self._done_at: float | None = None
        self._settled = asyncio.Event()
        self._in_company_at = self._now()
        self._looked_around_at = 0.0

    @property
    def addresses(self) -> Mapping[bytes, Address]:
        return self._mesh.book.proven if self._mesh else {}

    @property
    def versions(self) -> Mapping[bytes, int]:
        return self._mesh.versions if self._mesh else {}

    @property
    def goes_on(self) -> bool:
        """Is the match over, and the next lobby to follow in the same session?"""
        return self.finished and self.context.sitter.stays and not self._leaving

    @property
    def _alone(self) -> bool:
        return self._mesh is not None and self._mesh.alone

    def obey(self, order: orders.SessionOrder) -> None:
        match order:
            case orders.MakeMove(move):
                self._autoplayer.move(move)
            case orders.SendChat(text):
                self._peer_thread.call(lambda peer, now: peer.chat(text, now))
            case orders.GoOn():
                self._peer_thread.call(Peer.go_on)
            case orders.LeaveTable():
                self._leaving = True
                self._peer_thread.call(Peer.leave)
            case _:
                super().obey(order)

    async def run(self) -> None:
        """Returns only for a seat that stays, as soon as the match is over."""
        try:
            await self._begin()
            while not self.goes_on:
                await self._next_batch()
        except BaseException:
            self._settled.set()
            raise

    async def see_out(self) -> None:
        """After `run`: go on until the others have heard the result, or for long enough."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(self._timings.linger_ended):
                while not self._settled.is_set():
                    await self._next_batch()
        self._settled.set()

    async def _next_batch(self) -> None:
        was_alone = self._alone
        result = await self._peer_thread.run_batch(self.addresses)
        self._pass_on(result)
        if self._done_at is None:
            await self._show(result)
        else:
            for event in result.output.events:
                if isinstance(event, Chat):  # It was on its way when the match ended.
                    self.context.events.put(event)
        unheard = result.status is PeerStatus.LEFT and was_alone  # as just after `resume`
        if self._done_at is not None and result.settled and not unheard:
            self._settled.set()

    async def linger(self, *, hurry: bool) -> None:
        if self._done_at is None and not self._leaving:
            return
        patient = self.finished and not hurry
        patience = self._timings.linger_ended if patient else self._timings.linger_left
        waited = self._now() - self._done_at if self._done_at else 0.0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience - waited):
                await self._settled.wait()

    async def close(self) -> None:
        self._autoplayer.stop()
        if self._mesh:
            self._mesh.close()
        await self._peer_thread.close()

    async def _begin(self) -> None:
        """Journal the charter, and only then let anybody else see it."""
        endpoint, handover = self.context.endpoint, self._handover
        port, secret = (endpoint.port, endpoint.password_hash) if endpoint else (None, None)
        await self._peer_thread.on_thread(lambda: self._files.begin(port, secret))
        if endpoint:
            self._mesh = Mesh(endpoint, self.charter, handover.addresses, self._peer_thread)
            for key, link in handover.links.items():
                if self.context.identity.key == self.charter.keys[0]:
                    link.send(Start(self.charter.data))
                self._mesh.adopt(key, link, None)

    def _pass_on(self, result: BatchResult) -> None:
        self.members = result.members
        if self._mesh:
            self._mesh.send(result.output.frames)
            self._mesh.members = () if self._settled.is_set() else result.members

    async def _show(self, result: BatchResult) -> None:
        ended = None
        events = result.output.events
        for event in (*self._autoplayer.follow(events), *events):
            if isinstance(event, Ended):
                ended = event
            elif not isinstance(event, BotTurn):
                self.context.events.put(event)
        if result.status is not PeerStatus.PLAYING:
            await self._conclude(result.status, ended, await self._peer_thread.record())
        elif self._alone:
            await self._look_around()
        else:
            self._in_company_at = self._now()

    async def _conclude(
        self, status: PeerStatus, ended: Ended | None, record: bytes | None
    ) -> None:
        self._autoplayer.stop()
        path = await self._peer_thread.on_thread(lambda: self._files.close_out(record))
        self._done_at = self._now()
        if self._mesh:
            self._mesh.running = False
        if ended:
            self.finished = True
            self.context.events.put(dataclasses.replace(ended, record=str(path) if path else None))
        if not self.goes_on:
            self.context.events.end(
                Unfinished(_FAILURES[status], status.value) if status in _FAILURES else None
            )

    async def _look_around(self) -> None:
        """Nobody answers. See whether there is anything left to wait for."""
        now, charter, key = self._now(), self.charter, self.context.identity.key
        if key not in charter.keys:
            if now - self._in_company_at > max(charter.grace, self._timings.host_silent):
                raise Unfinished(Text("None of the players can be reached any more."), "deserted")
        elif now >= max(self._in_company_at, self._looked_around_at) + self._timings.look_around:
            self._looked_around_at = now
            if found := await self._peer_thread.on_thread(self._files.finished_elsewhere):
                await self._accept_finish(*found)

    async def _accept_finish(self, summary: Summary, record: bytes) -> None:
        name = self.charter.name_of(self.charter.keys.index(self.context.identity.key))
        if dict(zip(summary.players, summary.totals, strict=False)).get(name) is None:
            await self._conclude(PeerStatus.DROPPED, None, record)
        else:
            self.context.events.put(Notice(Text("The match was finished while you were away.")))
            ended = Ended(summary.winners, summary.totals, summary.digest, summary.forfeit)
            await self._conclude(PeerStatus.ENDED, ended, record)
        self._settled.set()
