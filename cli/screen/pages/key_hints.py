"""The table's keys in words: those that work just now for the key bar, and all for the guide."""

from cli.i18n.translate import _, say
from cli.screen.pages.help import Guide
from cli.screen.widgets.chrome import Hint
from cli.shared.orders import CHAT, LEAVE, Order
from cli.shared.seat_controller import SeatController
from cli.shared.table_state import MatchState


def order_hints(seat: SeatController, *shown_elsewhere: Order) -> list[Hint]:
    return [
        Hint(order.keys[0].title(), say(order.label), order.keys[0])
        for order in seat.offered
        if order not in shown_elsewhere
    ]


def keys_now(seat: SeatController, match: MatchState) -> list[Hint]:
    """The most useful first, since a narrow bar drops the last."""
    call, builder = match.started.rules.call, seat.turn
    hints = [Hint("L", call, "l")] if call and seat.plays else []
    hints += order_hints(seat, CHAT, LEAVE)
    if builder is None:
        return [*hints, *_pastimes(match)]
    count = min(len(builder.playable), 9)
    numbers = f"1-{count}" if count > 1 else "1"
    back = Hint("Esc", _("Take back"), "escape")
    if builder.naming:
        return [Hint("1-4", _("Name a suit")), back, *hints]
    if builder.chosen:
        enter = _("Play") if builder.place is None else _("Add")
        return [Hint(numbers, _("Add")), Hint("Enter", enter, "enter"), back, *hints]
    moves = {
        Hint(numbers, _("Play")): count > 0,
        Hint("D", _("Draw"), "d"): builder.allows("draw"),
        Hint("P", _("Pass"), "p"): builder.allows("pass"),
    }
    possible = [hint for hint, allowed in moves.items() if allowed]
    typing = Hint("M", _("Type a move"), "m")
    return [*possible, *hints, Hint("H", _("Hint"), "h"), *_pastimes(match), typing]


def _pastimes(match: MatchState) -> list[Hint]:
    chat = [Hint("C", _("Chat"), "c")] if match.company else []
    return [*chat, Hint("S", _("Score"), "s")]


def table_guide(match: MatchState, plays: bool) -> Guide:
    call = match.started.rules.call
    playing = [
        Hint("1-9", _("Play that card, or click it")),
        Hint("← →", _("Move between playable cards")),
        Hint("Enter", _("Do what is lit")),
        Hint("Esc", _("Take back")),
        Hint("D", _("Draw")),
        Hint("P", _("Pass")),
        *([Hint("L", _("Call “{call}”", call=call))] if call else []),
        Hint("H", _("Hint")),
        Hint("M", _("Type a move")),
    ]
    always = [Hint("C", _("Chat")), Hint("S", _("Score sheet")), Hint("Q", _("Leave"))]
    remarks = [_("✓ means that this computer has checked every shuffle and every move so far.")]
    if match.company:
        words = match.started.words
        remarks.append(
            _("Everybody at this table sees the same check words: {words}.", words=words)
        )
    return Guide(match.started.rules, [*playing, *always] if plays else always, " ".join(remarks))
