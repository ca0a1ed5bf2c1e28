"""Steps through a record on the ordinary table, with the hands face up."""

from collections.abc import Sequence

import protocol
from cli.i18n.translate import _
from cli.screen.pages.help import Guide
from cli.screen.pages.scores import ScoreSheet
from cli.screen.table.layout import Viewpoint, draw_table
from cli.screen.table.status_line import Gauge, Prompt
from cli.screen.widgets.canvas import Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.page import Page
from cli.shared.replay_cursor import ReplayCursor
from cli.shared.table_state import MatchState
from engine import TalongError, Text


class ReplayPage(Page):
    def __init__(self, scenes: Sequence[protocol.Scene]) -> None:
        self._cursor = ReplayCursor(scenes)
        self._nearest = self._match.started.seat or 0

    @property
    def _match(self) -> MatchState:
        if self._cursor.table.match is None:
            raise TalongError(
                Text("This match stopped before the deal, so there is nothing to replay.")
            )
        return self._cursor.table.match

    def draw(self, canvas: Canvas) -> None:
        cursor, match = self._cursor, self._match
        step, steps = cursor.at + 1, len(cursor.steps)
        text = _("Replay. Press → for the next move.")
        if cursor.at_end:
            text = _("This is the end.") if match.ended else _("The match was never finished.")
        prompt = Prompt(text, gauge=Gauge(step / steps, f"{step}/{steps}"))
        draw_table(canvas, match, Viewpoint(self._nearest, prompt))
        if match.ended or cursor.shows(protocol.Scored):
            canvas.fill(canvas.box.inset(0, 1), "felt")
            ScoreSheet(match).draw(canvas)
            canvas.clicks.clear()
        always = [Hint("?", _("Help"), "?"), Hint("Q", _("Leave"), "q")]
        draw_key_bar(canvas, self._hints(), always)

    def press(self, key: Key) -> None:
        cursor = self._cursor
        match key.lower() if isinstance(key, str) else key:
            case "right" | "enter" | " ":
                cursor.go_to(cursor.at + 1)
            case "left" | "backspace":
                cursor.go_to(cursor.at - 1)
            case "down" | "pagedown":
                cursor.go_to_deal(1)
            case "up" | "pageup":
                cursor.go_to_deal(-1)
            case "home" | "end" as edge:
                cursor.go_to(0 if edge == "home" else len(cursor.steps))
            case "tab":
                self._nearest = (self._nearest + 1) % len(self._match.seats)
            case "s":
                self.overlay = ScoreSheet(self._match)
            case "?":
                self.overlay = Guide(self._match.started.rules, self._hints())
            case "q" | "escape":
                self.close()

    def _hints(self) -> list[Hint]:
        return [
            Hint("←", _("Back"), "left"),
            Hint("→", _("Next"), "right"),
            Hint("↑↓", _("Round"), "down"),
            Hint("Tab", _("Change seat"), "tab"),
            Hint("S", _("Score"), "s"),
        ]
