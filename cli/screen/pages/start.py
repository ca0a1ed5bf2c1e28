"""The start screen. It only finds out what the player wants; `navigation` does it."""

from collections.abc import Callable
from contextlib import aclosing
from dataclasses import dataclass, replace
from functools import partial

import p2p
import protocol
from cli.i18n.translate import LANGUAGES, _, current_language, set_language
from cli.screen.pages.new_table import TableForm
from cli.screen.pages.settings import SettingsForm, save
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Key
from cli.screen.widgets.chrome import Hint
from cli.screen.widgets.dialogs import Question
from cli.screen.widgets.menu import DIVIDER, Menu, Row, turned
from cli.screen.widgets.text_input import Field
from cli.settings import Settings
from cli.shared.find_table import game_title
from cli.shared.new_table import NewTable

_TABLE_ROWS = 3  # kept free, so that the menu stays put when a table appears
_MAX_ADDRESS = 260
_LANGUAGE_IN_ALL = "Language / Språk / Taal"  # to be found by one who cannot read the rest


@dataclass(frozen=True)
class Join:
    address: str
    watch: bool = False


@dataclass(frozen=True)
class PastGames:
    pass


StartChoice = NewTable | Join | PastGames | p2p.Interrupted


class StartPage(Menu):
    def __init__(self, sitter: p2p.Sitter, settings: Settings) -> None:
        self.choice: StartChoice | None = None
        self.problem = markup.text(settings.problem) if settings.problem else ""
        self._sitter = sitter
        self._settings = settings
        self._name = Field(sitter.name, limit=protocol.MAX_NAME)
        self._address = Field(limit=_MAX_ADDRESS)
        self._tables: list[p2p.Sighting] = []
        self._interrupted: list[p2p.Interrupted] = []
        self._forms = {online: TableForm(sitter, online, self._choose) for online in (False, True)}

    @property
    def sitter(self) -> p2p.Sitter:
        name = protocol.clean(self._name.text, protocol.MAX_NAME).strip()
        return replace(self._sitter, name=name or self._sitter.name)

    def reopen(self) -> None:
        """After a game, or a failed try at one. The forms keep what was filled in."""
        self.done, self.choice, self.overlay, self.cursor, self._tables = False, None, None, "", []
        self._interrupted = self._sitter.home.interrupted()

    async def follow(self, refresh: Callable[[], None]) -> None:
        try:
            async with aclosing(p2p.scan(self._sitter.interfaces)) as scan:
                async for tables in scan:
                    if marked := self._marked_table:  # Enter must join the table that was seen.
                        self.cursor = marked.key.hex()
                    self._tables = sorted(tables, key=lambda t: (not _open(t), t.table, t.key))
                    refresh()
        except p2p.NetworkError as error:  # Practice and past games need no network.
            self.problem = markup.text(error.text)
            refresh()

    def heading(self) -> str:
        return _("Tables on this network")

    def hints(self) -> list[Hint]:
        if self.cursor == "name":
            return []
        watch = [Hint("W", _("Watch"), "w")] if self._marked_table else []
        return [*watch, Hint("Q", _("Quit"), "q")]

    def rows(self) -> list[Row]:
        found = [*map(self._resume_row, self._interrupted), *map(self._table_row, self._tables)]
        found = found or [Row(_("None yet. They show up here by themselves."))]
        found += [Row()] * (_TABLE_ROWS - len(found))
        return [*found, DIVIDER, *self._action_rows(), DIVIDER, *self._personal_rows()]

    def press(self, key: Key) -> None:
        if self.cursor == "name":
            self._press_in_name(key)
        elif key in ("q", "Q"):
            self.close()
        elif key in ("w", "W") and (table := self._marked_table):
            self._choose(Join(table.address, watch=True))
        elif key != "escape":
            super().press(key)

    def _press_in_name(self, key: Key) -> None:
        before = self.sitter.name
        if key in ("enter", "escape"):
            self.cursor = ""
            return
        super().press(key)
        if self.sitter.name != before:
            self._settings.name = self.sitter.name
            self.problem = save(self._settings)

    def _action_rows(self) -> list[Row]:
        practise, host = partial(self._open_form, False), partial(self._open_form, True)
        look_back = partial(self._choose, PastGames())
        actions: list[tuple[str, str, str, Callable[[], None]]] = [
            ("P", _("Practise against bots"), _("On this computer alone."), practise),
            ("H", _("Host a table"), _("Others on this network can then join you."), host),
            ("A", _("Join by address"), _("For a table that does not show up above."), self._ask),
            ("G", _("Past games"), _("Results, and replays with open hands."), look_back),
        ]
        return [
            Row(label, key, act=act, hotkey=key, about=about, style="strong")
            for key, label, about, act in actions
        ]

    def _personal_rows(self) -> list[Row]:
        language = LANGUAGES[current_language()]
        return [
            Row(_("Your name"), "name", field=self._name, hotkey="N"),
            Row(_LANGUAGE_IN_ALL, "language", language, turn=self._turn_language, hotkey="L"),
            Row(_("Settings"), "settings", act=self._open_settings, hotkey="S"),
        ]

    def _table_row(self, table: p2p.Sighting) -> Row:
        facts = [game_title(table.game), f"{len(table.players)}/{table.seats}"]
        facts += [_("password")] * table.locked + [_("playing")] * table.started
        names = tuple(map(markup.name, table.players))
        about = _("At the table: {names}. Press Enter to watch.", names=names)
        if _open(table):
            about = _("At the table: {names}. Press Enter to join.", names=names)
        if table.version > protocol.VERSION:
            facts, about = [_("another version of Talong")], ""
        join = partial(self._choose, Join(table.address, watch=not _open(table)))
        style = "name" if _open(table) else "quiet"
        return Row(table.table, table.key.hex(), " · ".join(facts), join, about=about, style=style)

    def _resume_row(self, seat: p2p.Interrupted) -> Row:
        return Row(
            _("Resume as {name}", name=seat.name),
            str(seat.path),
            f"{game_title(seat.game)} · {seat.when.astimezone():%Y-%m-%d %H:%M}",
            partial(self._choose, seat),
            about=_(
                "Take your seat again, with {names}.", names=tuple(map(markup.name, seat.players))
            ),
            style="gold",
        )

    @property
    def _marked_table(self) -> p2p.Sighting | None:
        row = self.current(self.rows())
        return next((t for t in self._tables if row and row.name == t.key.hex()), None)

    def _choose(self, choice: StartChoice) -> None:
        self.choice = choice
        self.close()

    def _open_form(self, online: bool) -> None:
        self.overlay = self._forms[online].reopened()

    def _ask(self) -> None:
        self.overlay = Question(
            _("Join by address"),
            _("Address"),
            _("The host's screen shows it, such as 192.168.1.20:21713."),
            self._address,
            lambda address: self._choose(Join(address.strip())),
        )

    def _open_settings(self) -> None:
        self.overlay = SettingsForm(self._settings)

    def _turn_language(self, by: int) -> None:
        self._settings.language = turned(list(LANGUAGES), current_language(), by)
        set_language(self._settings.language)
        self.problem = save(self._settings)


def _open(table: p2p.Sighting) -> bool:
    return not table.started and len(table.players) < table.seats
