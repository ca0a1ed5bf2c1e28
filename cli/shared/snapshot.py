"""A seat's state as plain data, worded in the current language, for a front end at a distance."""

from collections import deque
from dataclasses import fields, is_dataclass
from typing import Any

from cli.i18n.translate import say
from cli.shared.narration import Narrator
from cli.shared.seat_controller import SeatController
from engine import Card, Move, Rules, Text

# The engine's own state, and a path on this machine.
_PRIVATE = ("public", "record")


def snapshot(seat: SeatController, now: float) -> Any:
    """It holds no hand but the seat's own, until a round is scored. Times count from `now`."""
    table, match = seat.table, seat.table.match
    parts = ("started", "seats", "view", "pile", "fresh", "shuffling", "scores", "ended")
    state: dict[str, object] = {
        "now": now,
        "lobby": table.lobby,
        "chat": table.chat,
        "orders": [{"word": order.word, "label": order.label} for order in seat.offered],
        "legal": seat.turn.legal if seat.turn else [],
        "calling": seat.calling,
        "call_due": seat.call_due,
        "match": match and {part: getattr(match, part) for part in parts},
        "log": list(map(Narrator(match.started).tell, match.log)) if match else [],
        "seconds_left": match and match.clock.seconds_left(now),
    }
    return _plain(state)


def _plain(value: object) -> object:
    match value:
        case Card() | Move():
            return str(value)
        case Text():
            return say(value)
        case Rules():
            return value.name
        case dict():
            return {key: _plain(item) for key, item in value.items() if key not in _PRIVATE}
        case tuple() | list() | deque():
            return [_plain(item) for item in value]
    if is_dataclass(value):
        return _plain({field.name: getattr(value, field.name) for field in fields(value)})
    return value
