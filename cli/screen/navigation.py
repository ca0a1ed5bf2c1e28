"""The way from page to page: from the start screen to a table and its rematches, and back."""

import asyncio
from collections.abc import Awaitable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

import p2p
import protocol
from cli.i18n.translate import _
from cli.screen.app import Terminal
from cli.screen.pages.form import FormPage
from cli.screen.pages.lesson import LessonPane
from cli.screen.pages.replay import ReplayPage
from cli.screen.pages.session import SessionPage
from cli.screen.pages.standings import StandingsPage
from cli.screen.pages.start import StartPage
from cli.screen.pages.waiting import Waiting
from cli.screen.widgets import markup
from cli.screen.widgets.dialogs import Dialog, Question
from cli.screen.widgets.text_input import Field
from cli.settings import Settings
from cli.shared import records
from cli.shared.find_table import with_password
from cli.shared.forms.results import HistoryMenu, StandingsForm, archive_of
from cli.shared.forms.start import Join, Learn, PutAway, Wish
from cli.shared.forms.table import MAX_PASSWORD
from cli.shared.learning.coach import Coached
from cli.shared.narration import Narrator
from cli.shared.new_table import NewTable
from cli.shared.seat_controller import SeatController
from cli.shared.table_state import TableState
from cli.stdio import output
from engine import Rules, TalongError

T = TypeVar("T")


async def start_screen(sitter: p2p.Sitter, settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(_browse(terminal, sitter))


async def sit(session: p2p.SessionLike, sitter: p2p.Sitter, settings: Settings) -> None:
    """From the lobby to the last match. Closes the session, and leaves the result in view."""
    terminal = Terminal(settings)
    table = await terminal.run(_stay(terminal, session, sitter))
    if (match := table.match or table.last_match) and match.over:
        output.show(Narrator(match.started).tell(match.over))


async def learn(rules: Rules, sitter: p2p.Sitter, settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(_carry_out(terminal, sitter, Learn(rules)))


async def show_replay(scenes: Sequence[protocol.Scene], settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(_replay(terminal, scenes))


async def _browse(terminal: Terminal, sitter: p2p.Sitter) -> None:
    """Whatever goes wrong at a table is told on the start screen, and ends nothing."""
    start = StartPage(sitter, terminal.settings)
    trouble = None
    while True:
        start.reopen()
        start.overlay, trouble = trouble, None
        await terminal.show(start, start.follow(terminal.refresh))
        if (wish := start.menu.wish) is None:
            return
        try:
            await _carry_out(terminal, start.menu.sitter, wish)
        except TalongError as error:
            trouble = Dialog(markup.text(error.text), _("Back"))


async def _stay(terminal: Terminal, session: p2p.SessionLike, sitter: p2p.Sitter) -> TableState:
    async with session:
        seat = SeatController(session, sitter.auto)
        page = SessionPage(seat, terminal.settings.remind, sitter)
        await terminal.show(page, page.follow(terminal.refresh))
        await _await(terminal, Waiting(_("Leaving the table…"), False), seat.close())
    return seat.table


async def _carry_out(terminal: Terminal, sitter: p2p.Sitter, wish: Wish) -> None:
    session: p2p.SessionLike | None = None
    match wish:
        case "history" | "standings":
            await _look_back(terminal, sitter.home, standings=wish == "standings")
        case PutAway():
            waiting = Waiting(_("Putting the seat away…"), cancellable=False)
            await _await(terminal, waiting, p2p.put_away(sitter.home, wish.seat))
        case Learn():
            session = await Coached.open(
                wish.rules, sitter, lambda lessons: terminal.pop_up(LessonPane(lessons))
            )
        case Join():
            connect = partial(_connect, terminal, sitter, wish)
            session = await with_password(connect, partial(_ask_password, terminal))
        case NewTable():
            session = await wish.open(sitter)
        case p2p.Interrupted():
            waiting = Waiting(_("Finding your seat again…"))
            session = await _await(terminal, waiting, p2p.resume(sitter, wish))
    if session:
        await _stay(terminal, session, sitter)


async def _connect(
    terminal: Terminal, sitter: p2p.Sitter, join: Join, password: str | None
) -> p2p.Session | None:
    arrive = partial(p2p.join, late=True) if join.late else p2p.watch if join.watch else p2p.join
    entering = arrive(sitter, join.address, password)
    waiting = Waiting(_("Connecting to {address}…", address=join.address))
    return await _await(terminal, waiting, entering)


async def _ask_password(terminal: Terminal, refusal: TalongError) -> str | None:
    answers: list[str] = []
    field = Field(limit=MAX_PASSWORD, secret=True)
    about = _("Ask the host for it.")
    question = Question(_("This table has a password"), _("Password"), about, field, answers.append)
    question.problem = markup.text(refusal.text) if isinstance(refusal, p2p.WrongPassword) else ""
    await terminal.show(question)
    return answers[0] if answers else None


async def _look_back(terminal: Terminal, home: p2p.Home, standings: bool) -> None:
    reading = asyncio.to_thread(archive_of, home)
    archive = await _await(terminal, Waiting(_("Reading the records…")), reading)
    if archive is None:
        return
    if standings:
        await terminal.show(StandingsPage(StandingsForm(archive)))
        return
    history = HistoryMenu(archive)
    await terminal.show(page := FormPage(history))
    while history.chosen:
        if scenes := await _check(terminal, history.chosen):
            await _replay(terminal, scenes)
        page.done, history.done, history.chosen = False, False, None
        await terminal.show(page)


async def _replay(terminal: Terminal, scenes: Sequence[protocol.Scene]) -> None:
    page = ReplayPage(scenes)
    await terminal.show(page, page.follow(terminal.refresh))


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
