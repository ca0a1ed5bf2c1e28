"""A grid of styled cells: all that a page may draw on, and all that the terminal shows.

Drawing is therefore pure, and a test reads a canvas as a player reads the screen. A click is
just another key: whatever is drawn may say which key a click on it stands for.
"""

from math import ceil
from typing import Literal, NamedTuple

from cli.screen.widgets.text import Line, as_line, fit, glyphs, width
from cli.screen.widgets.theme import Theme

Align = Literal["left", "centre", "right"]
HURRY_SECONDS = 10


class Click(NamedTuple):
    """A click on something that has no key of its own, such as the third card."""

    target: str
    number: int


Key = str | Click


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, columns: int, rows: int = 0) -> "Box":
        return Box(
            self.x + columns, self.y + rows, self.width - 2 * columns, self.height - 2 * rows
        )

    def row(self, offset: int) -> "Box":
        """One row, counted from the bottom if negative."""
        return Box(self.x, (self.y if offset >= 0 else self.bottom) + offset, self.width, 1)

    def below(self, rows: int) -> "Box":
        return Box(self.x, self.y + rows, self.width, self.height - rows)

    def above(self, rows: int) -> "Box":
        return self._replace(height=self.height - rows)

    def after(self, columns: int) -> "Box":
        return Box(self.x + columns, self.y, self.width - columns, self.height)

    def centred(self, columns: int, rows: int) -> "Box":
        columns, rows = min(columns, self.width), min(rows, self.height)
        x, y = self.x + (self.width - columns) // 2, self.y + (self.height - rows) // 2
        return Box(x, y, columns, rows)


class Cell(NamedTuple):
    """`char` is empty in the right half of a wide letter. Text keeps the `ground` it lands on."""

    char: str
    ground: str
    ink: str


class Canvas:
    def __init__(self, columns: int, rows: int, theme: Theme, now: float = 0.0) -> None:
        self.box = Box(0, 0, columns, rows)
        self.theme = theme
        self.now = now
        self.cells = [[Cell(" ", "", "")] * columns for _ in range(rows)]
        self.clicks: list[tuple[Box, Key]] = []
        self.caret: tuple[int, int] | None = None  # where typing goes, if anywhere
        self.title = "Talong"
        self.stale_in: float | None = None  # seconds until a clock on it must be drawn again
        self.urgency = 0  # the bell rings when this rises

    def fill(self, box: Box, ground: str) -> None:
        for y in range(max(box.y, 0), min(box.bottom, self.box.height)):
            left, right = max(box.x, 0), min(box.right, self.box.width)
            if left < right:
                self._clear_edges(left, right, y)
                self.cells[y][left:right] = [Cell(" ", ground, "")] * (right - left)

    def put(self, x: int, y: int, text: str | Line, style: str = "") -> None:
        if not 0 <= y < self.box.height:
            return
        row, columns = self.cells[y], self.box.width
        for words, ink in as_line(text, style):
            for char, cells in glyphs(self.theme.spell(words)):
                if 0 <= x <= columns - cells:
                    self._clear_edges(x, x + cells, y)
                    row[x] = Cell(char, row[x].ground, ink)
                    if cells == 2:
                        row[x + 1] = row[x]._replace(char="")
                x += cells

    def write(self, box: Box, text: str | Line, style: str = "", align: Align = "left") -> Box:
        """Puts one line within the box, and says where it landed."""
        line = fit(text, box.width)
        cells = width(line)
        spare = box.width - cells
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.put(x, box.y, line, style)
        return Box(x, box.y, cells, 1)

    def write_lines(
        self, box: Box, lines: list[Line], style: str = "", align: Align = "left"
    ) -> None:
        for offset, line in enumerate(lines[: max(box.height, 0)]):
            self.write(box.row(offset), line, style, align)

    def outline(self, box: Box, style: str, strokes: str = "╭╮╰╯─│") -> None:
        top_left, top_right, bottom_left, bottom_right, across, down = list(strokes)
        self.put(box.x, box.y, top_left + across * (box.width - 2) + top_right, style)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, down, style)
            self.put(box.right - 1, y, down, style)
        bottom = bottom_left + across * (box.width - 2) + bottom_right
        self.put(box.x, box.bottom - 1, bottom, style)

    def countdown(self, seconds: float) -> float:
        """The time to show. It moves calmly until near its end, which also spares the battery."""
        step = 1 if seconds <= HURRY_SECONDS else 5
        shown = max(ceil(seconds / step) * step, 0)
        if shown:
            self.stale_in = min(self.stale_in or step, seconds - (shown - step))
        return shown

    def ground_at(self, x: int, y: int) -> str:
        return self.cells[y][x].ground

    def on_click(self, box: Box, key: Key) -> None:
        self.clicks.append((box, key))

    def key_at(self, x: int, y: int) -> Key | None:
        """What was drawn last lies on top."""
        for box, key in reversed(self.clicks):
            if box.x <= x < box.right and box.y <= y < box.bottom:
                return key
        return None

    def __str__(self) -> str:
        return "\n".join("".join(cell.char for cell in row) for row in self.cells)

    def _clear_edges(self, left: int, right: int, y: int) -> None:
        """Half a wide letter cannot be shown, so covering one half removes the other."""
        row = self.cells[y]
        if not row[left].char:
            row[left - 1] = row[left - 1]._replace(char=" ")
        if right < len(row) and not row[right].char:
            row[right] = row[right]._replace(char=" ")
