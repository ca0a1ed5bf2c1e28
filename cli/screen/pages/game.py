"""The table as it is played at: events come in, and keys and clicks go out as moves."""

import random
from dataclasses import replace

import p2p
import protocol
from cli.i18n.translate import _, move_label
from cli.screen.pages.key_hints import keys_now, table_guide
from cli.screen.pages.scores import Sheet
from cli.screen.table import status_line
from cli.screen.table.chat import Talk
from cli.screen.table.hand import NUMBER_KEYS
from cli.screen.table.layout import Outlook, draw_heading, draw_table
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Canvas, Click, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import Span
from cli.shared.move_builder import SUITS, Pick
from cli.shared.move_parser import lacks_suit, read_move
from cli.shared.table_state import Table
from engine import IllegalMove, MalformedMove, Move, choose_move

_STEPS = {"left": -1, "up": -1, "s-tab": -1, "right": 1, "down": 1, "tab": 1}


class GamePage(Page):
    def __init__(
        self, session: p2p.Session, started: protocol.Started, talk: Talk, remind: bool, auto: bool
    ) -> None:
        self.table = Table(started)
        self.note = ""  # the answer to the latest key
        self.news = ""  # what must not be missed among the plays
        self._session = session
        self._talk = talk
        self._remind = remind
        self._plays = started.seat is not None and not auto
        self._pick: Pick | None = None  # while it is the player's turn
        self._calling = False

    def apply(self, event: protocol.Event, now: float) -> None:
        self.table.apply(event, now)
        seat = self.table.started.seat
        if isinstance(event, protocol.Moved | protocol.Back | protocol.Left):
            self.note = ""
        match event:
            case protocol.Turn(view=view) if self._plays and view.turn == seat:
                self._pick = Pick(view)
                if self._pick.forced_pass:
                    self._send(Move("pass"))
            case protocol.Moved() if event.seat == seat:
                self._pick = None
                self._calling &= not event.move.call
                if event.effect.missed_call:
                    self.news = _("You forgot to call “{call}”", call=event.view.rules.call)
            case protocol.Left(view=view) if view.turn != seat:
                self._pick = None
            case protocol.Dealt():
                self._pick, self._calling = None, False
            case protocol.Scored() | protocol.Ended():
                self._pick, self.news = None, ""
                self.overlay = _LiveSheet(self)
            case p2p.Refused():
                self.note = self.table.plays[-1]
            case p2p.Notice() | protocol.Cheated():
                self.news = self.table.plays[-1]

    @property
    def my_turn(self) -> bool:
        return self._pick is not None

    def draw(self, canvas: Canvas) -> None:
        table = self.table
        talk = self._talk if table.company or self._talk else None
        said = self._prompt(canvas)
        nearest = table.started.seat or 0
        draw_table(canvas, table, Outlook(nearest, said, self._pick, self._calling, talk))
        always = [Hint("?", _("Help"), "?"), Hint("Q", _("Leave"), "q")]
        draw_key_bar(canvas, keys_now(table, self._pick, self._plays), always)
        if self.my_turn:
            self._call_for_attention(canvas)

    def press(self, key: Key) -> None:
        self.note = self.news = ""
        key = key.lower() if isinstance(key, str) else key
        match key:
            case "?":
                self.overlay = table_guide(self.table, self._plays)
            case "s":
                self.overlay = _LiveSheet(self)
            case "l" if self._plays and self.table.started.rules.call:
                self._calling = not self._calling
            case "g" if self.table.away and self.table.started.seat is not None:
                self._session.go_on()
                self.note = _("The game goes on without them once everybody here agrees.")
            case _ if self._pick:
                self._send(self._choose(self._pick, key))
            case Click() | "enter" | "d" | "p" | "h" | "1" if self._plays:
                self.note = _("It is not your turn yet.")

    def type_move(self, text: str) -> None:
        if not self._pick:
            self.note = _("It is not your turn yet.")
            return
        self._pick = pick = Pick(self._pick.view)
        try:
            move = read_move(text, pick.view)
        except (MalformedMove, IllegalMove) as error:
            self.note = markup.text(error.text)
            return
        if lacks_suit(move, pick.view):
            self._calling |= move.call
            pick.ask_suit_for(move.cards)
        else:
            self._send(move)

    def _choose(self, pick: Pick, key: Key) -> Move | None:
        match key:
            case "enter" | " ":
                return pick.confirm()
            case "d" | "p":
                return Move("draw" if key == "d" else "pass")
            case str() if len(key) == 1 and key in NUMBER_KEYS:
                return pick.choose_number(NUMBER_KEYS.index(key))
            case Click("suit", number) if pick.naming:
                return pick.name(SUITS[number])
            case Click("card", place) if place < len(pick.view.hand):
                return self._click_card(pick, place)
            case "escape" | "backspace":
                pick.take_back()
            case "h":
                self._hint(pick)
            case str() if key in _STEPS:
                pick.step(_STEPS[key])
        return None

    def _click_card(self, pick: Pick, place: int) -> Move | None:
        if place in pick.playable:
            return pick.choose(place)
        if place in pick.chosen or pick.naming:
            pick.take_back()
            return None
        return Move("play", (*pick.cards, pick.view.hand[place]))  # for the engine to say why not

    def _send(self, move: Move | None) -> None:
        if move is None or self._pick is None:
            return
        try:
            self._pick.view.check(move)
        except IllegalMove as error:
            self.note = markup.text(error.text)
            return
        self._session.move(move.with_call() if self._calling else move)
        self._pick = None

    def _hint(self, pick: Pick) -> None:
        move = replace(choose_move(pick.view, "normal", random.Random()), call=False)
        self._pick = Pick(pick.view)
        if move.cards:
            self._pick.point_at(move.cards[0])
            self.note = _("Hint: play {move}", move=move_label(move, markup.card))
        else:
            self.note = _("Hint: draw.") if move.kind == "draw" else _("Hint: pass.")

    def _call_for_attention(self, canvas: Canvas) -> None:
        """The bell rings when the turn comes, and again when time runs short."""
        left = status_line.time_left(self.table, canvas)
        canvas.title = _("Your turn! – Talong")
        canvas.urgency = 2 if left and left.urgent else 1
        if self.overlay:  # It may hide the prompt, but never the title bar.
            text = _("Your turn") + (f" {left.label}" if left else "")
            draw_heading(canvas, self.table, [Span(f" {text} ", "alarm")])

    def _prompt(self, canvas: Canvas) -> status_line.Prompt:
        table, pick = self.table, self._pick
        said = status_line.instruction(pick) if pick else status_line.waiting(table)
        note = self.note or status_line.absence(table, canvas)
        if not note and pick and self._remind and not self._calling and pick.call_matters:
            note = _(
                "Nearly out? Press L before you move to call “{call}”", call=pick.view.rules.call
            )
        paused = not pick and (table.away or table.outnumbered)
        gauge = None if paused else said.gauge or status_line.time_left(table, canvas)
        return said._replace(note=note or self.news, gauge=gauge)


