"""The table as it is played at: keys and clicks become moves."""

import contextlib
from collections.abc import Iterator

import p2p
import protocol
from cli.i18n.translate import _, move_label
from cli.screen.pages.key_hints import keys_now, order_hints, table_guide
from cli.screen.pages.scores import ScoreSheet
from cli.screen.table import status_line
from cli.screen.table.hand import NUMBER_KEYS
from cli.screen.table.layout import Viewpoint, draw_heading, draw_table
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Canvas, Click, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import Span
from cli.shared.move_builder import SUITS, MoveBuilder
from cli.shared.seat_controller import SeatController
from cli.shared.table_state import MatchState
from engine import IllegalMove, MalformedMove, Move

_STEPS = {"left": -1, "up": -1, "s-tab": -1, "right": 1, "down": 1, "tab": 1}


class GamePage(Page):
    def __init__(self, seat: SeatController, match: MatchState, remind: bool) -> None:
        self.seat = seat
        self.match = match
        self.note = ""  # the answer to the latest key
        self.news = ""  # what must not be missed among the plays
        self._remind = remind

    def notice(self, event: p2p.SessionEvent) -> None:
        match event:
            case protocol.Moved(view=view) if event.seat == view.seat and event.effect.missed_call:
                self.note, self.news = "", _("You forgot to call “{call}”", call=view.rules.call)
            case protocol.Moved() | protocol.Back() | protocol.Left():
                self.note = ""
            case protocol.Scored() | protocol.Ended():
                self.news, self.overlay = "", _LiveSheet(self)
            case p2p.Refused(reason=text):
                self.note = markup.text(text)
            case p2p.Notice(text=text) | protocol.Cheated(reason=text):
                self.news = markup.text(text)

    def draw(self, canvas: Canvas) -> None:
        seat, match = self.seat, self.match
        chat = seat.table.chat if match.company or seat.table.chat else None
        nearest, prompt = match.started.seat or 0, self._prompt(canvas)
        draw_table(canvas, match, Viewpoint(nearest, prompt, seat.turn, seat.calling, chat))
        always = [Hint("?", _("Help"), "?"), Hint("Q", _("Leave"), "q")]
        draw_key_bar(canvas, keys_now(seat, match), always)
        if seat.turn:
            self._call_for_attention(canvas)

    def press(self, key: Key) -> None:
        seat, self.note, self.news = self.seat, "", ""
        key = key.lower() if isinstance(key, str) else key
        match key:
            case "?":
                self.overlay = table_guide(self.match, seat.plays)
            case "s":
                self.overlay = _LiveSheet(self)
            case "l" if seat.plays and self.match.started.rules.call:
                seat.toggle_call()
            case _ if seat.turn:
                if move := self._choose(seat.turn, key):
                    with self._noting_refusal():
                        seat.play(move)
            case Click() | "enter" | "d" | "p" | "h" | "1" if seat.plays:
                self.note = _("It is not your turn yet.")

    def type_move(self, text: str) -> None:
        with self._noting_refusal():
            self.seat.type_move(text)

    @contextlib.contextmanager
    def _noting_refusal(self) -> Iterator[None]:
        try:
            yield
        except (MalformedMove, IllegalMove) as error:
            self.note = markup.text(error.text)

    def _choose(self, builder: MoveBuilder, key: Key) -> Move | None:
        match key:
            case "enter" | " ":
                return builder.confirm()
            case "d" | "p":
                return Move("draw" if key == "d" else "pass")
            case str() if len(key) == 1 and key in NUMBER_KEYS:
                return builder.choose_number(NUMBER_KEYS.index(key))
            case Click("suit", number) if builder.naming:
                return builder.name(SUITS[number])
            case Click("card", place) if place < len(builder.view.hand):
                return self._click_card(builder, place)
            case "escape" | "backspace":
                builder.take_back()
            case "h":
                self._hint()
            case str() if key in _STEPS:
                builder.step(_STEPS[key])
        return None

    def _click_card(self, builder: MoveBuilder, place: int) -> Move | None:
        if place in builder.playable:
            return builder.choose(place)
        if place in builder.chosen or builder.naming:
            builder.take_back()
            return None
        return Move(
            "play", (*builder.cards, builder.view.hand[place])
        )  # for the engine to say why not

    def _hint(self) -> None:
        move = self.seat.hint()
        if move.cards:
            self.note = _("Hint: play {move}", move=move_label(move, markup.card))
        else:
            self.note = _("Hint: draw.") if move.kind == "draw" else _("Hint: pass.")

    def _call_for_attention(self, canvas: Canvas) -> None:
        """The bell rings when the turn comes, and again when time runs short."""
        left = status_line.time_left(self.match, canvas)
        canvas.title = _("Your turn! – Talong")
        canvas.urgency = 2 if left and left.urgent else 1
        if self.overlay:  # It may hide the prompt, but never the title bar.
            text = _("Your turn") + (f" {left.label}" if left else "")
            draw_heading(canvas, self.match, [Span(f" {text} ", "alarm")])

    def _prompt(self, canvas: Canvas) -> status_line.Prompt:
        match, builder = self.match, self.seat.turn
        said = status_line.instruction(builder) if builder else status_line.waiting(match)
        note = self.note or status_line.absence(match, canvas)
        if not note and self._remind and self.seat.call_due:
            note = _(
                "Nearly out? Press L before you move to call “{call}”",
                call=match.started.rules.call,
            )
        paused = not builder and (match.away or match.outnumbered)
        gauge = None if paused else said.gauge or status_line.time_left(match, canvas)
        return said._replace(note=note or self.news, gauge=gauge)


class _LiveSheet(ScoreSheet):
    """It stays until it is read. The next round goes on behind it, so it shows one's clock."""

    def __init__(self, game: GamePage) -> None:
        super().__init__(game.match)
        self._game = game

    def hints(self) -> list[Hint]:
        if self.match.ended:
            return order_hints(self._game.seat)
        return [Hint("Enter", _("Continue"), "enter")]

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(0, 1)
        canvas.fill(room, "felt")
        sheet = self.draw_within(canvas, room.above(2))
        text, key, left = _("Press Enter to continue."), "enter", None
        if self.match.ended and self.match.started.seat is None:
            text, key = _("Press Q to leave."), "q"
        elif self.match.ended:
            text, key = _("Press R for a rematch, or Q to leave."), "r"
        elif self._game.seat.turn:
            text = _("It is your turn! Press Enter to continue.")
            left = status_line.time_left(self.match, canvas)
        said = status_line.Prompt(text, True, self._game.news, left, key)
        status_line.draw_prompt(canvas, room._replace(y=sheet.bottom, height=2), said)

    def press(self, key: Key) -> None:
        if key in ("s", "S"):
            self.close()
        super().press(key)
        self.done &= not self.match.ended
