"""Tells the player how far the check of a saved match has come, and stops it when they cancel."""

import asyncio
from concurrent.futures import CancelledError

from p2p.environment import Clock
from p2p.event_queue import EventQueue
from p2p.events import Loading

EVERY_S = 1.0


class LoadingReport:
    def __init__(self, events: EventQueue, clock: Clock) -> None:
        self._events = events
        self._now = clock.now
        self._loop = asyncio.get_running_loop()
        self._due = self._now() + EVERY_S
        self._cancelled = False

    def restart(self) -> None:
        """A check that is over within a second needs no word."""
        self._due = self._now() + EVERY_S

    def cancel(self) -> None:
        self._cancelled = True

    def tell(self, done: int, total: int) -> None:
        """Called on the peer's thread."""
        if self._cancelled:
            raise CancelledError
        if (now := self._now()) >= self._due:
            self._due = now + EVERY_S
            self._loop.call_soon_threadsafe(self._events.put, Loading(done, total))
