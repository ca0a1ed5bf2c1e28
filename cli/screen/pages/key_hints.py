"""The table's keys in words: those that work just now for the key bar, and all for the guide."""

from cli.i18n.translate import _
from cli.screen.pages.help import Guide
from cli.screen.widgets.chrome import Hint
from cli.shared.move_builder import Pick
from cli.shared.table_state import Table


def keys_now(table: Table, pick: Pick | None, plays: bool) -> list[Hint]:
    """The most useful first, since a narrow bar drops the last."""
    call = table.started.rules.call
    hints = [Hint("L", call, "l")] if call and plays else []
    if table.away and table.started.seat is not None and not table.outnumbered:
        hints.append(Hint("G", _("Go on"), "g"))
    if pick is None:
        return [*hints, *_pastimes(table)]
    count = min(len(pick.playable), 9)
    numbers = f"1-{count}" if count > 1 else "1"
    back = Hint("Esc", _("Take back"), "escape")
    if pick.naming:
        return [Hint("1-4", _("Name a suit")), back, *hints]
    if pick.chosen:
        enter = _("Play") if pick.place is None else _("Add")
        return [Hint(numbers, _("Add")), Hint("Enter", enter, "enter"), back, *hints]
    moves = {
        Hint(numbers, _("Play")): count > 0,
        Hint("D", _("Draw"), "d"): pick.allows("draw"),
        Hint("P", _("Pass"), "p"): pick.allows("pass"),
    }
    possible = [hint for hint, allowed in moves.items() if allowed]
    typing = Hint("M", _("Type a move"), "m")
    return [*possible, *hints, Hint("H", _("Hint"), "h"), *_pastimes(table), typing]


def _pastimes(table: Table) -> list[Hint]:
    chat = [Hint("C", _("Chat"), "c")] if table.company else []
    return [*chat, Hint("S", _("Score"), "s")]


def table_guide(table: Table, plays: bool) -> Guide:
    call = table.started.rules.call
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
    if table.company:
        words = table.started.words
        remarks.append(
            _("Everybody at this table sees the same check words: {words}.", words=words)
        )
    return Guide(table.started.rules, [*playing, *always] if plays else always, " ".join(remarks))
