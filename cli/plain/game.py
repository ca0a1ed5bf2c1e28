"""Sitting at a table in plain mode, from the lobby to the rematch.

A person may type at any time, and a move out of turn is refused. A script cannot see whose turn it
is, so its moves wait for their turn.
"""

import asyncio
from pathlib import Path

import protocol
from cli import async_helpers
from cli.i18n.translate import _, ngettext, say
from cli.plain import format
from cli.plain.commands import command_in, listing, meanings, word_for
from cli.plain.console import Console
from cli.plain.event_printer import Story
from cli.plain.move_prompt import Turn
from cli.plain.replay import show_replay
from cli.settings import BadSettings, Settings
from cli.shared import records, rules_text
from cli.shared.move_parser import fold, sounds_like_move
from cli.shared.narration import quote_name
from engine import Move, View
from p2p import Session, Sitter


async def sit(session: Session, sitter: Sitter, settings: Settings, console: Console) -> None:
    """Closes the session, and those of any rematches."""
    while True:
        async with session:
            seat = _Seat(session, sitter.auto, settings, console)
            await async_helpers.alongside(seat.follow(), seat.listen())
            if not (console.person and not sitter.auto and await seat.wants_rematch()):
                return
            console.say(_("Waiting for the others..."))
            session = await session.rematch()


