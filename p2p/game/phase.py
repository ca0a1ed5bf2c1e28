"""The phase from the signed charter to the saved record: peer, mesh and autoplayer together."""

import asyncio
import contextlib
import dataclasses
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from engine import Level, TalongError, Text
from p2p import orders
from p2p.addresses import Address
from p2p.errors import StorageError, Unfinished
from p2p.events import Deserted, Notice
from p2p.game.autoplay import AutoPlayer
from p2p.game.loading import LoadingReport
from p2p.game.long_waits import LongWaits
from p2p.game.mesh import Mesh
from p2p.game.peer_orders import call_for
from p2p.game.peer_thread import BatchResult, PeerThread
from p2p.game.retelling import RetellingOrder
from p2p.phase import Phase, SessionContext
from p2p.storage.card_lock import CardSeal
from p2p.storage.journal import JournalHeader
from p2p.storage.seat_files import SeatFiles
from p2p.task_set import TaskSet
from p2p.transport.link import Link
from p2p.transport.messages import Start
from protocol import (
    MAX_NAME,
    Adjourned,
    BotTurn,
    Charter,
    Chat,
    Ended,
    Identity,
    Peer,
    PeerStatus,
    Summary,
    clean,
)

_FAILURES = {
    PeerStatus.DROPPED: Text(
        "The others have gone on without you, so your seat is lost. "
        "If they are still playing, `talong join --late` asks for it back."
    ),
    PeerStatus.SUPERSEDED: Text(
        "Your seat has been taken up on another computer or in another window. Play on there."
    ),
    PeerStatus.VOID: Text(
        "The host showed different players different tables, so this one is void. "
        "Let someone else host."
    ),
}
_WAITED_TOO_LONG = Text(
    "Too few players have been here for too long, so the match is adjourned. "
    "`talong resume` takes it up again."
)


@dataclass(frozen=True)
class Handover:
    """What a lobby hands on: the charter, the links that it had, and where their keys listen.

    `seats` counts the empty ones too, which the charter does not, and `levels` are the bots'.
    A `returning` key comes from the disk, and so may have played already.
    """

    charter: Charter
    links: Mapping[bytes, Link] = field(default_factory=dict)
    addresses: Mapping[bytes, Address] = field(default_factory=dict)
    seats: int = 0
    levels: Mapping[str, Level] = field(default_factory=dict)
    returning: bool = False


