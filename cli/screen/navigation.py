"""The way from page to page: from the start screen to a table and its rematches, and back."""

import asyncio
from collections.abc import Awaitable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import p2p
import protocol
from cli.i18n.translate import _
from cli.screen.app import Terminal
from cli.screen.pages.history import HistoryPage
from cli.screen.pages.new_table import MAX_PASSWORD, NewTable
from cli.screen.pages.replay import ReplayPage
from cli.screen.pages.session import Sitting
from cli.screen.pages.settings import Question
from cli.screen.pages.start import Join, PastGames, StartPage, Wish
from cli.screen.pages.waiting import Waiting
from cli.screen.widgets import markup
from cli.screen.widgets.dialogs import Dialog
from cli.screen.widgets.text_input import Field
from cli.shared import records
from engine import TalongError, Text

T = TypeVar("T")


async def browse(terminal: Terminal, sitter: p2p.Sitter) -> None:
    """Whatever goes wrong at a table is told on the start screen, and ends nothing."""
    start = StartPage(sitter, terminal.settings)
    trouble = None
    while True:
        start.reopen()
        start.overlay, trouble = trouble, None
        await terminal.show(start, start.follow(terminal.refresh))
        if start.wish is None:
            return
        try:
            await _grant(terminal, start.sitter, start.wish)
        except TalongError as error:
            trouble = Dialog(markup.text(error.text), _("Back"))


async def stay(terminal: Terminal, session: p2p.Session | None, sitter: p2p.Sitter) -> str:
    """Returns how the last match ended, if it did."""
    result = ""
    while session:
        async with session:
            sitting = Sitting(session, terminal.settings.remind, sitter.auto)
            await terminal.show(sitting, sitting.follow(terminal.refresh))
            result = sitting.result
            if not sitting.wants_rematch:
                await _await(terminal, Waiting(_("Leaving the table…"), False), session.close())
                break
            waiting = Waiting(_("Waiting for the rematch to open…"))
            session = await _await(terminal, waiting, session.rematch())
    return result


async def step_through(terminal: Terminal, scenes: Sequence[protocol.Scene]) -> None:
    events = (scene.event for scene in scenes)
    started = next((event for event in events if isinstance(event, protocol.Started)), None)
    if started is None:
        raise TalongError(
            Text("This match stopped before the deal, so there is nothing to replay.")
        )
    await terminal.show(ReplayPage(started, scenes))


async def _grant(terminal: Terminal, sitter: p2p.Sitter, wish: Wish) -> None:
    match wish:
        case PastGames():
            await _look_back(terminal, sitter.home)
            return
        case Join():
            session = await _enter(terminal, sitter, wish)
        case NewTable():
            opening = p2p.host if wish.online else p2p.practice
            session = await opening(replace(sitter, level=wish.level), wish.terms)
        case p2p.Interrupted():
            waiting = Waiting(_("Finding your seat again…"))
            session = await _await(terminal, waiting, p2p.resume(sitter, wish))
    await stay(terminal, session, sitter)


async def _enter(terminal: Terminal, sitter: p2p.Sitter, wish: Join) -> p2p.Session | None:
    enter = p2p.watch if wish.watch else p2p.join
    password = None
    while True:
        try:
            waiting = Waiting(_("Connecting to {address}…", address=wish.address))
            return await _await(terminal, waiting, enter(sitter, wish.address, password))
        except p2p.NeedsPassword:
            password = await _ask_password(terminal, "")
        except p2p.WrongPassword as error:
            password = await _ask_password(terminal, markup.text(error.text))
        if password is None:
            return None


async def _ask_password(terminal: Terminal, problem: str) -> str | None:
    answers: list[str] = []
    field = Field(limit=MAX_PASSWORD, secret=True)
    about = _("Ask the host for it.")
    question = Question(_("This table has a password"), _("Password"), about, field, answers.append)
    question.problem = problem
    await terminal.show(question)
    return answers[0] if answers else None


async def _look_back(terminal: Terminal, home: p2p.Home) -> None:
    problems: list[str] = []
    reading = asyncio.to_thread(list, records.past_games(home, problems.append))
    games = await _await(terminal, Waiting(_("Reading the records…")), reading)
    if games is None:
        return
    history = HistoryPage(games, problems[0] if problems else "")
    await terminal.show(history)
    while history.chosen:
        if scenes := await _check(terminal, history.chosen):
            await step_through(terminal, scenes)
        history.done, history.chosen = False, None
        await terminal.show(history)


class _Abandoned(Exception):
    """Stops a thread whose result nobody waits for any more."""


async def _check(terminal: Terminal, path: Path) -> list[protocol.Scene] | None:
    waiting = Waiting(_("Checking the record…"))

    def report(done: int, total: int) -> None:
        if waiting.done:
            raise _Abandoned
        waiting.fraction = done / max(total, 1)
        terminal.refresh()

    checking = asyncio.to_thread(lambda: protocol.replay(records.read_record(path), report))
    return await _await(terminal, waiting, checking)


async def _await(terminal: Terminal, waiting: Waiting, work: Awaitable[T]) -> T | None:
    """None if the player gives up waiting."""
    results: list[T] = []

    async def working() -> None:
        try:
            results.append(await work)
        finally:
            waiting.close()

    await terminal.show(waiting, working())
    return results[0] if results else None
