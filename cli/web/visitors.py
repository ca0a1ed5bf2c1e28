"""The browsers that are being served, each with the task that leads it from page to page."""

import asyncio
import time

from cli.web import limits
from cli.web.navigation import browse
from cli.web.store import Store
from cli.web.venue import Venue
from cli.web.visitor import Visitor
from engine import TalongError, Text


class Visitors:
    def __init__(self, venue: Venue, store: Store) -> None:
        self._venue = venue
        self._store = store
        self._visitors: dict[str, Visitor] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def admit(self, browser: str, language: str) -> Visitor:
        """For a page that has just opened. Raises `TalongError` past a limit."""
        visitor = self._visitors.get(browser) or self._add(browser)
        if visitor.open_pages >= limits.MAX_PAGES_PER_BROWSER:
            raise TalongError(Text("Talong is open in too many tabs. Close one of the others."))
        visitor.wished_language = language
        return visitor

    def resume_seats(self) -> None:
        """After a restart, so that no table waits for a phone to wake."""
        for browser in self._store.staying()[: limits.MAX_SEATS]:
            seats = self._store.folder(browser).home.interrupted()
            if seats and time.time() - seats[0].when.timestamp() < limits.RESUME_SECONDS:
                self._add(browser)

    def tables_changed(self) -> None:
        for visitor in self._visitors.values():
            if not visitor.session:
                visitor.refresh()

    async def close(self) -> None:
        tasks = list(self._tasks.values())
        for browser in list(self._visitors):
            self._forget(browser)
        await asyncio.gather(*tasks, return_exceptions=True)

    def _add(self, browser: str) -> Visitor:
        if len(self._visitors) >= limits.MAX_BROWSERS:
            idle = (
                key for key, each in self._visitors.items() if not (each.open_pages or each.session)
            )
            if (oldest := next(idle, None)) is None:
                raise TalongError(
                    Text(
                        "This computer already serves {n} browsers. Wait until somebody leaves.",
                        n=limits.MAX_BROWSERS,
                    )
                )
            self._forget(oldest)
        visitor = Visitor(self._venue, self._store.folder(browser), lambda: self._forget(browser))
        self._visitors[browser] = visitor
        self._tasks[browser] = asyncio.create_task(browse(visitor))
        return visitor

    def _forget(self, browser: str) -> None:
        """Its seat is kept on the disk, and is resumed when the browser returns."""
        if visitor := self._visitors.pop(browser, None):
            visitor.stop_timers()
            self._tasks.pop(browser).cancel()
