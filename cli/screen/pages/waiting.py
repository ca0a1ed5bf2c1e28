"""What shows while something slow goes on: connecting, reading a record, saying goodbye."""

from cli.i18n.translate import _
from cli.screen.widgets.canvas import Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_badge, draw_key_bar, draw_title_bar, gauge
from cli.screen.widgets.page import Page


class Waiting(Page):
    def __init__(self, text: str, cancellable: bool = True) -> None:
        self.fraction: float | None = None
        self._text = text
        self._cancellable = cancellable

    def draw(self, canvas: Canvas) -> None:
        canvas.fill(canvas.box, "felt")
        draw_title_bar(canvas, [])
        middle = canvas.box.centred(canvas.box.width, 3)
        draw_badge(canvas, middle.row(0), self._text, "plate")
        if self.fraction is not None:
            canvas.write(middle.row(2), gauge(self.fraction, 30, "gold"), align="centre")
        draw_key_bar(canvas, [Hint("Esc", _("Cancel"), "escape")] * self._cancellable)

    def press(self, key: Key) -> None:
        if self._cancellable and key in ("escape", "q", "Q"):
            self.close()
