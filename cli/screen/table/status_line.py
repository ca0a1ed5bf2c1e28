"""The two lines above the hand, which always say what the table is waiting for.

The first says what to do, or who is doing something. The second has the most pressing thing
besides: why a choice was refused, who is away, a reminder, or else the time left.
"""

from typing import NamedTuple

from cli.i18n.translate import _, ngettext
from cli.screen.table.card_effects import powers
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import HURRY_SECONDS, Box, Canvas, Key
from cli.screen.widgets.chrome import clock, draw_badge, gauge
from cli.screen.widgets.text import Span, width, wrap
from cli.shared.move_builder import Pick
from cli.shared.table_state import Table

_GAUGE_CELLS = 24


class Gauge(NamedTuple):
    fraction: float
    label: str = ""
    urgent: bool = False


class Prompt(NamedTuple):
    """`text` and `note` may hold fenced cards and names. A click on `text` presses `key`."""

    text: str
    yours: bool = False
    note: str = ""
    gauge: Gauge | None = None
    key: Key | None = None
    aside: str = ""  # gives way to the note, and to a clock that is running out


def instruction(pick: Pick) -> Prompt:
    """What the player in turn can do now."""
    cards, penalty = " ".join(map(markup.card, pick.cards)), pick.view.penalty
    if pick.naming:
        return Prompt(_("Name a suit to go with {cards}", cards=cards), True)
    if pick.chosen:
        text = _("Add another card, or press Enter to play {cards}", cards=cards)
        if pick.place is not None:
            text = _("Enter adds this card to {cards}", cards=cards)
        return Prompt(text, True, key="enter")
    if pick.playable:
        return Prompt(_choice(pick), True, aside=_effect(pick))
    if penalty and pick.allows("draw"):
        text = ngettext("Press Enter to draw {n} card.", "Press Enter to draw {n} cards.", penalty)
    elif pick.allows("draw"):
        text = _("You cannot play. Press Enter to draw a card.")
    else:
        text = _("You cannot play. Press Enter to pass.")
    return Prompt(text, True, key="enter")


def _choice(pick: Pick) -> str:
    if pick.view.penalty:
        return ngettext(
            "Your turn! Answer with a card, or press D to draw {n} card.",
            "Your turn! Answer with a card, or press D to draw {n} cards.",
            pick.view.penalty,
        )
    if pick.allows("pass"):
        return _("Your turn! Play a card, or press P to pass.")
    if pick.allows("draw"):
        return _("Your turn! Play a card, or press D to draw.")
    return _("Your turn! Choose a card.")


def _effect(pick: Pick) -> str:
    """What the card under the cursor would do, for those who are new to the game."""
    view = pick.view
    if pick.place is None or view.penalty or len(view.hand) == 1:
        return ""
    card = view.hand[pick.place]
    does = powers(view.rules, card.rank)
    return does and f"{markup.card(card)} → {does}"


def waiting(table: Table) -> Prompt:
    """What the others are doing."""
    if table.ended:
        return Prompt(table.narrator.tell(table.ended) or "")
    if progress := table.shuffling:
        done = Gauge(progress.done / progress.total, f"{progress.done}/{progress.total}")
        return Prompt(_("Shuffling the cards and checking the shuffle…"), gauge=done)
    if table.view is None:
        return Prompt(_("Taking seats…"))
    if table.turn is None or table.turn == table.started.seat:
        return Prompt("")
    if table.away or table.outnumbered:
        return Prompt(_("The game is paused."))
    return Prompt(_("{name} is thinking…", name=table.narrator.name(table.turn)))


def absence(table: Table, canvas: Canvas) -> str:
    if table.outnumbered or not table.away:
        return table.outnumbered
    names = tuple(markup.name(seat.name) for seat in table.away)
    time = clock(canvas.countdown(max(seat.away_until or 0 for seat in table.away) - canvas.now))
    if table.started.seat is None:
        return _("Waiting {time} for {names}.", names=names, time=time)
    return _("Waiting {time} for {names}. Press G to go on sooner.", names=names, time=time)


def time_left(table: Table, canvas: Canvas) -> Gauge | None:
    seconds = table.seconds_left(canvas.now)
    if seconds is None or table.turn is None or table.seats[table.turn].bot:
        return None
    seconds = min(canvas.countdown(seconds), table.started.turn_time)
    return Gauge(seconds / table.started.turn_time, clock(seconds), seconds <= HURRY_SECONDS)


def draw_prompt(canvas: Canvas, box: Box, prompt: Prompt) -> None:
    bar = prompt.gauge
    second = prompt.note or ("" if bar and bar.urgent else prompt.aside)
    text = markup.styled(prompt.text, canvas.theme)
    note = wrap(markup.styled(second, canvas.theme), box.width)
    if len(note) > 1:
        canvas.write_lines(box, note, "gold", "centre")
        return
    if second and bar and width(text) + len(bar.label) + 4 <= box.width:
        text = [*text, Span(f"  {bar.label}")]
    if prompt.yours:
        badge = draw_badge(canvas, box.row(0), text, "lit")
        if prompt.key:
            canvas.on_click(badge, prompt.key)
    else:
        canvas.write(box, text, align="centre")
    if second:
        canvas.write(box.row(1), note[0], "gold" if prompt.note else "quiet", "centre")
    elif bar:
        style = "bad" if bar.urgent else "quiet"
        line = [*gauge(bar.fraction, _GAUGE_CELLS, style), Span(f" {bar.label}", style)]
        canvas.write(box.row(1), line, align="centre")
