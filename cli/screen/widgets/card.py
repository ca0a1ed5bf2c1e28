"""A playing card, from a corner that peeps out of a full hand to a large one with all its pips."""

from typing import Literal, NamedTuple

from cli.i18n.translate import rank_letter
from cli.screen.widgets.canvas import Box, Canvas
from cli.screen.widgets.theme import SYMBOLS
from engine import Card

Face = Literal["face", "face-idle", "face-cursor"]


class Size(NamedTuple):
    width: int
    height: int

    def at(self, x: int, y: int) -> Box:
        return Box(x, y, self.width, self.height)


SMALL = Size(7, 5)
MEDIUM = Size(8, 7)
LARGE = Size(11, 9)
CORNER_WIDTH = 3  # the edge and an index such as 10

# Five rows of three places, as on printed cards.
_PIPS = {
    "A": ("   ", "   ", " x ", "   ", "   "),
    "2": (" x ", "   ", "   ", "   ", " x "),
    "3": (" x ", "   ", " x ", "   ", " x "),
    "4": ("x x", "   ", "   ", "   ", "x x"),
    "5": ("x x", "   ", " x ", "   ", "x x"),
    "6": ("x x", "   ", "x x", "   ", "x x"),
    "7": ("x x", " x ", "x x", "   ", "x x"),
    "8": ("x x", " x ", "x x", " x ", "x x"),
    "9": ("x x", "x x", " x ", "x x", "x x"),
    "10": ("x x", "xxx", "   ", "xxx", "x x"),
}


def draw_card(canvas: Canvas, box: Box, card: Card, face: Face, covered: bool = False) -> None:
    """Of a `covered` card only the corner will show. Its box may be lower than a whole card."""
    draw_blank(canvas, box, face)
    ink = canvas.theme.ink(card.suit)
    index, symbol = corner(card)
    inside = box.inset(1, 1)
    if covered:
        canvas.put(inside.x, inside.y, index, ink)
        canvas.put(inside.x, inside.y + 1, symbol, ink)
        return
    joker = "JOKER" if not card.suit and inside.width >= len("JOKER") else ""
    canvas.write(inside.row(0), joker or index + symbol, ink)
    canvas.write(inside.row(-1), joker or index, ink, "right")
    if box.height == LARGE.height:
        _draw_middle(canvas, box.centred(5, 5), card)
    else:
        canvas.write(inside.row(inside.height // 2), symbol, ink, "centre")


def corner(card: Card) -> tuple[str, str]:
    return (rank_letter(card.rank), SYMBOLS[card.suit]) if card.suit else ("Jo", "★")


def _draw_middle(canvas: Canvas, box: Box, card: Card) -> None:
    ink = canvas.theme.ink(card.suit)
    index, symbol = corner(card)
    if card.rank in _PIPS:
        for row, places in enumerate(_PIPS[card.rank]):
            canvas.put(box.x, box.y + row, " ".join(places).replace("x", symbol), ink)
        return
    canvas.outline(box, ink)
    for row, mark in enumerate((symbol, index if card.suit else symbol, symbol), 1):
        canvas.write(box.row(row), mark, ink, "centre")


def draw_blank(canvas: Canvas, box: Box, face: str) -> None:
    whole = box.height >= SMALL.height
    if canvas.theme.solid:
        body = box.below(1).above(1 if whole else 0)
        canvas.put(box.x, box.y, "▄" * box.width, f"{face}-edge")
        rows = range(body.y, body.bottom)
        overlaps = [y for y in rows if canvas.ground_at(box.x, y).startswith("face")]
        canvas.fill(body, face)
        for y in overlaps:
            canvas.put(box.x, y, "▏", "seam")
        if whole:
            canvas.put(box.x, box.bottom - 1, "▀" * box.width, f"{face}-edge")
        return
    strokes = "┏┓┗┛━┃" if face == "face-cursor" else "╭╮╰╯─│"
    canvas.fill(box, face)
    canvas.outline(box, "", strokes)
    if not whole:
        canvas.put(box.x, box.bottom - 1, strokes[-1] + " " * (box.width - 2) + strokes[-1])


def draw_back(canvas: Canvas, box: Box) -> None:
    draw_blank(canvas, box, "back")
    inside = box.inset(1, 1)
    for y in range(inside.y, inside.bottom):
        canvas.put(inside.x, y, "▒" * inside.width)


def draw_place(canvas: Canvas, box: Box) -> None:
    """The mark on the cloth where a card would lie."""
    canvas.outline(box, "line")
