"""One stay at one table, as a front end sees it: events come out, and orders go in."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from types import TracebackType
from typing import Protocol, Self

from engine import Move, Text
from p2p import orders
from p2p.errors import Unfinished
from p2p.events import SessionEvent
from p2p.game.phase import GamePhase
from p2p.phase import Phase


class SessionLike(Protocol):
    """All that a front end may ask of a `Session`, so that something else can stand in for one."""

    async def __aenter__(self) -> Self: ...
    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None: ...
    def events(self) -> AsyncIterator[SessionEvent]: ...
    def now(self) -> float: ...
    def order(self, order: orders.SessionOrder) -> None: ...
    async def rematch(self) -> "SessionLike": ...
    async def close(self, *, hurry: bool = False) -> None: ...

    # Shorthand for the commonest orders.

    def move(self, move: Move) -> None:
        self.order(orders.MakeMove(move))

    def chat(self, text: str) -> None:
        self.order(orders.SendChat(text))

    def go_on(self) -> None:
        self.order(orders.GoOn())

    def leave(self) -> None:
        self.order(orders.LeaveTable())

    def start(self) -> None:
        self.order(orders.StartMatch())

    def add_bot(self) -> None:
        self.order(orders.AddBot())

    def remove(self, index: int) -> None:
        self.order(orders.RemovePlayer(index))


class Session(SessionLike):
    """Use it in `async with`. Leaving the block without `leave` keeps the seat for `resume`.

    Orders never block or raise. One that cannot be carried out comes back as a `Refused` event.
    """

    def __init__(
        self, stage: Phase, play_again: Callable[[GamePhase], Awaitable["Session"]]
    ) -> None:
        self._phase = stage  # the parameter's name is released
        self._context = stage.context
        self._play_again = play_again
        self._leaving = False
        self._closed = False
        self._running = asyncio.create_task(self._run())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        await self.close(hurry=error is not None)

    def events(self) -> AsyncIterator[SessionEvent]:
        """Stops after `Ended` or `leave`; raises a `TalongError` if play cannot go on here."""
        return self._context.events.read()

    def now(self) -> float:
        """The time on this seat's clock, in seconds, for a `TurnClock`."""
        return self._context.environment.clock.now()

    def order(self, order: orders.SessionOrder) -> None:
        self._leaving |= isinstance(order, orders.LeaveTable)
        self._phase.obey(order)

    async def rematch(self) -> "Session":
        """After `Ended`: close this session, and open one with the same people and terms."""
        game = self._phase
        if not isinstance(game, GamePhase) or not game.finished:
            raise Unfinished(Text("A rematch can only follow a finished match."), "not_finished")
        endpoint = self._context.endpoint
        with contextlib.ExitStack() as undo:
            if endpoint and endpoint.listener:
                endpoint.keep_listener = True
                undo.callback(endpoint.listener.close)
            await self.close()
            session = await self._play_again(game)
            undo.pop_all()
        return session

    async def close(self, *, hurry: bool = False) -> None:
        """Wait until the others have heard what they must, or in a `hurry` only briefly."""
        if self._closed:
            return
        self._closed = True
        try:
            await self._phase.linger(hurry=hurry)
        finally:
            self._running.cancel()
            await asyncio.wait([self._running])
            await self._let_go()
            self._context.events.end()

    async def _run(self) -> None:
        try:
            while following := await self._phase.run():
                self._phase = following
                if self._leaving:  # asked for just as the lobby was closing
                    following.obey(orders.LeaveTable())
        except Exception as error:
            self._context.events.end(error)
        self._context.events.end()
        await self._let_go()

    async def _let_go(self) -> None:
        try:
            await self._phase.close()
        finally:
            if self._context.endpoint:
                await self._context.endpoint.close()
