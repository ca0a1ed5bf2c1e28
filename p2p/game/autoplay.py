"""The moves of this machine: the player's, the bots', and the clock's when time runs out."""

import asyncio
import dataclasses
import random
from collections.abc import Iterable

from engine import Move, TalongError, Text, View, choose_move
from p2p.events import Notice, Refused, SessionEvent
from p2p.game.peer_thread import PeerThread
from p2p.phase import SessionContext
from p2p.task_set import TaskSet
from p2p.turn_clock import TurnClock
from protocol import BotTurn, GameEvent, Started, Turn

_PAUSE_SPREAD = 0.27  # so that bots do not play like a metronome


class AutoPlayer:
    """Follows the events to know whose move it is, and sends this machine's moves to the peer."""

    def __init__(self, context: SessionContext, peer_thread: PeerThread) -> None:
        self._context = context
        self._clock = context.environment.clock
        self._timings = context.environment.timings
        self._peer_thread = peer_thread
        self._seeds = random.Random(context.identity.derive("bots"))
        self._seat = -1  # the peer has the words for one who has no seat, or none yet
        self._turn_clock = TurnClock()
        self._refusals: list[tuple[Refused, Turn | None]] = []
        self._tasks = TaskSet(context.events.end)

    def follow(self, events: Iterable[GameEvent]) -> list[SessionEvent]:
        """Take a batch's events, and return the answers to the moves that it refused.

        A refused turn is offered again only if it is still open after these events.
        """
        for event in events:
            self._follow(event)
        answers: list[SessionEvent] = []
        for refused, turn in self._refusals:
            answers += [refused, turn] if turn and turn is self._turn_clock.own else [refused]
        self._refusals.clear()
        return answers

    def move(self, move: Move) -> None:
        """The player's own move. A refusal does not reset the clock."""

        def reply(error: TalongError | None) -> None:
            if error:
                self._refusals.append((Refused(error.text, error.code), self._turn_clock.own))
            else:
                self.stop()

        seat = self._seat
        self._peer_thread.call(lambda peer, now: peer.move(seat, move, now), reply)

    def stop(self) -> None:
        self._turn_clock.close()
        self._tasks.cancel()

    def _follow(self, event: GameEvent) -> None:
        before, now = self._turn_clock.turn, self._clock.now()
        self._turn_clock.follow(event, now)
        if isinstance(event, Started) and event.seat is not None:
            self._seat = event.seat
        if isinstance(event, BotTurn):
            self._tasks.cancel()
            self._tasks.start(self._play(event.view, self._new_rng()))
        elif self._turn_clock.turn is not before:
            self._tasks.cancel()
            if turn := self._turn_clock.own:
                if self._context.sitter.auto:
                    self._tasks.start(self._play(turn.view, self._new_rng()))
                elif (seconds := self._turn_clock.seconds_left(now)) is not None:
                    self._tasks.start(self._play_after(seconds, turn.view, self._new_rng()))

    def _new_rng(self) -> random.Random:
        """One for each turn, so that thinking which is cut short changes no later move."""
        return random.Random(self._seeds.getrandbits(64))

    async def _play(self, view: View, rng: random.Random) -> None:
        pause = self._timings.bot_pause * rng.uniform(1 - _PAUSE_SPREAD, 1 + _PAUSE_SPREAD)
        sitter = self._context.sitter
        ready_at = self._clock.now() + (pause if sitter.bots_pause and not sitter.auto else 0.0)
        move = await self._think(view, rng)
        await self._clock.sleep(ready_at - self._clock.now())
        self._send(view, move, None)

    async def _play_after(self, seconds: float, view: View, rng: random.Random) -> None:
        await self._clock.sleep(seconds)
        move = dataclasses.replace(await self._think(view, rng), call=False)  # only a person calls
        self._send(view, move, Text("Time ran out, so {move} was played for you.", move=move))

    async def _think(self, view: View, rng: random.Random) -> Move:
        level, now = self._context.sitter.level, self._clock.now
        until = now() + self._timings.bot_thinking
        return await asyncio.to_thread(choose_move, view, level, rng, lambda: now() < until)

    def _send(self, view: View, move: Move, notice: Text | None) -> None:
        def reply(error: TalongError | None) -> None:
            # A refusal means that the table has moved on meanwhile, and will ask again.
            if error is None:
                self.stop()
                if notice:
                    self._context.events.put(Notice(notice))

        seat = view.seat
        assert seat is not None
        self._peer_thread.call(lambda peer, now: peer.move(seat, move, now), reply)
