"""The `--json` front end: events out, orders in.

A move is judged here, against the last `turn` that was printed, and not left to the session. So
its `error` comes at once and in the order of the input, even if the next line leaves the table.
"""

import asyncio
import json
from typing import Any

import p2p
from cli import async_helpers
from cli.errors import UserInterrupt
from cli.i18n.translate import later, say
from cli.jsonl import events
from cli.shared.move_parser import read_move
from cli.shared.orders import LEAVE, ORDERS
from cli.shared.seat_controller import SeatController
from cli.stdio.input import MAX_LINE_BYTES, Lines
from cli.stdio.output import emit
from engine import TalongError, Text

# One line may hold several, which are followed in this order: whatever ends the stay comes last.
_ORDERS = {order.json_key: order for order in ORDERS if order.json_key}
_KEYS = tuple(sorted([*_ORDERS, "move"], key=lambda key: key in _ORDERS and _ORDERS[key].final))
_VALUES: dict[type | None, str] = {
    None: later('The value of "{key}" must be true.'),
    str: later('The value of "{key}" must be a string.'),
}


class BadOrder(TalongError):
    """A line of input that cannot be followed."""

    code = "bad_order"


async def sit(session: p2p.SessionLike, auto: bool) -> None:
    seat, seated = SeatController(session, auto, assist=False), asyncio.Event()
    async with session:
        await async_helpers.alongside(_report(seat, seated), _obey(seat, seated))


async def _report(seat: SeatController, seated: asyncio.Event) -> None:
    async for event in seat.events():
        if described := events.describe(event):
            emit(described[0], **described[1])
            seated.set()


async def _obey(seat: SeatController, seated: asyncio.Event) -> None:
    # Input that was waiting is taken after the first `lobby` or `start`.
    await seated.wait()
    lines = Lines()
    while not seat.final_order and (line := await lines.read()) is not None:
        try:
            for key, value in _orders(line):
                if key == "move":
                    _move(seat, value)
                else:
                    seat.give(_ORDERS[key], _checked(key, value, _ORDERS[key].takes))
        except TalongError as error:
            emit("error", message=say(error.text), code=error.code)
    if seat.final_order or seat.auto:
        return
    if lines.cut_off:
        raise UserInterrupt
    seat.give(LEAVE)


def _move(seat: SeatController, text: object) -> None:
    if seat.auto:
        raise BadOrder(Text("A bot plays this seat. Leave out --auto to make your own moves."))
    view = seat.own_turn().view
    try:
        seat.play(read_move(_checked("move", text, str), view))
    except TalongError as error:
        emit("error", message=say(error.text), code=error.code)
        emit("turn", **events.turn_fields(view))


def _checked(key: str, value: object, kind: type | None) -> Any:
    if type(value) is kind if kind else value is True:
        return value
    raise BadOrder(Text(_VALUES[kind], key=key))


def _orders(line: bytes) -> list[tuple[str, object]]:
    if len(line) > MAX_LINE_BYTES:
        raise BadOrder(Text("A line of input may be at most {n} bytes long.", n=MAX_LINE_BYTES))
    try:
        text = line.decode("utf-8-sig")
        if not text.strip():
            return []
        order = json.loads(text)
    except UnicodeDecodeError as error:
        raise BadOrder(Text("That line is not UTF-8.")) from error
    except (ValueError, RecursionError):
        order = None
    if not isinstance(order, dict) or not order.keys() & _KEYS:
        raise BadOrder(
            Text(
                "Each line must be a JSON object with one of the keys {keys}, such as {example}.",
                keys=_KEYS,
                example='{"move": "7S"}',
            )
        )
    return [(key, order[key]) for key in _KEYS if key in order]
