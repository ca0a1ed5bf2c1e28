"""Hands a canvas to prompt_toolkit, which sends the terminal only the cells that have changed.

That takes both to agree on where the cursor is, but terminals differ on the width of flags, new
emoji and letters with marks. So a row that holds a wide or composed letter is sent whole, with
the cursor put right after each such letter.
"""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Container, Dimension, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from cli.screen.widgets.canvas import Canvas, Cell
from cli.screen.widgets.text import width
from cli.screen.widgets.theme import style_of

_BLANK_TWO_CELLS, _GO_TO_COLUMN = "\x1b[2X", "\x1b[{}G"


class Surface(Container):
    """Copies a canvas cell by cell. A `Window` would report clicks in letters, not in cells."""

    def __init__(
        self, paint: Callable[[int, int], Canvas], mouse: Callable[[MouseEvent], object]
    ) -> None:
        self._paint = paint
        self._mouse = mouse
        self._focus = Window()  # A layout must have one, and the cursor belongs to it.
        self._frames = 0

    def reset(self) -> None:
        self._focus.reset()

    def get_children(self) -> list[Container]:
        return [self._focus]

    def preferred_width(self, max_available_width: int) -> Dimension:
        return Dimension()

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return Dimension()

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        columns, rows = write_position.width, write_position.height
        canvas = self._paint(columns, rows)
        self._frames += 1
        for y, row in enumerate(canvas.cells):
            escapes = _corrections(row)
            # Spaces after a style mean nothing, but make the cell differ from the last frame's.
            padding = " " * (1 + self._frames % 2) if escapes else ""
            screen.data_buffer[y].update((x, _char(cell, padding)) for x, cell in enumerate(row))
            screen.zero_width_escapes[y].update(escapes)
        screen.height = rows
        screen.show_cursor = canvas.caret is not None
        screen.set_cursor_position(self._focus, Point(*canvas.caret or (0, 0)))
        mouse_handlers.set_mouse_handler_for_range(0, columns, 0, rows, self._mouse)


def _corrections(row: list[Cell]) -> dict[int, str]:
    """What to send before a cell, by column, in case a letter is not drawn as wide as measured."""
    escapes: dict[int, str] = {}
    for x, cell in enumerate(row):
        if len(cell.char) != 1:
            escapes[x + 1] = _GO_TO_COLUMN.format(x + 2)
        if not cell.char:
            escapes[x - 1] = escapes.get(x - 1, "") + _BLANK_TWO_CELLS
    return escapes


@lru_cache(maxsize=4096)
def _char(cell: Cell, padding: str) -> Char:
    char = Char(cell.char, style_of(cell.ground, cell.ink) + padding)
    char.width = width(cell.char)
    return char
