"""The stage from the signed charter to the saved record: peer, mesh and mover, wired together."""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import Move, Text
from p2p import limits
from p2p.addresses import Address
from p2p.errors import Unfinished
from p2p.events import Notice
from p2p.game.autoplay import Mover
from p2p.game.mesh import Mesh
from p2p.game.peer_thread import Driver, Step
from p2p.phase import Stage, Visit
from p2p.storage.journal import Journal
from p2p.storage.seat_files import Papers
from p2p.transport.link import Link
from p2p.transport.messages import Start
from protocol import BotTurn, Charter, Ended, Peer, Summary

_LOOK_AROUND_SECONDS = 2.0  # time enough to reach players who are still waiting for us

_FAILURES = {
    "dropped": Text(
        "The others have gone on without you, so your seat is lost. "
        "`talong watch` lets you look on if they are still playing."
    ),
    "void": Text(
        "The host showed different players different tables, so this one is void. "
        "Let someone else host."
    ),
}


@dataclass(frozen=True)
class Seating:
    """What a lobby hands on: the charter, the links that it had, and where their keys listen."""

    charter: Charter
    links: Mapping[bytes, Link] = field(default_factory=dict)
    addresses: Mapping[bytes, Address] = field(default_factory=dict)


class Game(Stage):
    """A resumed seat brings its `journal`."""

    def __init__(self, visit: Visit, seating: Seating, journal: Journal | None = None) -> None:
        super().__init__(visit)
        self.charter = charter = seating.charter
        self.members = charter.keys
        self.finished = False
        self._seating = seating
        self._papers = Papers(visit.sitter.home, charter, visit.identity, journal)
        self._driver = Driver(self._papers)
        self._mover = Mover(visit, self._driver, charter.turn_time)
        self._mesh: Mesh | None = None
        self._leaving = False
        self._done_at: float | None = None
        self._settled = asyncio.Event()
        self._in_company_at = time.monotonic()
        self._looked_around_at = 0.0

    @property
    def addresses(self) -> Mapping[bytes, Address]:
        return self._mesh.book.proven if self._mesh else {}

    @property
    def _alone(self) -> bool:
        return self._mesh is not None and self._mesh.alone

    def move(self, move: Move) -> None:
        self._mover.move(move)

    def chat(self, text: str) -> None:
        if self.visit.identity.key in self.charter.keys:
            self._driver.call(lambda peer, now: peer.chat(text, now))
        else:
            self.refuse(Text("Spectators can read the chat, but not write in it."))

    def go_on(self) -> None:
        self._driver.call(Peer.go_on)

    def leave(self) -> None:
        self._leaving = True
        self._driver.call(Peer.leave)

    async def run(self) -> None:
        try:
            await self._begin()
            while True:
                was_alone = self._alone
                step = await self._driver.step(self.addresses)
                self._pass_on(step)
                if self._done_at is None:
                    await self._show(step)
                unheard = step.state == "left" and was_alone  # as just after `resume`
                if self._done_at is not None and step.settled and not unheard:
                    self._settled.set()
        finally:
            self._settled.set()

    async def linger(self, *, hurry: bool) -> None:
        if self._done_at is None and not self._leaving:
            return
        patient = self.finished and not hurry
        patience = limits.LINGER_ENDED_SECONDS if patient else limits.LINGER_LEFT_SECONDS
        waited = time.monotonic() - self._done_at if self._done_at else 0.0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience - waited):
                await self._settled.wait()

    async def close(self) -> None:
        self._mover.stop()
        if self._mesh:
            self._mesh.close()
        await self._driver.close()

    async def _begin(self) -> None:
        """Journal the charter, and only then let anybody else see it."""
        station, seating = self.visit.station, self._seating
        port, secret = (station.port, station.password_hash) if station else (None, None)
        await self._driver.on_thread(lambda: self._papers.begin(port, secret))
        if station:
            failed = self.visit.feed.end
            self._mesh = Mesh(station, self.charter, seating.addresses, self._driver, failed)
            for key, link in seating.links.items():
                if self.visit.identity.key == self.charter.keys[0]:
                    link.send(Start(self.charter.data))
                self._mesh.adopt(key, link, None)

    def _pass_on(self, step: Step) -> None:
        self.members = step.members
        if self._mesh:
            self._mesh.send(step.output.frames)
            self._mesh.members = () if self._settled.is_set() else step.members

    async def _show(self, step: Step) -> None:
        ended = None
        for event in step.output.events:
            self._mover.follow(event)
            if isinstance(event, Ended):
                ended = event
            elif not isinstance(event, BotTurn):
                self.visit.feed.put(event)
        if step.state != "playing":
            await self._conclude(step.state, ended, await self._driver.record())
        elif self._alone:
            await self._look_around()
        else:
            self._in_company_at = time.monotonic()

    async def _conclude(self, state: str, ended: Ended | None, record: bytes | None) -> None:
        self._mover.stop()
        path = await self._driver.on_thread(lambda: self._papers.close_out(record))
        self._done_at = time.monotonic()
        if self._mesh:
            self._mesh.running = False
        if ended:
            self.finished = True
            self.visit.feed.put(dataclasses.replace(ended, record=str(path) if path else None))
        self.visit.feed.end(Unfinished(_FAILURES[state]) if state in _FAILURES else None)

    async def _look_around(self) -> None:
        """Nobody answers. See whether there is anything left to wait for."""
        now, charter, key = time.monotonic(), self.charter, self.visit.identity.key
        if key not in charter.keys:
            if now - self._in_company_at > max(charter.grace, limits.HOST_SILENT_SECONDS):
                raise Unfinished(Text("None of the players can be reached any more."))
        elif now >= max(self._in_company_at, self._looked_around_at) + _LOOK_AROUND_SECONDS:
            self._looked_around_at = now
            if found := await self._driver.on_thread(self._papers.finished_elsewhere):
                await self._accept_finish(*found)

    async def _accept_finish(self, summary: Summary, record: bytes) -> None:
        name = self.charter.name_of(self.charter.keys.index(self.visit.identity.key))
        if dict(zip(summary.players, summary.totals, strict=False)).get(name) is None:
            await self._conclude("dropped", None, record)
        else:
            self.visit.feed.put(Notice(Text("The match was finished while you were away.")))
            ended = Ended(summary.winners, summary.totals, summary.digest, summary.forfeit)
            await self._conclude("ended", ended, record)
        self._settled.set()
