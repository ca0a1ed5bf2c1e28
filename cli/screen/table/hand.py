"""Draws the hand. Playable cards are raised, bright and numbered; the rest lie low and dull.

The cards close up as the hand grows, then go in several rows, and at last become mere labels,
so that every card stays in view and within reach of the mouse.
"""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from cli.i18n.translate import _
from cli.screen.widgets.canvas import Box, Canvas, Click
from cli.screen.widgets.card import (
    CORNER_WIDTH,
    LARGE,
    MEDIUM,
    SMALL,
    Face,
    Size,
    corner,
    draw_back,
    draw_card,
)
from cli.shared.move_builder import MoveBuilder
from engine import Card

NUMBER_KEYS = "1234567890"
_ROW_HEIGHT = 3
_LABEL_WIDTH = 4
_SIZES = (LARGE, Size(9, 9), MEDIUM, Size(7, 7), SMALL, Size(6, 5), Size(5, 5))


def draw_hand(
    canvas: Canvas,
    box: Box,
    size: Size,
    hand: Sequence[Card | None],
    builder: MoveBuilder | None = None,
    fresh: Sequence[Card] = (),
) -> None:
    """`box` is one row higher than a card. A card that is None lies face down."""
    per_row = (box.width - SMALL.width) // CORNER_WIDTH + 1
    rows = ceil(len(hand) / per_row)
    if rows == 1:
        _draw_fan(canvas, box, size, hand, builder, fresh)
    elif rows * _ROW_HEIGHT > box.height:
        _draw_labels(canvas, box, hand, builder)
    elif rows:
        _draw_rows(canvas, box, hand, builder, ceil(len(hand) / rows))


def _shrunk(size: Size, room: int) -> Size:
    """Smaller cards read better than overlapping ones, down to a point."""
    fitting = (smaller for smaller in _SIZES if smaller.width <= room)
    return next((smaller for smaller in fitting if smaller.height <= size.height), SMALL)


def _spread(box: Box, size: Size, count: int) -> range:
    pitch = min(size.width + 1, (box.width - size.width) // max(count - 1, 1))
    if pitch <= size.width:
        pitch = min(pitch, size.width - 2)  # Cards that barely touch look like one slab.
    left = box.centred(pitch * (count - 1) + size.width, 1).x
    return range(left, left + pitch * count, pitch)


def _draw_fan(
    canvas: Canvas,
    box: Box,
    size: Size,
    hand: Sequence[Card | None],
    builder: MoveBuilder | None,
    fresh: Sequence[Card],
) -> None:
    size = _shrunk(size, (box.width + 1) // len(hand) - 1)
    box = box.centred(box.width, size.height + 1)
    lefts = _spread(box, size, len(hand))
    visible = min(lefts.step, size.width)
    unmarked = Counter(fresh)
    lifted = {*builder.playable, *builder.chosen} if builder else set()
    for place, (x, card) in enumerate(zip(lefts, hand, strict=True)):
        raised = place in lifted
        covered = visible < size.width and place + 1 < len(hand)
        # Under a card at another height, the overlap would stick out.
        overlap = raised == (place + 1 in lifted) or not canvas.theme.solid
        shape = size._replace(width=visible + overlap) if covered else size
        _draw_one(canvas, shape.at(x, box.y + (not raised)), place, card, builder, covered)
        if raised:
            _draw_number(canvas, Box(x, box.y + size.height, visible, 1), place, builder)
        elif card and unmarked[card]:
            unmarked[card] -= 1
            mark = _("new") if visible >= 5 else "+"
            canvas.write(Box(x, box.y, visible, 1), mark, "gold", "centre")


def _draw_rows(
    canvas: Canvas,
    box: Box,
    hand: Sequence[Card | None],
    builder: MoveBuilder | None,
    per_row: int,
) -> None:
    lefts = _spread(box, SMALL, per_row)
    for place, card in enumerate(hand):
        row, column = divmod(place, per_row)
        top = Box(lefts[column], box.y + row * _ROW_HEIGHT, SMALL.width, _ROW_HEIGHT)
        _draw_one(canvas, top, place, card, builder, covered=True)
        _draw_number(canvas, Box(top.x, top.y, CORNER_WIDTH, 1), place, builder)


def _draw_labels(
    canvas: Canvas, box: Box, hand: Sequence[Card | None], builder: MoveBuilder | None
) -> None:
    """Should even these not fit, the rows scroll with the cursor."""
    per_row = box.width // _LABEL_WIDTH
    cursor = (builder and builder.place) or 0
    first = max(cursor // per_row - box.height + 1, 0) * per_row
    for place, card in list(enumerate(hand))[first : first + per_row * box.height]:
        row, column = divmod(place - first, per_row)
        label = Box(box.x + column * _LABEL_WIDTH, box.y + row, _LABEL_WIDTH, 1)
        face = _face(place, builder)
        canvas.fill(label, "lit" if face == "face-cursor" else face)
        if card:
            mark = ",playable" if builder and place in builder.playable else ""
            canvas.put(label.x, label.y, "".join(corner(card)), canvas.theme.ink(card.suit) + mark)
        canvas.on_click(label, Click("card", place))


def _draw_one(
    canvas: Canvas,
    box: Box,
    place: int,
    card: Card | None,
    builder: MoveBuilder | None,
    covered: bool,
) -> None:
    if card is None:
        draw_back(canvas, box)
    else:
        draw_card(canvas, box, card, _face(place, builder), covered)
        canvas.on_click(box, Click("card", place))


def _face(place: int, builder: MoveBuilder | None) -> Face:
    if builder and (place == builder.place or place in builder.chosen):
        return "face-cursor"
    return "face" if builder is None or place in builder.playable else "face-idle"


def _draw_number(canvas: Canvas, box: Box, place: int, builder: MoveBuilder | None) -> None:
    label = box.centred(CORNER_WIDTH, 1)
    if builder and place in builder.chosen:
        canvas.fill(label, "felt")
        canvas.write(label, "✓", "gold", "centre")
    elif builder and place in builder.playable:
        number = builder.playable.index(place)
        key = NUMBER_KEYS[number : number + 1]
        if not key and place != builder.place:
            return
        canvas.fill(label, "lit" if place == builder.place else "plate")
        canvas.write(label, f"►{key}" if place == builder.place else f" {key}")
        canvas.on_click(label, Click("card", place))
