"""Panels that lie on top of a page: a question, a message, a wait, and a text to scroll."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from cli.i18n.translate import _, current_language
from cli.i18n.vocabulary import VOCABULARIES
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Box, Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar, draw_panel
from cli.screen.widgets.menu import Menu, Row
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import Line, Span, width, wrap
from cli.screen.widgets.text_input import Field
from cli.screen.widgets.theme import Theme

_DIALOG_WIDTH = 72
_PAGE_ROWS = 12


class Dialog(Page):
    """Enter or Esc closes it, so a stray key never gives the weighty answer."""

    def __init__(
        self,
        text: str,
        dismiss: str,
        answers: Sequence[tuple[Hint, Callable[[], object]]] = (),
        title: str = "",
    ) -> None:
        self._text = text
        self._title = title
        self._answers = [*answers, (Hint("Esc", dismiss, "escape"), self.close)]

    def draw(self, canvas: Canvas) -> None:
        lines = wrap(markup.styled(self._text, canvas.theme), _DIALOG_WIDTH - 6)
        box = canvas.box.centred(_DIALOG_WIDTH, len(lines) + len(self._answers) + 5)
        inside = draw_panel(canvas, box, self._title).inset(1, 1)
        canvas.write_lines(inside, lines)
        for offset, (hint, _action) in enumerate(self._answers, -len(self._answers)):
            row = inside.row(offset)
            canvas.write(row, hint.label, "key")
            canvas.write(row.after(8), hint.meaning)
            if hint.key:
                canvas.on_click(row, hint.key)
        draw_key_bar(canvas, [])

    def press(self, key: Key) -> None:
        if key == "enter":
            self.close()
        for hint, action in self._answers:
            if isinstance(key, str) and hint.key in (key.lower(), _yes_for(key)):
                self.close()
                action()


def yes_hint(meaning: str) -> Hint:
    """On the first letter of the language's own word. Any other language's is understood too."""
    return Hint(VOCABULARIES[current_language()].commands["yes"][0].upper(), meaning, "y")


def _yes_for(key: str) -> str:
    letters = {words.commands["yes"][0] for words in VOCABULARIES.values()}
    return "y" if key.lower() in letters else ""


class Question(Menu):
    label_width = 14

    def __init__(
        self, title: str, label: str, about: str, field: Field, answer: Callable[[str], object]
    ) -> None:
        self._title = title
        self._row = Row(label, "answer", act=self._submit, field=field, about=about)
        self._field = field
        self._answer = answer

    def heading(self) -> str:
        return self._title

    def rows(self) -> list[Row]:
        return [Row(), self._row, Row()]

    def _submit(self) -> None:
        if self._field.text.strip():
            self._answer(self._field.text)
            self.close()


class ScrollPane(Page):
    """A text that scrolls when it is longer than the window."""

    widest = 100
    _top = 0
    _last_top = 0
    _following = False

    def follow_end(self) -> None:
        """Shows the end of the text as it grows, until the reader scrolls up."""
        self._following = True

    @abstractmethod
    def heading(self) -> str: ...

    @abstractmethod
    def lines(self, room: int, theme: Theme) -> list[Line]: ...

    def hints(self) -> list[Hint]:
        return [Hint("Esc", _("Back"), "escape")]

    def draw(self, canvas: Canvas) -> None:
        self.draw_within(canvas, canvas.box.inset(0, 1))

    def draw_within(self, canvas: Canvas, room: Box) -> Box:
        columns = min(room.width, self.widest)
        lines = self.lines(columns - 4, canvas.theme)
        box = room.centred(columns, len(lines) + 2)
        inside = draw_panel(canvas, box, self.heading())
        hidden = len(lines) - inside.height
        self._last_top = hidden  # Only now is it known how far the text goes.
        self._top = hidden if self._following else min(self._top, hidden)
        canvas.write_lines(inside, lines[self._top :])
        if self._top:
            canvas.on_click(canvas.write(box.inset(2), " ▲ ", "gold", "right"), "pageup")
        if self._top < hidden:
            more = canvas.write(box.inset(2).row(-1), f" ▼ {_('more')} ", "gold", "right")
            canvas.on_click(more, "pagedown")
        draw_key_bar(canvas, [*self.hints(), *[Hint("↑↓", _("Scroll"))] * bool(hidden)])
        return box

    def press(self, key: Key) -> None:
        steps = {"up": -1, "down": 1, "pageup": -_PAGE_ROWS, "pagedown": _PAGE_ROWS}
        steps |= {"home": -self._top, "end": self._last_top}
        if key in steps:
            self._top = max(self._top + steps[key], 0)
            self._following = 0 < self._last_top <= self._top
        elif key in ("escape", "enter", " ", "?", "q", "Q"):
            self.close()


def padded(line: Line, room: int, right: bool = False) -> Line:
    """For text in columns."""
    gap = Span(" " * (room - width(line)))
    return [gap, *line] if right else [*line, gap]
