"""The one stream of events that a front end reads, and how it ends."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator

from p2p.events import Lobby, SessionEvent
from p2p.limits import MAX_WAITING_EVENTS
from p2p.task_set import wait_for
from protocol import Away, Back, Chat, Impatient, Outnumbered

# What others can cause without end. All else is bounded by the length of the match.
_EXPENDABLE = (Chat, Lobby, Away, Back, Impatient, Outnumbered)


class EventQueue:
    def __init__(self) -> None:
        self._waiting: deque[SessionEvent] = deque()
        self._news = asyncio.Event()
        self._over = False
        self._failure: BaseException | None = None

    def put(self, event: SessionEvent) -> None:
        crowded = len(self._waiting) >= MAX_WAITING_EVENTS
        if not self._over and not (crowded and isinstance(event, _EXPENDABLE)):
            self._waiting.append(event)
            self._news.set()

    def end(self, failure: BaseException | None = None) -> None:
        """The first end counts. The reader gets the failure after the events before it."""
        if not self._over:
            self._over, self._failure = True, failure
            self._news.set()

    async def read(self) -> AsyncIterator[SessionEvent]:
        while self._waiting or not self._over:
            if self._waiting:
                yield self._waiting.popleft()
            else:
                await wait_for(self._news, None)
        if self._failure:
            raise self._failure