class GamePhase(Phase):
    """A resumed seat brings its `files`. `charter` is the one in force."""

    def __init__(
        self, context: SessionContext, handover: Handover, files: SeatFiles | None = None
    ) -> None:
        super().__init__(context)
        self.charter = handover.charter
        self.members = self.charter.keys
        self.seats = handover.seats
        self.levels = handover.levels
        self.finished = False
        self.promised: Mapping[bytes, str] = {}  # a seat, which these spectators have yet to get
        # These two are known once the match is over.
        self.lasting_keys: Mapping[bytes, bytes] = {}
        self.record: bytes | None = None
        self._handover = handover
        self._now = context.environment.clock.now
        self._timings = context.environment.timings
        self._files = files or SeatFiles(context.user.home, self._new_header())
        self._resumed = bool(files) or handover.returning
        self._locked = not self._can_open_cards
        self._lasting: Identity | None = None
        self._loading = LoadingReport(context.events, context.environment.clock)
        self._peer_thread = PeerThread(self._files, self._make_peer, context.environment.clock)
        self._autoplayer = AutoPlayer(context, self._peer_thread, self.levels)
        self._waits = LongWaits(
            self._timings, self.charter.grace, self._now(), resumed=self._resumed
        )
        self._retelling = RetellingOrder(attended=context.user.attended)
        self._mesh: Mesh | None = None
        self._tasks = TaskSet(context.events.end)
        self._leaving = self._deserted = self._gave_up = False
        self._done_at: float | None = None
        self._patience = self._timings.linger_left
        self._settled = asyncio.Event()
        if context.standing.idle:
            self.handle_order(orders.BeIdle())

    @property
    def addresses(self) -> Mapping[bytes, Address]:
        return self._mesh.book.proven if self._mesh else {}

    @property
    def goes_on(self) -> bool:
        """Is the match over, and the next lobby to follow in the same session?"""
        return self.finished and self.context.user.stays and not self._leaving

    @property
    def _alone(self) -> bool:
        return self._mesh is not None and self._mesh.alone

    @property
    def _others_have_moved_on(self) -> bool:
        """To the next lobby, where no link of this match leads, before this seat was resumed."""
        if self._done_at is None or not (self._resumed and self.finished and self._alone):
            return False
        return self._now() - self._done_at > self._timings.look_around

    @property
    def _can_open_cards(self) -> bool:
        return not self._files.with_cards(self.context.user.card_lock).is_locked

    @property
    def _seated(self) -> bool:
        return self.context.identity.key in self.charter.keys

    def handle_order(self, order: orders.SessionOrder) -> None:
        self._leaving |= isinstance(order, orders.LeaveTable)
        match order:
            case orders.MakeMove(move):
                self._autoplayer.move(move)
            case orders.SitOut() if not self._seated:
                self.refuse(Text("You have no seat in this match, so you cannot move."), "no_seat")
            case orders.SitOut(on):
                self._autoplayer.sit_out(on)
            case orders.AskForSeat() if self._seated:
                super().handle_order(order)
            case orders.AskForSeat():
                self.context.standing.note(order)
                self._tasks.start(self._ask_for_seat())
            case _ if call := call_for(order, self.seats):
                self.context.standing.note(order)
                self._peer_thread.call(call, self._answer)
            case _:
                super().handle_order(order)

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
            async with asyncio.timeout(self._patience):
                while not self._settled.is_set():
                    await self._next_batch()
        self._settled.set()

    async def linger(self, *, hurry: bool) -> None:
        if self._done_at is None and not self._leaving:
            return
        patience = self._timings.linger_left if hurry else self._patience
        waited = self._now() - self._done_at if self._done_at else 0.0
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(patience - waited):
                await self._settled.wait()

    async def close(self) -> None:
        self._tasks.cancel()
        self._loading.cancel()
        self._autoplayer.stop()
        if self._mesh:
            self._mesh.close()
        await self._peer_thread.close()

    def _new_header(self) -> JournalHeader:
        context, endpoint = self.context, self.context.endpoint
        port, secret = (endpoint.port, endpoint.password_hash) if endpoint else (None, None)
        seed, name = context.identity.seed, clean(context.user.name, MAX_NAME)
        lock = context.user.card_lock
        table = self.seats, dict(self.levels), CardSeal(lock.fingerprint) if lock else None
        return JournalHeader(seed, self.charter.data, int(time.time()), port, secret, name, *table)

    def _make_peer(self, now: float) -> Peer:
        context, user = self.context, self.context.user
        source = context.environment.new_identity() if self._resumed else context.identity
        return self._files.make_peer(
            now,
            self._lasting,
            lock=None if self._locked else user.card_lock,
            resumed=self._resumed,
            run=source.derive("run")[:16],
            attended=user.attended,
            progress=self._loading.tell,
        )

    async def _unlock(self) -> None:
        """The locked peer has seen no cards, so a new one reads the match again."""
        await self._peer_thread.restart()
        self._locked, self._resumed = False, True
        self._loading.restart()
        if self._mesh:
            self._mesh.relink()
        self.handle_order(orders.BeIdle(self.context.standing.idle))

    def _find_finish(self) -> tuple[Summary, bytes] | None:
        self._loading.restart()
        return self._files.finished_elsewhere(self._loading.tell)

    async def _begin(self) -> None:
        """Journal the charter, and only then let anybody else see it."""
        context, handover, on_thread = self.context, self._handover, self._peer_thread.on_thread
        if self._seated:
            await on_thread(self._files.begin)
        context.lobby_seat.seat = None
        await on_thread(context.lobby_seat.write)
        if self.charter.dialect.latecomers:
            try:
                make = context.environment.new_identity
                self._lasting = await on_thread(lambda: self._files.lasting_key(make))
            except StorageError as error:
                context.events.put(Notice(error.text))
        if context.endpoint:
            self._mesh = Mesh(context.endpoint, self.charter, handover.addresses, self._peer_thread)
            for key, link in handover.links.items():
                if context.identity.key == self.charter.keys[0]:
                    link.send(Start(self.charter.data))
                self._mesh.adopt(key, link, None)
        if context.standing.wants_seat:
            self.handle_order(orders.AskForSeat())

    async def _ask_for_seat(self) -> None:
        """A player must listen on a port, and the others must know of it."""
        endpoint = self.context.endpoint
        if endpoint and endpoint.port is None:
            await self.context.listen()
            await self._peer_thread.on_thread(lambda: self._files.listens_on(endpoint.port))
            if self._mesh:
                self._mesh.call_again()
        on = self.context.standing.wants_seat
        self._peer_thread.call(lambda peer, now: peer.ask_for_seat(on, now), self._answer)

    def _answer(self, error: TalongError | None) -> None:
        if error:
            self.refuse(error.text, error.code)

    async def _next_batch(self) -> None:
        if self._locked and self._done_at is None and self._can_open_cards:
            await self._unlock()
        was_alone = self._alone
        result = await self._peer_thread.run_batch(self.addresses)
        self.charter, self.members, self.promised = result.charter, result.members, result.promised
        self.context.standing.wants_seat &= not self._seated
        if self._mesh:
            self._mesh.follow(result.charter, () if self._settled.is_set() else result.members)
            self._mesh.send(result.output.frames)
        if self._done_at is None:
            await self._show(result)
        else:
            for event in result.output.events:
                if isinstance(event, Chat):  # It was on its way when the match ended.
                    self.context.events.put(event)
        unheard = result.status is PeerStatus.LEFT and was_alone  # as just after `resume`
        all_have_heard = self._done_at is not None and result.settled and not unheard
        if all_have_heard or self._others_have_moved_on:
            self._settled.set()

    async def _show(self, result: BatchResult) -> None:
        output = result.output
        events = [*output.recap, *output.events]
        if not self._locked:  # Else nobody is looking, and all is told anew when somebody is.
            live = [*self._autoplayer.follow(events, result.now), *output.events]
            for event in self._retelling.to_show(output, live):
                if not isinstance(event, BotTurn | Ended | Adjourned):
                    self.context.events.put(event)
        if result.status is PeerStatus.PLAYING:
            self._waits.follow(events, self._now(), alone=self._alone)
            if not self._retelling.under_way:
                await self._mind_the_wait()
        else:
            last = next((event for event in events if isinstance(event, Ended | Adjourned)), None)
            await self._conclude(result.status, last, await self._peer_thread.record())

    async def _mind_the_wait(self) -> None:
        waits, on_thread = self._waits, self._peer_thread.on_thread
        if not self._seated:
            if waits.nobody_to_watch:
                raise Unfinished(Text("None of the players can be reached any more."), "deserted")
            return
        if self._files.adjourned and not self._alone:
            await on_thread(lambda: self._files.mark(adjourned=False))
        if waits.deserted != self._deserted:
            self._deserted = waits.deserted
            self.context.events.put(Deserted(self._deserted))
        if waits.stuck_too_long and not (self.context.user.attended or self._gave_up):
            self._gave_up = True
            self._peer_thread.call(Peer.adjourn_alone)
        if waits.take_look_around() and (found := await on_thread(self._find_finish)):
            await self._accept_finish(*found)

    async def _conclude(
        self, status: PeerStatus, last: Ended | Adjourned | None, record: bytes | None
    ) -> None:
        self._autoplayer.stop()
        self.record, self.lasting_keys = record, await self._peer_thread.lasting_keys()
        path = None
        if status is not PeerStatus.SUPERSEDED:  # The seat may yet be taken up here again.
            put_by = self._files.adjourn if isinstance(last, Adjourned) else self._files.close_out
            path = await self._peer_thread.on_thread(lambda: put_by(record))
        self._done_at, self.finished = self._now(), isinstance(last, Ended)
        if self._mesh:
            self._mesh.running = False
        if last:
            self.context.events.put(dataclasses.replace(last, record=str(path) if path else None))
        if self._gave_up and isinstance(last, Adjourned):
            self.context.events.end(Unfinished(_WAITED_TOO_LONG, "adjourned"))
        elif status in _FAILURES:
            self.context.events.end(Unfinished(_FAILURES[status], status.value))
        else:
            self._patience = self._timings.linger_ended if last else self._patience
            if not self.goes_on:
                self.context.events.end()

    async def _accept_finish(self, summary: Summary, record: bytes) -> None:
        name = self.charter.name_of(self.charter.keys.index(self.context.identity.key))
        if dict(zip(summary.players, summary.totals, strict=False)).get(name) is None:
            await self._conclude(PeerStatus.DROPPED, None, record)
        else:
            self.context.events.put(Notice(Text("The match was finished while you were away.")))
            await self._conclude(PeerStatus.ENDED, summary.as_event(), record)
        self._settled.set()