class _Seat:
    def __init__(self, session: Session, auto: bool, settings: Settings, console: Console) -> None:
        self._session = session
        self._auto = auto
        self._settings = settings
        self._console = console
        self._story = Story(console)
        self._turn: Turn | None = None
        # The table's latest move if it was this seat's, so that a turn is announced only once.
        self._own_move: Move | None = None
        self._end: protocol.Ended | None = None
        self._seated = asyncio.Event()
        self._on_turn = asyncio.Event()

    async def follow(self) -> None:
        async for event in self._session.events():
            self._story.tell(event)
            match event:
                case protocol.Turn(view=view) if view.turn == view.seat and not self._auto:
                    self._begin_turn(view)
                case protocol.Moved():
                    self._own_move = event.move if event.seat == event.view.seat else None
                    self._set_turn(None)
                case protocol.Started() | protocol.Dealt() | protocol.Scored():
                    self._own_move = None
                    self._set_turn(None)
                case protocol.Ended():
                    self._end = event
                    self._set_turn(None)
            if self._story.lobby or self._story.view:
                self._offer()
                self._seated.set()

    async def listen(self) -> None:
        await self._seated.wait()
        while (line := await self._console.read()) is not None or not self._auto:
            command, rest = command_in("quit" if line is None else line)
            if command == "quit" and not rest:
                if await self._means_to_leave():
                    self._console.say(_("You leave the table."))
                    self._session.leave()
                    return
            elif command in self._commands():
                await self._obey(command, rest)
            else:
                await self._take_move(line or "")
            self._offer()

    async def wants_rematch(self) -> bool:
        if not (self._end and self._story.narrator and self._story.narrator.table.seat is not None):
            return False
        commands = ["rematch", *(["replay"] if self._end.record else []), "score", "quit"]
        while True:
            self._console.say(_("Type one of: {words}.", words=tuple(map(word_for, commands))))
            self._console.offer("", meanings(commands))
            line = await self._console.read()
            command = "quit" if line is None else command_in(line)[0]
            if command in ("rematch", "yes", "quit", "no"):
                return command in ("rematch", "yes")
            if command == "replay" and self._end.record:
                scenes = await asyncio.to_thread(records.scenes, Path(self._end.record))
                await show_replay(scenes, self._console)
            elif command == "score":
                self._story.show_score()

    def _begin_turn(self, view: View) -> None:
        narrator, turn = self._story.narrator, Turn(view, self._console)
        if move := turn.forced():
            self._console.say(_("You cannot play."))
            self._play(move)
        elif narrator:
            self._set_turn(turn)
            if self._own_move is None:
                self._console.say("", self._announcement(narrator.table.turn_time))
                if self._settings.bell:
                    self._console.ring()
            just_drew = self._own_move is not None and self._own_move.kind == "draw"
            turn.show(narrator, remind=self._settings.remind, briefly=just_drew)

    def _announcement(self, seconds: float) -> str:
        if not seconds:
            return _("Your turn.")
        return ngettext("Your turn ({n} second).", "Your turn ({n} seconds).", round(seconds))

    def _set_turn(self, turn: Turn | None) -> None:
        self._turn = turn
        if turn:
            self._on_turn.set()
        else:
            self._on_turn.clear()

    def _play(self, move: Move) -> None:
        self._set_turn(None)
        self._session.move(move)

    async def _own_turn(self) -> Turn | None:
        """A script waits here for its turn, if it will ever have one."""
        narrator = self._story.narrator
        watching = narrator is not None and narrator.table.seat is None
        while not (self._turn or self._console.person or self._auto or watching):
            await self._on_turn.wait()
        if self._turn is None:
            self._console.say(_("It is not your turn."))
        return self._turn

    async def _take_move(self, line: str) -> None:
        if self._turn or sounds_like_move(line):
            turn = await self._own_turn()
            if turn and (move := turn.read(line)):
                self._play(move)
        elif line:
            self._console.say(
                _(
                    "That is neither a move nor a command. Type {help} for help.",
                    help=word_for("help"),
                )
            )

    def _commands(self) -> list[str]:
        lobby, narrator = self._story.lobby, self._story.narrator
        if narrator is None:
            hosts = ["start", "bot", "remove"] if lobby and lobby.hosting else []
            return [*hosts, "table", "rules", "say", "help", "quit"]
        players = ["hint", *(["remind"] if narrator.table.rules.call else []), "go"]
        own = players if narrator.table.seat is not None else []
        return ["table", "score", "rules", "say", *own, "help", "quit"]

    def _offer(self) -> None:
        moves = self._turn.completions() if self._turn else {}
        prompt = _("Your move") if self._turn else ""
        self._console.offer(prompt, moves or meanings(self._commands()))

    async def _obey(self, command: str, rest: str) -> None:
        session, story = self._session, self._story
        if command == "hint":
            if turn := await self._own_turn():
                self._console.say(await turn.hint())
        elif command == "table" and self._turn and story.narrator:
            self._turn.show(story.narrator, remind=self._settings.remind)
        elif command == "rules" and story.rules:
            self._console.say(*rules_text.lines(story.rules))
        elif command == "say" and rest:
            session.chat(rest)
        elif command == "remove":
            self._remove(rest)
        else:
            {
                "table": story.show_table,
                "score": story.show_score,
                "start": session.start,
                "bot": session.add_bot,
                "go": session.go_on,
                "remind": self._switch_reminder,
            }.get(command, self._help)()

    def _help(self) -> None:
        view = self._story.view
        if view and view.seat is not None:
            self._console.say(*format.how_to_move(view))
        self._console.say(_("Commands:"))
        self._console.say(*listing(self._commands()), indent="  ")

    def _remove(self, who: str) -> None:
        players = self._story.lobby.players if self._story.lobby else ()
        numbered = [at for at in range(len(players)) if who == str(at + 1)]
        named = [
            at
            for at, name in enumerate(players)
            if fold(who) in (fold(name), fold(quote_name(name)))
        ]
        if found := numbered + named:
            self._session.remove(found[0])
        else:
            self._console.say(_("Give the name or number of someone who is seated."))

    def _switch_reminder(self) -> None:
        settings = self._settings
        settings.remind = not settings.remind
        self._console.say(
            _("You will be reminded to call.")
            if settings.remind
            else _("You will not be reminded to call.")
        )
        try:
            settings.save()
        except BadSettings as error:
            self._console.say(say(error.text))

    async def _means_to_leave(self) -> bool:
        narrator = self._story.narrator
        if not (self._console.person and narrator and narrator.table.seat is not None):
            return True
        self._console.say(
            _(
                "Leave the match? You cannot come back to it. Type {yes} or {no}.",
                yes=word_for("yes"),
                no=word_for("no"),
            )
        )
        self._console.offer("", {word_for("yes"): "", word_for("no"): ""})
        answer = await self._console.read()
        if answer is None or command_in(answer)[0] in ("yes", "quit"):
            return True
        self._console.say(_("You stay."))
        return False
