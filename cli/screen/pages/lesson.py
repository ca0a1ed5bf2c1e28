"""What the coach has to say, over the top of the table so that the hand stays in view."""

from collections.abc import Sequence

from cli.i18n.translate import _
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.chrome import Hint
from cli.screen.widgets.dialogs import ScrollPane
from cli.screen.widgets.text import Line, Span, as_line, wrap
from cli.screen.widgets.theme import Theme
from cli.shared.learning.coach import Lesson

_WIDTH = 76


class LessonPane(ScrollPane):
    widest = _WIDTH

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._lessons = lessons

    def heading(self) -> str:
        return _("Learn to play")

    def hints(self) -> list[Hint]:
        return [Hint("Enter", _("Continue"), "enter")]

    def lines(self, room: int, theme: Theme) -> list[Line]:
        lines: list[Line] = []
        for lesson in self._lessons:
            lines += wrap(as_line(markup.styled(markup.text(lesson.title), theme), "gold"), room)
            for text in lesson.lines:
                sentence = [Span("• ", "quiet"), *markup.styled(markup.text(text), theme)]
                lines += wrap(sentence, room, [Span("  ")])
        return [*lines, [Span(_("Press Enter to continue."), "quiet")]]

    def draw(self, canvas: Canvas) -> None:
        room = canvas.box.inset(0, 1)
        height = len(self.lines(min(room.width, _WIDTH) - 4, canvas.theme)) + 2
        self.draw_within(canvas, room._replace(height=min(height, room.height)))
