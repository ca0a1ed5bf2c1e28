"""One visit to one table, as a front end sees it: events come out, and orders go in."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from types import TracebackType
from typing import Self

from engine import Move, Text
from p2p.errors import Unfinished
from p2p.game.phase import Game
from p2p.phase import Stage
from protocol import Event


class Session:
    """Use it in `async with`. Leaving the block without `leave` keeps the seat for `resume`.

    Orders never block or raise. One that cannot be carried out comes back as a `Refused` event.
    """

    def __init__(self, stage: Stage, play_again: Callable[[Game], Awaitable["Session"]]) -> None:
        self._stage = stage
        self._visit = stage.visit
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

    def events(self) -> AsyncIterator[Event]:
        """Stops after `Ended` or `leave`; raises a `TalongError` if play cannot go on here."""
        return self._visit.feed.read()

    def move(self, move: Move) -> None:
        self._stage.move(move)

    def chat(self, text: str) -> None:
        self._stage.chat(text)

    def go_on(self) -> None:
        """Agree to go on at once without those who are away."""
        self._stage.go_on()

    def leave(self) -> None:
        """Give up the seat for good."""
        self._leaving = True
        self._stage.leave()

    def start(self) -> None:
        self._stage.start()

    def add_bot(self) -> None:
        self._stage.add_bot()

    def remove(self, index: int) -> None:
        """Remove a bot, or turn a guest away, by index into `Lobby.players`."""
        self._stage.remove(index)

    async def rematch(self) -> "Session":
        """After `Ended`: close this session, and open one with the same people and terms."""
        game = self._stage
        if not isinstance(game, Game) or not game.finished:
            raise Unfinished(Text("A rematch can only follow a finished match."))
        station = self._visit.station
        with contextlib.ExitStack() as undo:
            if station and station.door:
                station.leave_door_open = True
                undo.callback(station.door.close)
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
            await self._stage.linger(hurry=hurry)
        finally:
            self._running.cancel()
            await asyncio.wait([self._running])
            await self._let_go()
            self._visit.feed.end()

    async def _run(self) -> None:
        try:
            while following := await self._stage.run():
                self._stage = following
                if self._leaving:  # asked for just as the lobby was closing
                    following.leave()
        except Exception as error:
            self._visit.feed.end(error)
        self._visit.feed.end()
        await self._let_go()

    async def _let_go(self) -> None:
        try:
            await self._stage.close()
        finally:
            if self._visit.station:
                await self._visit.station.close()
