"""Lays out the table for any window, the same for a player, a spectator and a replay.

A wide window gets a side panel and a high one large cards. In a small one the last plays and
the chat share the rows under the cloth, and give way before anything on the cloth does.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from cli.i18n.translate import _
from cli.screen.table.card_effects import crib_lines
from cli.screen.table.chat import Talk, draw_chat
from cli.screen.table.hand import draw_hand
from cli.screen.table.piles import draw_centre, draw_suits
from cli.screen.table.seats import SEAT_HEIGHT, draw_nearest, draw_others
from cli.screen.table.status_line import Prompt, draw_prompt
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Box, Canvas
from cli.screen.widgets.card import LARGE, MEDIUM, SMALL, Size
from cli.screen.widgets.chrome import draw_cloth, draw_panel, draw_title_bar
from cli.screen.widgets.text import Line, Span, wrap
from cli.screen.widgets.theme import Theme
from cli.shared.move_builder import Pick
from cli.shared.table_state import Table

_SIDE_PANEL_FROM = 120
_SMALL_CLOTH_ROWS = 18
_MEDIUM_CLOTH_ROWS = 24
_LARGE_CLOTH_ROWS = 29
_LARGE_CLOTH_COLUMNS = 90
_RIM_FROM_COLUMNS = 84
_WIDEST_CLOTH = (130, 44)


@dataclass
class Outlook:
    """What the reader adds to the facts: where they sit, and what they are about to do."""

    nearest: int
    prompt: Prompt
    pick: Pick | None = None
    calling: bool = False
    talk: Talk | None = None  # None where there is nobody to talk to


def draw_table(canvas: Canvas, table: Table, outlook: Outlook) -> None:
    canvas.fill(canvas.box, "room")
    draw_heading(canvas, table)
    room = canvas.box.inset(0, 1)
    if room.width >= _SIDE_PANEL_FROM:
        side = room.after(room.width - min(room.width // 4 + 2, 50))
        cloth = room._replace(width=side.x)
        _draw_side(canvas, side, table, outlook.talk)
    else:
        rows = min(room.height - _SMALL_CLOTH_ROWS, max(room.height // 6, 4))
        cloth = room.above(rows)
        _draw_foot(canvas, room.below(cloth.height).inset(1), table, outlook.talk)
    if cloth.width >= _RIM_FROM_COLUMNS and cloth.height >= _SMALL_CLOTH_ROWS + 4:
        cloth = draw_cloth(canvas, cloth)
    else:
        canvas.fill(cloth, "felt")
    _draw_on_cloth(canvas, cloth, table, outlook)


def draw_heading(canvas: Canvas, table: Table, alert: Line = ()) -> None:
    """An `alert` takes the place of the check words and the mark."""
    rules = table.started.rules
    parts = [rules.title]
    if table.view and rules.target:
        parts.append(_("round {round}, to {target}", round=table.view.round, target=rules.target))
    elif table.view and rules.rounds > 1:
        parts.append(_("round {round} of {rounds}", round=table.view.round, rounds=rules.rounds))
    if table.started.seat is None:
        parts.append(_("watching"))
    mark = [Span(f"✓ {_('verified')}", "good")] if table.view else []
    if table.shuffling:
        mark = [Span(f"… {_('checking')}", "quiet")]
    words = [Span(f"{table.started.words}  ", "quiet")] if table.company else []
    draw_title_bar(canvas, parts, alert or [*words, *mark])


def _draw_on_cloth(canvas: Canvas, cloth: Box, table: Table, outlook: Outlook) -> None:
    size = _card_size(cloth)
    heights = [SEAT_HEIGHT + (size is not SMALL), size.height, 2, size.height + 1, 1]
    top, middle, prompt, hand, foot = _stack(cloth.centred(*_WIDEST_CLOTH), heights)
    centre = draw_others(canvas, top, middle, table, outlook.nearest)
    if outlook.pick and outlook.pick.naming:
        draw_suits(canvas, centre, size, outlook.pick)
    else:
        draw_centre(canvas, centre, size, table)
    draw_prompt(canvas, prompt.inset(1), outlook.prompt)
    if view := table.view:
        cards = table.seats[outlook.nearest].open_hand
        if cards is None:
            own = outlook.nearest == view.seat
            cards = view.hand if own else (None,) * view.counts[outlook.nearest]
        draw_hand(canvas, hand.inset(1), size, cards, outlook.pick, table.fresh)
    draw_nearest(canvas, foot, table, outlook.nearest, outlook.calling)


def _card_size(cloth: Box) -> Size:
    if cloth.height >= _LARGE_CLOTH_ROWS and cloth.width >= _LARGE_CLOTH_COLUMNS:
        return LARGE
    return MEDIUM if cloth.height >= _MEDIUM_CLOTH_ROWS else SMALL


def _stack(box: Box, heights: list[int]) -> list[Box]:
    """Rows of the given heights, with the spare room shared out between and around them."""
    spare, gaps = box.height - sum(heights), len(heights) + 1
    return [
        Box(box.x, box.y + sum(heights[:at]) + ceil(spare * (at + 1) / gaps), box.width, height)
        for at, height in enumerate(heights)
    ]


def _draw_side(canvas: Canvas, side: Box, table: Table, talk: Talk | None) -> None:
    crib = crib_lines(table.started.rules, side.width - 4)
    if 0 < len(crib) <= side.height // 4:
        panel = side._replace(height=len(crib) + 2)
        canvas.write_lines(draw_panel(canvas, panel, _("Special cards")), crib)
        side = side.below(panel.height)
    if talk is not None:
        chat = side.below(side.height * 3 // 5)
        draw_chat(canvas, draw_panel(canvas, chat, _("Chat")), talk)
        side = side.above(chat.height)
    _draw_plays(canvas, draw_panel(canvas, side, _("Last plays")), table)


def _draw_foot(canvas: Canvas, foot: Box, table: Table, talk: Talk | None) -> None:
    if talk:
        chat = foot.after(foot.width * 11 // 20)
        draw_chat(canvas, chat, talk)
        foot = foot._replace(width=foot.width - chat.width - 1)
    _draw_plays(canvas, foot, table)


def _draw_plays(canvas: Canvas, box: Box, table: Table) -> None:
    """As many whole sentences as fit, since the tail of one makes no sense."""
    lines: list[Line] = []
    for sentence in reversed(table.plays):
        earlier = _play_lines(sentence, box.width, canvas.theme, faded=bool(lines))
        if lines and len(lines) + len(earlier) > box.height:
            break
        lines[:0] = earlier
    canvas.write_lines(box, lines)


@lru_cache(maxsize=128)
def _play_lines(sentence: str, room: int, theme: Theme, faded: bool) -> list[Line]:
    plain = "quiet" if faded else ""
    line = [Span(text, style or plain) for text, style in markup.styled(sentence, theme)]
    return wrap(line, room, [Span("  ")])
