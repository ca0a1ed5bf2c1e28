"""A seat at a table in plain mode, from the lobby to the rematch.

A person may type at any time, and a move out of turn is refused. A script cannot see whose turn it
is, so its moves wait for their turn.
"""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

import protocol
from cli import async_helpers
from cli.errors import UserInterrupt
from cli.i18n.translate import _, ngettext, say, suit_name
from cli.plain import format
from cli.plain.commands import command_in, listing, meanings, word_for
from cli.plain.console import Console
from cli.plain.event_printer import EventPrinter
from cli.plain.replay import show_replay
from cli.settings import Settings
from cli.shared import records, rules_text
from cli.shared.move_parser import fold, sounds_like_move
from cli.shared.narration import Narrator, quote_name
from cli.shared.orders import LEAVE, REMATCH, Order
from cli.shared.seat_controller import SeatController, play_matches
from cli.shared.table_state import MatchState
from engine import Move, TalongError, Text
from p2p import SessionLike, Sitter


async def sit(session: SessionLike, sitter: Sitter, settings: Settings, console: Console) -> None:
    """Closes the session, and those of any rematches."""

    def attend(seat: SeatController) -> Awaitable[None]:
        return _PlainSeat(seat, settings, console).attend()

    def await_rematch(opening: Awaitable[SessionLike]) -> Awaitable[SessionLike]:
        console.say(_("Waiting for the others..."))
        return opening

    await play_matches(session, sitter.auto, attend, await_rematch)


