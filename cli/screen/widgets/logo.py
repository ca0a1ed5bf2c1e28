"""The game's name, dealt as six cards."""

from cli.screen.widgets.canvas import Box, Canvas
from cli.screen.widgets.card import LARGE, SMALL, draw_blank
from cli.screen.widgets.text import as_line
from cli.screen.widgets.theme import SYMBOLS

_LARGE_FROM_ROWS = 32
_LETTERS = {
    "T": ("▀▀█▀▀", "  █  ", "  █  "),
    "A": ("▄▀▀▀▄", "█▄▄▄█", "█   █"),
    "L": ("█    ", "█    ", "█▄▄▄▄"),
    "O": ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    "N": ("█▄  █", "█ ▀▄█", "█   █"),
    "G": ("▄▀▀▀ ", "█  ▄▄", "▀▄▄▄▀"),
}


def logo_height(canvas: Canvas, spare_rows: int) -> int:
    if canvas.box.height >= _LARGE_FROM_ROWS and spare_rows >= LARGE.height + 2:
        return LARGE.height + 2
    return SMALL.height if spare_rows >= SMALL.height else 0


def draw_logo(canvas: Canvas, box: Box) -> None:
    if not box.height:
        return
    size = LARGE if box.height > LARGE.height else SMALL
    row = box.centred((size.width + 1) * len(_LETTERS) - 1, box.height)
    for at, (letter, suit) in enumerate(zip(_LETTERS, "SHCDSH", strict=True)):
        card = size.at(row.x + at * (size.width + 1), row.y + (at % 2 if size is LARGE else 0))
        ink = canvas.theme.ink(suit)
        draw_blank(canvas, card, "face")
        inside = card.inset(1, 1)
        strokes = _LETTERS[letter] if canvas.theme.solid else (letter,)
        if len(strokes) < inside.height and not canvas.theme.ascii:
            canvas.write(inside.row(0), SYMBOLS[suit], ink)
            canvas.write(inside.row(-1), SYMBOLS[suit], ink, "right")
        middle = inside.centred(inside.width, len(strokes))
        canvas.write_lines(middle, [as_line(stroke) for stroke in strokes], ink, "centre")
