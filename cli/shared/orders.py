"""What a player can ask of a table besides a move. Each order is defined here, and only here.

The front ends list, explain, confirm and give whatever is in `ORDERS`. `offered` decides only what
they show: the session is the judge, and refuses an order that comes at the wrong time.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from cli.shared.table_state import TableState
from engine import Text
from p2p import SessionLike


class Confirmation(NamedTuple):
    question: Text
    consequence: Text
    yes: Text


@dataclass(frozen=True)
class Order:
    word: str  # its command in plain mode, which the vocabulary has in each language
    keys: tuple[str, ...]  # on the full screen, where the first is shown
    label: Text
    meaning: Text
    offered: Callable[[TableState], object]
    act: Callable[[SessionLike, Any], None]
    takes: type[str] | type[int] | None = None  # a line of text, or a player's number
    json_key: str | None = None  # a promise, once it is released
    confirm: Callable[[TableState], Confirmation | None] = lambda table: None
    reply: Text | None = None
    final: bool = False  # it ends the stay at this table


def _can_go_on(table: TableState) -> object:
    return table.match and table.seated and table.match.away and not table.match.outnumbered


def _confirm_leaving(table: TableState) -> Confirmation | None:
    if table.seated and not table.ended:
        cost = Text("If you leave, you are out of this match for good.")
        return Confirmation(Text("Leave the game?"), cost, Text("Yes, leave"))
    if table.lobby and table.hosting and table.lobby.bots.count(False) > 1:
        cost = Text("If you leave, the table closes for your guests too.")
        return Confirmation(Text("Leave the table?"), cost, Text("Yes, leave"))
    return None


CHAT = Order(
    "say",
    ("c",),
    Text("Chat"),
    Text("followed by a message: chat"),
    offered=lambda table: not table.ended,
    act=lambda session, text: session.chat(text),
    takes=str,
    json_key="chat",
)
START = Order(
    "start",
    ("enter",),
    Text("Deal the cards"),
    Text("start now, with those who are here"),
    offered=lambda table: table.hosting,
    act=lambda session, _: session.start(),
    json_key="start",
)
ADD_BOT = Order(
    "bot",
    ("b", "+"),
    Text("Add a bot"),
    Text("add a bot"),
    offered=lambda table: table.hosting,
    act=lambda session, _: session.add_bot(),
)
REMOVE = Order(
    "remove",
    ("x", "-", "delete", "backspace"),
    Text("Remove"),
    Text("followed by a name or number: take that player or bot from the table"),
    offered=lambda table: table.hosting,
    act=lambda session, player: session.remove(player),
    takes=int,
)
GO_ON = Order(
    "go",
    ("g",),
    Text("Go on"),
    Text("go on without those who are away, if all who are here agree"),
    offered=_can_go_on,
    act=lambda session, _: session.go_on(),
    json_key="go_on",
    reply=Text("The game goes on without them once everybody here agrees."),
)
REMATCH = Order(
    "rematch",
    ("r",),
    Text("Rematch"),
    Text("play again with the same people"),
    offered=lambda table: table.seated and table.ended,
    act=lambda session, _: None,  # `play_matches` opens the next session.
    final=True,
)
LEAVE = Order(
    "quit",
    ("q",),
    Text("Leave"),
    Text("leave"),
    offered=lambda table: True,
    act=lambda session, _: session.leave(),
    json_key="leave",
    confirm=_confirm_leaving,
    reply=Text("You leave the table."),
    final=True,
)

ORDERS = (CHAT, START, ADD_BOT, REMOVE, GO_ON, REMATCH, LEAVE)
