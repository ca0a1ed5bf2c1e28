"""One line of typing: a name, an address, a password, a chat message."""

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from cli.screen.widgets.canvas import Box, Canvas, Key
from cli.screen.widgets.text import width


class Field:
    def __init__(self, text: str = "", *, limit: int, secret: bool = False) -> None:
        self._buffer = Buffer(document=Document(text))
        self._limit = limit
        self._secret = secret

    @property
    def text(self) -> str:
        return self._buffer.text

    @property
    def shown(self) -> str:
        return "•" * len(self.text) if self._secret else self.text

    def press(self, key: Key) -> None:
        buffer = self._buffer
        match key:
            case "backspace":
                buffer.delete_before_cursor()
            case "delete":
                buffer.delete()
            case "left":
                buffer.cursor_left()
            case "right":
                buffer.cursor_right()
            case "home":
                buffer.cursor_position = 0
            case "end":
                buffer.cursor_position = len(buffer.text)
            case "c-u":
                buffer.delete_before_cursor(buffer.cursor_position)
            case str() if len(key) == 1 and len(buffer.text) < self._limit:
                buffer.insert_text(key)

    def draw(self, canvas: Canvas, box: Box) -> None:
        cursor = self._buffer.cursor_position
        before = self.shown[:cursor][-box.width :]
        while width(before) >= box.width - 1:
            before = before[1:]
        canvas.fill(box, "input")
        canvas.write(box, before + self.shown[cursor:])
        canvas.caret = (box.x + width(before), box.y)
