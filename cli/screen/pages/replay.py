"""Steps through a record on the ordinary table, with the hands face up."""

from collections.abc import Sequence

import protocol
from cli.i18n.translate import _
from cli.screen.pages.help import Guide
from cli.screen.pages.scores import Sheet
from cli.screen.table.layout import Outlook, draw_table
from cli.screen.table.status_line import Gauge, Prompt
from cli.screen.widgets.canvas import Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.page import Page
from cli.shared.table_state import Table

_STOPS = (protocol.Dealt, protocol.Moved, protocol.Scored, protocol.Left, protocol.Ended)


class ReplayPage(Page):
    """A step is a move with all that it causes. Going back folds the events anew."""

    def __init__(self, started: protocol.Started, scenes: Sequence[protocol.Scene]) -> None:
        self._started = started
        self._scenes = scenes
        self._starts = [at for at, scene in enumerate(scenes) if isinstance(scene.event, _STOPS)]
        self._ends = [*self._starts[1:], len(scenes)]
        self._nearest = 0
        self._step = 0
        self._table = Table(started)
        self._folded = 0
        self._go_to(0)

    def draw(self, canvas: Canvas) -> None:
        table, steps = self._table, len(self._ends)
        progress = Gauge((self._step + 1) / steps, f"{self._step + 1}/{steps}")
        text = _("Replay. Press → for the next move.")
        if self._step + 1 == steps:
            text = _("This is the end.") if table.ended else _("The match was never finished.")
        draw_table(canvas, table, Outlook(self._nearest, Prompt(text, gauge=progress)))
        if isinstance(self._event(self._step), protocol.Scored | protocol.Ended):
            canvas.fill(canvas.box.inset(0, 1), "felt")
            Sheet(table).draw(canvas)
            canvas.clicks.clear()
        always = [Hint("?", _("Help"), "?"), Hint("Q", _("Leave"), "q")]
        draw_key_bar(canvas, self._hints(), always)

    def press(self, key: Key) -> None:
        deals = [at for at in range(len(self._ends)) if isinstance(self._event(at), protocol.Dealt)]
        match key.lower() if isinstance(key, str) else key:
            case "right" | "enter" | " ":
                self._go_to(self._step + 1)
            case "left" | "backspace":
                self._go_to(self._step - 1)
            case "down" | "pagedown":
                self._go_to(min((at for at in deals if at > self._step), default=len(self._ends)))
            case "up" | "pageup":
                self._go_to(max((at for at in deals if at < self._step), default=0))
            case "home" | "end" as edge:
                self._go_to(0 if edge == "home" else len(self._ends))
            case "tab":
                self._nearest = (self._nearest + 1) % len(self._table.seats)
            case "s":
                self.overlay = Sheet(self._table)
            case "?":
                self.overlay = Guide(self._started.rules, self._hints())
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

    def _event(self, step: int) -> protocol.Event | None:
        return self._scenes[self._starts[step]].event if self._starts else None

    def _go_to(self, step: int) -> None:
        self._step = min(max(step, 0), len(self._ends) - 1)
        end = self._ends[self._step]
        if end < self._folded:
            self._table, self._folded = Table(self._started), 0
        for scene in self._scenes[self._folded : end]:
            self._table.apply(scene.event, 0)
        self._folded = end
        for seat, hand in zip(self._table.seats, self._scenes[end - 1].hands, strict=False):
            seat.open_hand = (*sorted(filter(None, hand)), *[None] * hand.count(None))
