"""One session from its lobby to its last score, and the keys that give orders on any page."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import p2p
import protocol
from cli.i18n.translate import _, say
from cli.screen.pages.game import GamePage
from cli.screen.pages.lobby import LobbyPage
from cli.screen.pages.scores import ScoreSheet
from cli.screen.pages.waiting import Waiting
from cli.screen.widgets.canvas import Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.dialogs import Dialog
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import width
from cli.screen.widgets.text_input import Field
from cli.shared.orders import LEAVE, Order
from cli.shared.seat_controller import SeatController

_MAX_MOVE = 80


class _Typing(NamedTuple):
    label: str
    field: Field
    send: Callable[[str], None]


class SessionPage(Page):
    def __init__(self, seat: SeatController, remind: bool) -> None:
        self._seat = seat
        self._table = seat.table
        self._remind = remind
        self._page: Waiting | LobbyPage | GamePage = Waiting(_("Taking seats…"))
        self._typing: _Typing | None = None

    async def follow(self, refresh: Callable[[], None]) -> None:
        async for event in self._seat.events():
            self.notice(event)
            refresh()
        if self._seat.auto or not self._table.ended:
            self.close()

    def notice(self, event: p2p.SessionEvent) -> None:
        if isinstance(event, protocol.Started) and self._table.match:
            self._page = GamePage(self._seat, self._table.match, self._remind)
        elif not isinstance(self._page, Waiting):
            self._page.notice(event)
        elif isinstance(event, p2p.Lobby):
            self._page = LobbyPage(self._seat, event)

    def draw(self, canvas: Canvas) -> None:
        self._page.render(canvas)
        if typing := self._typing:
            canvas.clicks.clear()
            hints = [Hint("Enter", _("Send"), "enter"), Hint("Esc", _("Cancel"), "escape")]
            draw_key_bar(canvas, [], hints)
            bar = canvas.box.row(-1).inset(1)
            bar = bar._replace(width=bar.width - sum(width(hint.line) + 2 for hint in hints))
            label = canvas.write(bar, typing.label, "gold")
            typing.field.draw(canvas, bar.after(label.width + 1))

    def press(self, key: Key) -> None:
        page = self._page
        name = key.lower() if isinstance(key, str) else None
        order = next((order for order in self._seat.offered if name in order.keys), None)
        if self._typing:
            self._type(self._typing, key)
        elif isinstance(page, Waiting):
            page.press(key)
            self.done = page.done  # Cancelling is not leaving: a resumed seat is kept.
        elif order and (not page.overlay or (order.final and isinstance(page.overlay, ScoreSheet))):
            self._begin(order)
        elif page.overlay:
            page.handle(key)
        elif name == "escape" and not self._table.match:
            self._begin(LEAVE)
        elif name == "m" and isinstance(page, GamePage) and self._table.seated:
            self._typing = _Typing(_("Move:"), Field(limit=_MAX_MOVE), page.type_move)
        else:
            page.handle(key)

    def interrupt(self) -> None:
        """In a live game the first Ctrl-C only asks."""
        if self.overlay or self._table.ended or not self._table.seated:
            super().interrupt()
        self._begin(LEAVE)

    def _type(self, typing: _Typing, key: Key) -> None:
        if key == "enter" and typing.field.text.strip():
            typing.send(typing.field.text)
        if key in ("enter", "escape"):
            self._typing = None
        else:
            typing.field.press(key)

    def _begin(self, order: Order) -> None:
        """Gets what the order needs: a text, a player, or a yes."""
        player = self._page.target if isinstance(self._page, LobbyPage) else None
        give = partial(self._give, order, player)
        if order.takes is str:
            field = Field(limit=protocol.MAX_CHAT)
            self._typing = _Typing(_("Say:"), field, partial(self._give, order))
        elif order.takes is int and player is None:
            return
        elif asked := order.confirm(self._table):
            answers: list[tuple[Hint, Callable[[], object]]] = [
                (Hint("Y", say(asked.yes), "y"), give)
            ]
            if order is LEAVE and self._table.seated:
                answers += [
                    (Hint("Ctrl-C", _("Stop for now, and come back with Resume")), self.close)
                ]
            self.overlay = Dialog(
                say(asked.consequence), _("No, stay"), answers, say(asked.question)
            )
        else:
            give()

    def _give(self, order: Order, value: object) -> None:
        self._seat.give(order, value)
        if order.final:
            self.close()
        elif not isinstance(self._page, Waiting):
            self._page.note = say(order.reply) if order.reply else ""
