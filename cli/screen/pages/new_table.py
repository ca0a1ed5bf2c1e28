"""The form for a new table, to host or to practise at. Enter accepts it as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any, Self

import p2p
import protocol
from cli.i18n.translate import _, ngettext
from cli.screen.pages.help import Guide
from cli.screen.pages.house_rules import HouseRules
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Key
from cli.screen.widgets.chrome import Hint, clock
from cli.screen.widgets.menu import DIVIDER, Menu, Row, turned
from cli.screen.widgets.text_input import Field
from cli.shared.new_table import NewTable
from cli.shared.rule_files import offers
from engine import BadRules, Rules

_ROUNDS = (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)
MAX_PASSWORD = 200


class TableForm(Menu):
    def __init__(self, sitter: p2p.Sitter, online: bool, done: Callable[[NewTable], None]) -> None:
        self._online = online
        self._done = done
        self._folder = sitter.home.rules
        self._offers = offers(self._folder)
        self._offer = self._offers[0]
        self._rules = self._offer.rules
        self._new = NewTable.usual(sitter.level, online)
        self._table = Field(limit=protocol.MAX_TABLE_NAME)
        self._password = Field(limit=MAX_PASSWORD, secret=True)

    def reopened(self) -> Self:
        self.done, self.cursor = False, ""
        self._offers = offers(self._folder)
        return self

    def heading(self) -> str:
        return _("Host a table") if self._online else _("Practise against bots")

    def hints(self) -> list[Hint]:
        return [*[Hint("?", _("Rules"), "?")] * (not self._typing), *super().hints()]

    def rows(self) -> list[Row]:
        game = Row(_("Game"), "game", self._offer.title, self._submit, self._turn_game)
        if self._rules is None:
            game.about = markup.text(self._offer.problem) if self._offer.problem else ""
            return [game]
        start = _("Open the table") if self._online else _("Deal the cards")
        game.about = _("Press Enter to begin, or ← and → for another game.")
        rows = [game, self._rounds_row(self._rules), *self._player_rows()]
        rows += self._network_rows() if self._online else []
        for row in rows:
            if row.field and not row.field.text:
                # Enter is how many would begin to type, and must not open an unlocked table.
                row.about = _("Just type it here, or press ↓ to leave it as it is.")
                row.act = partial(setattr, self, "problem", row.about)
            else:
                row.act, row.verb = self._submit, start
        return [
            *rows,
            self._house_row(self._rules),
            DIVIDER,
            Row(start, "start", act=self._submit, style="gold"),
        ]

    def press(self, key: Key) -> None:
        if key == "?" and self._rules and not self._typing:
            self.overlay = Guide(self._rules)
        else:
            super().press(key)

    @property
    def _typing(self) -> bool:
        return self.cursor in ("table", "password")

    def _rounds_row(self, rules: Rules) -> Row:
        value = str(rules.rounds or _("until {target} points", target=rules.target))
        return Row(_("Rounds"), "rounds", value, turn=partial(self._turn_rounds, rules))

    def _house_row(self, rules: Rules) -> Row:
        changed = len(set(rules.house_rules()) - {"rounds", "target"})
        return Row(
            _("House rules"),
            "house",
            ngettext("{n} change", "{n} changes", changed) if changed else _("no changes"),
            partial(self._edit_rules, rules),
            about=_("Rule files in {folder} are offered as games.", folder=str(self._folder)),
            verb=_("Change"),
        )

    def _option_row(self, label: str, option: str, show: Callable[[Any], str] = str) -> Row:
        def turn(by: int) -> None:
            self._new = self._new.changed(**{option: turned(self._new.choices(option), value, by)})

        value = self._new.value(option)
        return Row(label, option, show(value), turn=turn)

    def _player_rows(self) -> list[Row]:
        levels = {"easy": _("easy"), "normal": _("normal"), "hard": _("hard")}
        level = self._option_row(_("Bots' skill"), "level", levels.__getitem__)
        if not self._online:
            return [self._option_row(_("Bots"), "seats", lambda seats: str(seats - 1)), level]
        seats = self._option_row(_("Seats"), "seats")
        seats.about = _("The game starts when all are taken, or when you say so.")
        return [seats, self._option_row(_("Bots"), "bots"), level]

    def _network_rows(self) -> list[Row]:
        return [
            self._option_row(_("Time for a turn"), "turn_time", _time_limit),
            self._option_row(_("Wait for a lost player"), "grace", clock),
            Row(_("Table name"), "table", _("named after you"), field=self._table),
            Row(_("Password"), "password", _("no password"), field=self._password),
        ]

    def _turn_game(self, by: int) -> None:
        self._offer = turned(self._offers, self._offer, by)
        self._rules = self._offer.rules

    def _turn_rounds(self, rules: Rules, by: int) -> None:
        usual = self._offer.rules or rules
        rounds = turned(sorted({usual.rounds, *_ROUNDS}), rules.rounds, by)
        target = usual.target if rounds == usual.rounds else 0
        self._change(rules, {"rounds": rounds, "target": target})

    def _change(self, rules: Rules, options: dict[str, object]) -> None:
        try:
            self._rules = rules.with_options(options)
        except BadRules as error:
            self.problem = markup.text(error.text)

    def _edit_rules(self, rules: Rules) -> None:
        self.overlay = HouseRules(rules, partial(setattr, self, "_rules"))

    def _submit(self) -> None:
        if self._rules is None:
            return
        table, password = self._table.text.strip() or None, self._password.text or None
        new = self._new.changed(rules=self._rules, table=table, password=password)
        try:
            new.check()
        except BadRules as error:
            self.problem = markup.text(error.text)
        else:
            self._done(new)


def _time_limit(seconds: float) -> str:
    return clock(seconds) if seconds else _("no limit")
