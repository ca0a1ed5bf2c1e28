"""Who moves for this machine: the player, a bot, or the clock when time runs out."""

import asyncio
import dataclasses
import random
import time

from engine import Move, TalongError, Text, View, choose_move
from p2p.events import Notice, Refused
from p2p.game.peer_thread import Driver
from p2p.phase import Visit
from p2p.task_set import Tasks
from protocol import BotTurn, Dealt, Ended, Event, Moved, Scored, Started, Turn

_PAUSE_SECONDS = (0.8, 1.4)  # long enough to see what the last player did
_THINKING_SECONDS = 0.45


class Mover:
    """Follows the events to know whose move it is, and sends this machine's moves to the peer."""

    def __init__(self, visit: Visit, driver: Driver, turn_time: float) -> None:
        self._sitter = visit.sitter
        self._feed = visit.feed
        self._driver = driver
        self._turn_time = turn_time
        self._rng = random.Random()
        self._seat: int | None = None
        self._own_turn: Turn | None = None
        self._tasks = Tasks(visit.feed.end)

    def follow(self, event: Event) -> None:
        if isinstance(event, Started | Dealt | Turn | Moved | Scored | Ended):
            self.stop()
        match event:
            case Started():
                self._seat = event.seat
            case BotTurn(view):
                self._tasks.start(self._play(view))
            case Turn(view) if view.seat is not None and view.turn == view.seat:
                self._own_turn = event
                if self._sitter.auto:
                    self._tasks.start(self._play(view))
                elif self._turn_time:
                    self._tasks.start(self._run_clock(view))

    def move(self, move: Move) -> None:
        """The player's own move. A refusal does not reset the clock."""

        def reply(error: TalongError | None) -> None:
            if error is None:
                self.stop()
                return
            self._feed.put(Refused(error.text))
            if self._own_turn:
                self._feed.put(self._own_turn)

        # The peer has the words for one who has no seat, or none yet.
        seat = -1 if self._seat is None else self._seat
        self._driver.call(lambda peer, now: peer.move(seat, move, now), reply)

    def stop(self) -> None:
        self._own_turn = None
        self._tasks.cancel()

    async def _play(self, view: View) -> None:
        pause = 0.0 if self._sitter.auto else self._rng.uniform(*_PAUSE_SECONDS)
        ready_at = time.monotonic() + pause
        move = await self._think(view)
        await asyncio.sleep(ready_at - time.monotonic())
        self._send(view, move, None)

    async def _run_clock(self, view: View) -> None:
        await asyncio.sleep(self._turn_time)
        move = dataclasses.replace(await self._think(view), call=False)  # only a person calls
        self._send(view, move, Text("Time ran out, so {move} was played for you.", move=move))

    async def _think(self, view: View) -> Move:
        until = time.monotonic() + _THINKING_SECONDS
        return await asyncio.to_thread(
            choose_move, view, self._sitter.level, self._rng, lambda: time.monotonic() < until
        )

    def _send(self, view: View, move: Move, notice: Text | None) -> None:
        def reply(error: TalongError | None) -> None:
            # A refusal means that the table has moved on meanwhile, and will ask again.
            if error is None:
                self.stop()
                if notice:
                    self._feed.put(Notice(notice))

        seat = view.seat
        assert seat is not None
        self._driver.call(lambda peer, now: peer.move(seat, move, now), reply)