class _PlainSeat:
    def __init__(self, seat: SeatController, settings: Settings, console: Console) -> None:
        self._seat = seat
        self._table = seat.table
        self._settings = settings
        self._console = console
        self._printer = EventPrinter(console, seat.table)
        self._news = asyncio.Event()

    async def attend(self) -> None:
        await async_helpers.alongside(self._follow(), self._listen())
        if self._console.person and self._seat.plays and self._table.ended:
            await self._offer_rematch(self._table.ended.record)

    async def _follow(self) -> None:
        async for event in self._seat.events():
            self._printer.tell(event)
            match event, self._table.match:
                case protocol.Started() as started, _:
                    self._console.say(*format.greeting(Narrator(started)))
                case protocol.Turn(view=view), MatchState() as match if view.turn == view.seat:
                    self._announce_turn(match)
            self._offer()
            self._news.set()

    async def _until(self, condition: Callable[[], object]) -> None:
        while not condition():
            self._news.clear()
            await self._news.wait()

    async def _listen(self) -> None:
        table, seat = self._table, self._seat
        await self._until(lambda: table.lobby or (table.match and table.match.view))
        while not seat.final_order:
            line = await self._console.read()
            if line is None and seat.auto:
                return
            if line is None and self._console.person and LEAVE.confirm(table):
                raise UserInterrupt  # Ctrl-D, or a closed window, is no choice to leave.
            try:
                await (self._give(LEAVE, "") if line is None else self._obey(line))
            except TalongError as error:
                self._console.say(say(error.text))
            self._offer()

    async def _offer_rematch(self, record: str | None) -> None:
        commands = ["rematch", *(["replay"] if record else []), "score", "quit"]
        while (command := await self._ask(commands)) not in ("quit", "no"):
            if command in ("rematch", "yes"):
                self._seat.give(REMATCH)
                return
            if command == "replay" and record:
                scenes = await asyncio.to_thread(records.scenes, Path(record))
                await show_replay(scenes, self._console)
            elif command == "score":
                self._printer.show_score()

    async def _ask(self, commands: list[str]) -> str | None:
        self._console.say(_("Type one of: {words}.", words=tuple(map(word_for, commands))))
        self._console.offer("", meanings(commands))
        line = await self._console.read()
        return "quit" if line is None else command_in(line)[0]

    def _announce_turn(self, match: MatchState) -> None:
        """Once, however many moves the turn takes."""
        last, seconds = match.last_play, round(match.started.turn_time)
        own = last.move if last and last.seat == match.started.seat else None
        if self._seat.turn:
            if own is None:
                timed = ngettext("Your turn ({n} second).", "Your turn ({n} seconds).", seconds)
                self._console.say("", timed if match.started.turn_time else _("Your turn."))
                if self._settings.bell:
                    self._console.ring()
            self._show_table(briefly=own is not None and own.kind == "draw")
        elif self._seat.plays:
            self._console.say(_("You cannot play."))

    def _show_table(self, briefly: bool = False) -> None:
        if not (self._seat.turn and self._table.match):
            self._printer.show_table()
            return
        view, narrator = self._seat.turn.view, Narrator(self._table.match.started)
        lines = [format.hand(view, narrator)] if briefly else format.table(view, narrator)
        if self._settings.remind and self._seat.call_due:
            lines.append(format.reminder(view))
        self._console.say(*lines, *format.choices(view), indent="  ")

    def _commands(self) -> list[str]:
        match, own = self._table.match, []
        if match and match.seated:
            own = ["hint", "remind"] if match.started.rules.call else ["hint"]
        orders = [order.word for order in self._seat.offered if order is not LEAVE]
        return ["table", *(["score"] if match else []), "rules", *own, *orders, "help", "quit"]

    def _offer(self) -> None:
        turn = self._seat.turn
        if turn is None:
            self._console.offer("", meanings(self._commands()))
        elif turn.naming:
            self._console.offer(_("Your move"), {suit_name(suit): "" for suit in "CDHS"})
        else:
            moves = {format.written(move): format.spoken(move) for move in turn.legal}
            self._console.offer(_("Your move"), moves)

    async def _obey(self, line: str) -> None:
        command, rest = command_in(line)
        order = next((order for order in self._seat.offered if order.word == command), None)
        if command not in self._commands() or (order and order.final and rest):
            await self._take_move(line)
        elif order and (rest or order.takes is not str):
            await self._give(order, rest)
        elif command == "hint":
            await self._await_turn()
            move = format.written(self._seat.hint())
            self._console.say(_("A bot would answer: {move}", move=move))
        else:
            {
                "table": self._show_table,
                "score": self._printer.show_score,
                "rules": self._show_rules,
                "remind": self._switch_reminder,
            }.get(command, self._help)()

    async def _give(self, order: Order, rest: str) -> None:
        value = self._player(rest) if order.takes is int else rest
        if self._console.person and (asked := order.confirm(self._table)):
            self._console.say(f"{say(asked.question)} {say(asked.consequence)}")
            if await self._ask(["yes", "no"]) != "yes":
                self._console.say(_("You stay."))
                return
        if order.reply:
            self._console.say(say(order.reply))
        self._seat.give(order, value)

    async def _await_turn(self) -> None:
        """A script waits here for its turn, if it will ever have one."""
        seat, table = self._seat, self._table
        if not (self._console.person or seat.auto):
            await self._until(lambda: seat.turn or (table.match and not table.seated))

    async def _take_move(self, line: str) -> None:
        console, seat = self._console, self._seat
        if not (seat.turn or sounds_like_move(line)):
            if line:
                console.say(format.not_understood())
            return
        await self._await_turn()
        turn = seat.own_turn()
        try:
            if line:
                seat.type_move(line)
            elif turn.legal in ([Move("draw")], [Move("pass")]):
                seat.play(turn.legal[0])
            else:
                console.say(*format.choices(turn.view), indent="  ")
                return
        except TalongError as error:
            console.say(say(error.text))
            console.say(*format.choices(turn.view), indent="  ")
            return
        if seat.turn and seat.turn.naming:
            suits = tuple(f"{suit_name(suit)} ({suit})" for suit in "CDHS")
            console.say(_("Which suit do you name? {suits}", suits=suits))
        elif seat.turn:
            console.say(_("Your call goes with your next move."))

    def _player(self, who: str) -> int:
        """By number, or else by name."""
        names = list(enumerate(self._table.players))
        found = [at for at, _name in names if who == str(at + 1)]
        found += [at for at, name in names if fold(who) in (fold(name), fold(quote_name(name)))]
        if not found:
            raise TalongError(Text("Give the name or number of someone who is seated."))
        return found[0]

    def _show_rules(self) -> None:
        if terms := self._table.match.started if self._table.match else self._table.lobby:
            self._console.say(*rules_text.lines(terms.rules))

    def _help(self) -> None:
        if (match := self._table.match) and match.seated and match.view:
            self._console.say(*format.how_to_move(match.view))
        self._console.say(_("Commands:"))
        self._console.say(*listing(self._commands()), indent="  ")

    def _switch_reminder(self) -> None:
        self._settings.remind = not self._settings.remind
        self._console.say(
            _("You will be reminded to call.")
            if self._settings.remind
            else _("You will not be reminded to call.")
        )
        self._settings.save()
