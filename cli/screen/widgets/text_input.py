"""One line of typing: a name, an address, a password, a chat message."""

from cli.screen.widgets.canvas import Box, Canvas, Key
from cli.screen.widgets.text import width


class Field:
    def __init__(self, text: str = "", *, limit: int, secret: bool = False) -> None:
        self._before = text
        self._after = ""
        self._limit = limit
        self._secret = secret

    @property
    def text(self) -> str:
        return self._before + self._after

    @property
    def shown(self) -> str:
        return self._mask(self.text)

    def press(self, key: Key) -> None:
        before, after = self._before, self._after
        match key:
            case "backspace":
                before = before[:-1]
            case "delete":
                after = after[1:]
            case "left":
                before, after = before[:-1], before[-1:] + after
            case "right":
                before, after = before + after[:1], after[1:]
            case "home":
                before, after = "", self.text
            case "end":
                before, after = self.text, ""
            case "c-u":
                before = ""
            case str() if len(key) == 1 and len(self.text) < self._limit:
                before += key
        self._before, self._after = before, after

    def draw(self, canvas: Canvas, box: Box) -> None:
        before = self._mask(self._before)[-box.width :]
        while width(before) >= box.width - 1:
            before = before[1:]
        canvas.fill(box, "input")
        canvas.write(box, before + self._mask(self._after))
        canvas.caret = (box.x + width(before), box.y)

    def _mask(self, text: str) -> str:
        return "•" * len(text) if self._secret else text
