"""Before the match: who is here, the rules, the address to give to others, and the host's keys."""

from cli.i18n.translate import _, ngettext
from cli.screen.pages.help import Guide, rule_lines
from cli.screen.pages.key_hints import order_hints
from cli.screen.table.chat import draw_chat
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Box, Canvas, Click, Key
from cli.screen.widgets.chrome import (
    Hint,
    clock,
    draw_badge,
    draw_key_bar,
    draw_panel,
    draw_title_bar,
)
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import Span, wrap
from cli.shared.orders import CHAT, LEAVE, REMOVE, START
from cli.shared.seat_controller import SeatController
from p2p import Lobby, Notice, Refused, SessionEvent

_CHAT_ROWS = 5


class LobbyPage(Page):
    def __init__(self, seat: SeatController, lobby: Lobby) -> None:
        self.lobby = lobby
        self.note = ""
        self._seat = seat
        self._marked: str | None = None  # by name, since the list changes under the cursor

    def notice(self, event: SessionEvent) -> None:
        match event:
            case Lobby():
                self.lobby, self.note = event, ""
                self._marked = self._marked if self._marked in event.players else None
            case Refused(reason=text) | Notice(text=text):
                self.note = markup.text(text)

    def draw(self, canvas: Canvas) -> None:
        lobby = self.lobby
        canvas.fill(canvas.box, "felt")
        terms = [_("{time} a turn", time=clock(lobby.turn_time))] * bool(lobby.turn_time)
        terms += [_("password")] * lobby.locked
        draw_title_bar(canvas, [lobby.rules.title, lobby.table], [Span(" · ".join(terms), "quiet")])
        room = canvas.box.inset(1, 1).centred(124, 36)
        self._draw_invitation(canvas, room)
        panels = room.below(4)
        left = panels._replace(width=max(panels.width * 2 // 5, 36))
        seats = left._replace(height=min(lobby.seats + 2, left.height - _CHAT_ROWS))
        self._draw_seats(canvas, seats)
        draw_chat(
            canvas, draw_panel(canvas, left.below(seats.height), _("Chat")), self._seat.table.chat
        )
        self._draw_rules(canvas, panels.after(left.width + 1))
        always = [Hint("C", _("Chat"), "c"), Hint("?", _("Rules"), "?"), Hint("Q", _("Leave"), "q")]
        draw_key_bar(canvas, self._hints(), always)

    def press(self, key: Key) -> None:
        self.note = ""
        others = self.lobby.players[1:] if self.lobby.hosting else ()
        match key:
            case "?":
                self.overlay = Guide(self.lobby.rules)
            case "up" | "down" if others:
                at = (self.target or 0) - 1 + (1 if key == "down" else -1)
                self._marked = others[max(at, -1) % len(others)]
            case Click("player", number) if 0 < number <= len(others):
                self._marked = others[number - 1]

    @property
    def target(self) -> int | None:
        """Whom X removes: the one marked, or else the last bot. A person must be marked."""
        if self._marked in self.lobby.players:
            return self.lobby.players.index(self._marked)
        return max((at for at, bot in enumerate(self.lobby.bots) if bot), default=None)

    def _hints(self) -> list[Hint]:
        hints = order_hints(self._seat, CHAT, LEAVE, START, *[REMOVE] * (self.target is None))
        return [*hints, Hint("↑↓", _("Choose"))] if hints and self.lobby.players[1:] else hints

    def _draw_invitation(self, canvas: Canvas, room: Box) -> None:
        lobby = self.lobby
        missing = lobby.seats - len(lobby.players)
        if lobby.hosting and len(lobby.players) > 1:
            text = _("Wait for more players, or press Enter to start now.")
            canvas.on_click(draw_badge(canvas, room.row(1), text, "lit"), "enter")
        elif lobby.hosting:
            text = _("Wait for players, or press B to add a bot.")
            canvas.on_click(draw_badge(canvas, room.row(1), text, "lit"), "b")
        else:
            text = ngettext(
                "Waiting for {n} more player, or for the host to start.",
                "Waiting for {n} more players, or for the host to start.",
                missing,
            )
            draw_badge(canvas, room.row(1), text if missing else _("Taking seats…"), "plate")
        invitation = _("Others type “talong”, or “talong join {address}”.", address=lobby.address)
        lines = wrap(self.note or invitation, room.width)
        canvas.write_lines(
            room.below(2)._replace(height=2), lines, "gold" * bool(self.note), "centre"
        )

    def _draw_seats(self, canvas: Canvas, box: Box) -> None:
        lobby = self.lobby
        title = _("Players: {count} of {seats}", count=len(lobby.players), seats=lobby.seats)
        inside = draw_panel(canvas, box, title)
        for at in range(len(lobby.players), lobby.seats):
            canvas.write(inside.row(at).after(2), _("free seat"), "quiet")
        for at, (name, bot) in enumerate(zip(lobby.players, lobby.bots, strict=True)):
            row = inside.row(at)
            roles = {_("you"): at == lobby.you, _("host"): at == 0, _("bot"): bot}
            role = ", ".join(word for word, holds in roles.items() if holds)
            taken = canvas.write(row, role, "quiet", "right")
            canvas.write(row, "►" if lobby.hosting and at == self.target else "", "gold")
            canvas.write(Box(row.x + 2, row.y, taken.x - row.x - 3, 1), name, "name")
            canvas.on_click(row, Click("player", at))

    def _draw_rules(self, canvas: Canvas, box: Box) -> None:
        inside = draw_panel(canvas, box, _("Rules"))
        lines = rule_lines(self.lobby.rules, inside.width, canvas.theme, preview=True)
        canvas.write_lines(inside, lines)
        if len(lines) > inside.height:
            more = [Span(" "), *Hint("?", _("All the rules")).line, Span(" ")]
            canvas.write(box.inset(2).row(-1), more, align="right")
        canvas.on_click(box, "?")
