"""The two lines above the hand, which always say what the table is waiting for.

The first says what to do, or who is doing something. The second has the most pressing thing
besides: why a choice was refused, who is away, a reminder, or else the time left.
"""

from typing import NamedTuple

from cli.i18n.translate import _, ngettext
from cli.screen.table.card_effects import powers
from cli.screen.table.log import narrator
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import HURRY_SECONDS, Box, Canvas, Key
from cli.screen.widgets.chrome import clock, draw_badge, gauge
from cli.screen.widgets.text import Span, width, wrap
from cli.shared.move_builder import MoveBuilder
from cli.shared.table_state import MatchState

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


def instruction(builder: MoveBuilder) -> Prompt:
    """What the player in turn can do now."""
    cards, penalty = " ".join(map(markup.card, builder.cards)), builder.view.penalty
    if builder.naming:
        return Prompt(_("Name a suit to go with {cards}", cards=cards), True)
    if builder.chosen:
        text = _("Add another card, or press Enter to play {cards}", cards=cards)
        if builder.place is not None:
            text = _("Enter adds this card to {cards}", cards=cards)
        return Prompt(text, True, key="enter")
    if builder.playable:
        return Prompt(_choice(builder), True, aside=_effect(builder))
    if penalty and builder.allows("draw"):
        text = ngettext("Press Enter to draw {n} card.", "Press Enter to draw {n} cards.", penalty)
    elif builder.allows("draw"):
        text = _("You cannot play. Press Enter to draw a card.")
    else:
        text = _("You cannot play. Press Enter to pass.")
    return Prompt(text, True, key="enter")


def _choice(builder: MoveBuilder) -> str:
    if builder.view.penalty:
        return ngettext(
            "Your turn! Answer with a card, or press D to draw {n} card.",
            "Your turn! Answer with a card, or press D to draw {n} cards.",
            builder.view.penalty,
        )
    if builder.allows("pass"):
        return _("Your turn! Play a card, or press P to pass.")
    if builder.allows("draw"):
        return _("Your turn! Play a card, or press D to draw.")
    return _("Your turn! Choose a card.")


def _effect(builder: MoveBuilder) -> str:
    """What the card under the cursor would do, for those who are new to the game."""
    view = builder.view
    if builder.place is None or view.penalty or len(view.hand) == 1:
        return ""
    card = view.hand[builder.place]
    does = powers(view.rules, card.rank)
    return does and f"{markup.card(card)} → {does}"


def waiting(match: MatchState) -> Prompt:
    """What the others are doing."""
    if match.ended:
        return Prompt(narrator(match).tell(match.ended))
    if progress := match.shuffling:
        done = Gauge(progress.done / progress.total, f"{progress.done}/{progress.total}")
        return Prompt(_("Shuffling the cards and checking the shuffle…"), gauge=done)
    if match.view is None:
        return Prompt(_("Taking seats…"))
    if match.turn is None or match.turn == match.started.seat:
        return Prompt("")
    if match.away or match.outnumbered:
        return Prompt(_("The game is paused."))
    return Prompt(_("{name} is thinking…", name=narrator(match).name(match.turn)))


def absence(match: MatchState, canvas: Canvas) -> str:
    if match.outnumbered:
        return narrator(match).tell(match.outnumbered)
    if not match.away:
        return ""
    names = tuple(markup.name(seat.name) for seat in match.away)
    time = clock(canvas.countdown(max(seat.away_until or 0 for seat in match.away) - canvas.now))
    if match.started.seat is None:
        return _("Waiting {time} for {names}.", names=names, time=time)
    return _("Waiting {time} for {names}. Press G to go on sooner.", names=names, time=time)


def time_left(match: MatchState, canvas: Canvas) -> Gauge | None:
    seconds = match.clock.seconds_left(canvas.now)
    if seconds is None or match.turn is None or match.seats[match.turn].bot:
        return None
    seconds = min(canvas.countdown(seconds), match.started.turn_time)
    return Gauge(seconds / match.started.turn_time, clock(seconds), seconds <= HURRY_SECONDS)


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