class _LiveSheet(Sheet):
    """It stays until it is read. The next round goes on behind it, so it shows one's clock."""

    def __init__(self, game: GamePage) -> None:
        super().__init__(game.table)
        self._game = game

    def hints(self) -> list[Hint]:
        if not self.table.ended:
            return [Hint("Enter", _("Continue"), "enter")]
        again = [Hint("R", _("Rematch"), "r")] if self.table.started.seat is not None else []
        return [*again, Hint("Q", _("Leave"), "q")]

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(0, 1)
        canvas.fill(room, "felt")
        sheet = self.draw_within(canvas, room.above(2))
        text, key, left = _("Press Enter to continue."), "enter", None
        if self.table.ended and self.table.started.seat is None:
            text, key = _("Press Q to leave."), "q"
        elif self.table.ended:
            text, key = _("Press R for a rematch, or Q to leave."), "r"
        elif self._game.my_turn:
            text = _("It is your turn! Press Enter to continue.")
            left = status_line.time_left(self.table, canvas)
        said = status_line.Prompt(text, True, self._game.news, left, key)
        status_line.draw_prompt(canvas, room._replace(y=sheet.bottom, height=2), said)

    def press(self, key: Key) -> None:
        if key in ("s", "S"):
            self.close()
        super().press(key)
        self.done &= not self.table.ended
