"""The commands that lead to a table: each opens a session and hands it to a front end."""

from __future__ import annotations

import sys
import time
from collections.abc import Coroutine
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import p2p
from cli import async_helpers, plain
from cli.errors import Stopped, UserInterrupt, WrongUsage
from cli.i18n.translate import _
from cli.jsonl import client
from cli.plain.console import full_terminal, open_console
from cli.settings import Settings, at_home
from cli.shared import find_table, records
from cli.stdio import input
from cli.stdio.output import ClosedPipe
from engine import Level, Rules, Text
from protocol import MAX_NAME, clean


@dataclass(frozen=True)
class Visit:
    """Who has come to play, and through which front end. `--json` has no `console`."""

    sitter: p2p.Sitter
    settings: Settings
    console: plain.Console | None
    full_screen: bool

    @classmethod
    def of(
        cls,
        *,
        plain: bool,
        lang: str | None,
        as_json: bool = False,
        name: str | None = None,
        auto: bool = False,
        level: Level = "normal",
        interfaces: tuple[str, ...] = (),
    ) -> Visit:
        home, settings = at_home(lang)
        name = settings.player_name() if name is None else clean(name, MAX_NAME)
        if not name:
            raise WrongUsage(Text("The name is empty. Give --name something that can be shown."))
        if auto and (as_json or not full_terminal()):
            input.allow_background()
        sitter = p2p.Sitter(name, home, interfaces, auto, level)
        console = None if as_json else open_console()
        return cls(sitter, settings, console, not (plain or as_json) and full_terminal())

    @property
    def person(self) -> plain.Console | None:
        """The console, if there is someone at it to answer a question."""
        return self.console if self.console and self.console.person else None

    async def password(self) -> str:
        """A hidden question goes to the terminal itself, so it can be asked under `--json` too."""
        at_terminal = sys.stdin is not None and sys.stdin.isatty()
        return await find_table.require_password(
            self.person or (plain.Console() if at_terminal else None)
        )

    async def sit(self, session: p2p.Session) -> None:
        if self.console is None:
            await client.sit(session, self.sitter.auto)
        elif self.full_screen:
            from cli import screen

            await screen.sit(session, self.sitter, self.settings)
        else:
            await plain.sit(session, self.sitter, self.settings, self.console)

    def run(self, sitting: Coroutine[Any, Any, None], *, resuming: bool = False) -> None:
        """If the sitting is cut short, finds out whether it has left a seat to come back to."""
        began = time.time()
        try:
            async_helpers.run(sitting)
        except (UserInterrupt, ClosedPipe) as cause:
            seats = self.sitter.home.interrupted()
            kept = any(resuming or seat.when.timestamp() >= began - 1 for seat in seats)
            raise Stopped(cause, kept=kept) from cause


def start(visit: Visit) -> None:
    if visit.console is None:
        raise WrongUsage(Text("--json needs a command, such as `talong play --json`."))
    if visit.full_screen:
        from cli import screen

        visit.run(screen.start_screen(visit.sitter, visit.settings))
    else:
        visit.run(plain.start_menu(visit.sitter, visit.settings, visit.console))


def play(visit: Visit, rules: Rules, bots: int) -> None:
    async def sitting() -> None:
        terms = p2p.Terms(rules, seats=bots + 1, bots=bots, turn_time=0)
        await visit.sit(await p2p.practice(visit.sitter, terms))

    rules.check_seats(bots + 1)
    visit.run(sitting())


def host(visit: Visit, terms: p2p.Terms, locked: bool) -> None:
    async def sitting() -> None:
        password = await visit.password() if locked else None
        await visit.sit(await p2p.host(visit.sitter, replace(terms, password=password)))

    if terms.bots >= terms.seats:
        raise WrongUsage(
            Text(
                "There is no room for you and {bots} bots at {seats} seats. "
                "Raise --seats or lower --bots.",
                bots=terms.bots,
                seats=terms.seats,
            )
        )
    terms.rules.check_seats(terms.seats)
    visit.run(sitting())


def join(visit: Visit, target: str | None, wait: float, locked: bool, *, watching: bool) -> None:
    async def sitting() -> None:
        sitter, person = visit.sitter, visit.person
        password = await visit.password() if locked else None
        if visit.console:
            visit.console.say(_("Looking for the table..."))
        if target is not None and p2p.is_address(target):
            address, patience = target, wait
        elif found := await find_table.find_table(
            sitter.interfaces, target, wait, person, watching=watching
        ):
            address, patience = found, 0
        else:
            return
        session = await find_table.enter(
            sitter, address, password, patience, person, watching=watching
        )
        await visit.sit(session)

    visit.run(sitting())


def resume(visit: Visit, name: str | None, table: str | None) -> None:
    async def sitting() -> None:
        if seat := await find_table.find_seat(visit.sitter.home, name, table, visit.person):
            await visit.sit(await p2p.resume(visit.sitter, seat))

    visit.run(sitting(), resuming=True)


def replay(visit: Visit, file: Path) -> None:
    scenes = records.scenes(file)
    if visit.full_screen:
        from cli import screen

        async_helpers.run(screen.show_replay(scenes, visit.settings))
    elif visit.console:
        async_helpers.run(plain.show_replay(scenes, visit.console))
