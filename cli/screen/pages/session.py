"""One session from its lobby to its last score: chat, leaving and the rematch, on any page."""

import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import p2p
import protocol
from cli.i18n.translate import _
from cli.screen.pages.game import GamePage
from cli.screen.pages.lobby import LobbyPage
from cli.screen.pages.scores import Sheet
from cli.screen.pages.waiting import Waiting
from cli.screen.table.chat import MAX_MESSAGES, Talk
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Canvas, Key
from cli.screen.widgets.chrome import Hint, draw_key_bar
from cli.screen.widgets.dialogs import Dialog
from cli.screen.widgets.page import Page
from cli.screen.widgets.text import width
from cli.screen.widgets.text_input import Field
from cli.shared.narration import Narrator

_MAX_MOVE = 80


class _Typing(NamedTuple):
    label: str
    field: Field
    send: Callable[[str], None]


class Sitting(Page):
    def __init__(self, session: p2p.Session, remind: bool, auto: bool) -> None:
        self.wants_rematch = False
        self._session = session
        self._remind = remind
        self._auto = auto
        self._talk: Talk = deque(maxlen=MAX_MESSAGES)
        self._page: Page = Waiting(_("Taking seats…"))
        self._typing: _Typing | None = None

    async def follow(self, refresh: Callable[[], None]) -> None:
        async for event in self._session.events():
            self.apply(event, time.monotonic())
            refresh()
        if self._auto or not self._ended:
            self.close()

    def apply(self, event: protocol.Event, now: float) -> None:
        match event, self._page:
            case protocol.Chat() as message, _:
                self._talk.append(message)
            case protocol.Started() as started, _:
                self._page = GamePage(self._session, started, self._talk, self._remind, self._auto)
            case p2p.Lobby() as lobby, LobbyPage() as page:
                page.lobby, page.note = lobby, ""
            case p2p.Lobby() as lobby, Waiting():
                self._page = LobbyPage(self._session, lobby, self._talk)
            case p2p.Refused(reason=text) | p2p.Notice(text=text), LobbyPage() as page:
                page.note = markup.text(text)
            case _, GamePage() as game:
                game.apply(event, now)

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
        if self._typing:
            self._type(self._typing, key)
            return
        reading = page.overlay and not isinstance(page.overlay, Sheet)
        match None if reading or not isinstance(key, str) else key.lower():
            case "q":
                self._leave_or_ask()
            case "escape" if not isinstance(page, GamePage):
                self._leave_or_ask()
            case "r" if self._ended and self._seated:
                self.wants_rematch = True
                self.close()
            case "c" if not self._ended and not page.overlay:
                field = Field(limit=protocol.MAX_CHAT)
                self._typing = _Typing(_("Say:"), field, self._session.chat)
            case "m" if isinstance(page, GamePage) and self._seated and not page.overlay:
                self._typing = _Typing(_("Move:"), Field(limit=_MAX_MOVE), page.type_move)
            case _:
                page.handle(key)

    def interrupt(self) -> None:
        """In a live game the first Ctrl-C only asks."""
        if self.overlay or self._ended or not self._seated:
            super().interrupt()
        self._leave_or_ask()

    @property
    def result(self) -> str:
        """How the match ended, in plain words. Empty if it has not."""
        if not (isinstance(self._page, GamePage) and (ended := self._page.table.ended)):
            return ""
        return Narrator(self._page.table.started).tell(ended) or ""

    @property
    def _ended(self) -> bool:
        return isinstance(self._page, GamePage) and self._page.table.ended is not None

    @property
    def _seated(self) -> bool:
        return isinstance(self._page, GamePage) and self._page.table.started.seat is not None

    def _type(self, typing: _Typing, key: Key) -> None:
        if key == "enter" and typing.field.text.strip():
            typing.send(typing.field.text)
        if key in ("enter", "escape"):
            self._typing = None
        else:
            typing.field.press(key)

    def _leave_or_ask(self) -> None:
        page = self._page
        leave = (Hint("Y", _("Yes, leave"), "y"), self._leave)
        if self._seated and not self._ended:
            text = _("If you leave, you are out of this match for good.")
            pause = (Hint("Ctrl-C", _("Stop for now, and come back with Resume")), self.close)
            self.overlay = Dialog(text, _("No, stay"), [leave, pause], _("Leave the game?"))
        elif (
            isinstance(page, LobbyPage) and page.lobby.hosting and page.lobby.bots.count(False) > 1
        ):
            text = _("If you leave, the table closes for your guests too.")
            self.overlay = Dialog(text, _("No, stay"), [leave], _("Leave the table?"))
        else:
            self._leave()

    def _leave(self) -> None:
        if not self._ended:
            self._session.leave()
        self.close()
