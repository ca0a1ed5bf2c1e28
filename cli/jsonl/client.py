"""The `--json` front end: events out, orders in.

A move is judged here, against the last `turn` that was printed, and not left to the session. So
its `error` comes at once and in the order of the input, even if the next line leaves the table.
"""

import asyncio
import json

import p2p
import protocol
from cli import async_helpers
from cli.i18n.translate import say
from cli.jsonl import events
from cli.shared.move_parser import read_move
from cli.stdio.input import MAX_LINE_BYTES, Lines
from cli.stdio.output import emit
from engine import IllegalMove, TalongError, Text, View


class BadOrder(TalongError):
    """A line of input that cannot be followed."""


async def sit(session: p2p.Session, auto: bool) -> None:
    seat = _Seat(session, auto)
    async with session:
        await async_helpers.alongside(seat.report(), seat.obey())


class _Seat:
    def __init__(self, session: p2p.Session, auto: bool) -> None:
        self._session = session
        self._auto = auto
        self._seated = asyncio.Event()
        self._turn: View | None = None
        self._leaving = False

    async def report(self) -> None:
        async for event in self._session.events():
            match event:
                case protocol.Turn(view=view):
                    self._turn = view if view.turn == view.seat else None
                case protocol.Started() | protocol.Dealt() | protocol.Moved() | protocol.Scored():
                    self._turn = None
            if described := events.describe(event):
                emit(described[0], **described[1])
                self._seated.set()

    async def obey(self) -> None:
        # Input that was waiting is taken after the first `lobby` or `start`.
        await self._seated.wait()
        lines = Lines()
        while not self._leaving and (line := await lines.read()) is not None:
            try:
                for key, value in _orders(line):
                    self._follow(key, value)
            except BadOrder as error:
                emit("error", message=say(error.text))
        if self._leaving or not self._auto:
            self._session.leave()

    def _follow(self, key: str, value: object) -> None:
        match key, value:
            case "move", _:
                self._move(value)
            case "chat", str(text):
                self._session.chat(text)
            case "start", True:
                self._session.start()
            case "go_on", True:
                self._session.go_on()
            case "leave", True:
                self._leaving = True
            case "chat", _:
                raise BadOrder(Text('The value of "{key}" must be a string.', key=key))
            case _:
                raise BadOrder(Text('The value of "{key}" must be true.', key=key))

    def _move(self, text: object) -> None:
        view = self._turn
        if self._auto:
            raise BadOrder(Text("A bot plays this seat. Leave out --auto to make your own moves."))
        if view is None:
            raise BadOrder(Text("It is not your turn."))
        try:
            if not isinstance(text, str):
                raise IllegalMove(Text('The value of "{key}" must be a string.', key="move"))
            move = read_move(text, view)
            view.check(move)
        except TalongError as error:
            emit("error", message=say(error.text))
            emit("turn", **events.turn_fields(view))
        else:
            self._turn = None
            self._session.move(move)


_KEYS = ("chat", "start", "go_on", "move", "leave")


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
