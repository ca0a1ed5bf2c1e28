"""Short lists under titles, such as lessons. They lie high, so that a hand stays in view."""

from collections.abc import Sequence

from cli.i18n.translate import _
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.chrome import Hint
from cli.screen.widgets.dialogs import ScrollPane
from cli.screen.widgets.text import Line, Span, as_line, wrap
from cli.screen.widgets.theme import Theme
from engine import Text

_WIDTH = 76


class NotesPane(ScrollPane):
    widest = _WIDTH

    def __init__(self, heading: str, notes: Sequence[tuple[Text, Sequence[Text]]]) -> None:
        self._heading = heading
        self._notes = notes

    def heading(self) -> str:
        return self._heading

    def hints(self) -> list[Hint]:
        return [Hint("Enter", _("Continue"), "enter")]

    def lines(self, room: int, theme: Theme) -> list[Line]:
        lines: list[Line] = []
        for title, texts in self._notes:
            lines += wrap(as_line(markup.styled(markup.text(title), theme), "gold"), room)
            for text in texts:
                sentence = [Span("• ", "quiet"), *markup.styled(markup.text(text), theme)]
                lines += wrap(sentence, room, [Span("  ")])
        return [*lines, [Span(_("Press Enter to continue."), "quiet")]]

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(0, 1)
        height = len(self.lines(min(room.width, _WIDTH) - 4, canvas.theme)) + 2
        self.draw_within(canvas, room._replace(height=min(height, room.height)))
