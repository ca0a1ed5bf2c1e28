"""The house rules that families most often play by, as switches. A rule file can set the rest."""

from collections.abc import Callable, Sequence
from functools import partial

from cli.i18n.translate import _
from cli.screen.pages.help import Guide
from cli.screen.widgets import markup
from cli.screen.widgets.canvas import Key
from cli.screen.widgets.chrome import Hint
from cli.screen.widgets.menu import Menu, Row, switch, turned
from engine import GAMES, BadRules, Rules


class HouseRules(Menu):
    label_width = 54

    def __init__(self, rules: Rules, changed: Callable[[Rules], None]) -> None:
        self._rules = rules
        self._changed = changed

    def heading(self) -> str:
        return _("House rules")

    def hints(self) -> list[Hint]:
        return [Hint("?", _("Rules"), "?"), *super().hints()]

    def rows(self) -> list[Row]:
        rules = self._rules
        rows = [
            self._number(_("Cards dealt to each player"), "hand_size", range(1, 16)),
            self._number(_("Jokers in each deck"), "jokers", range(5)),
            self._number(_("Most cards drawn in a turn"), "draw_limit", range(6), _("no limit")),
            self._flag(_("A first card is turned up"), "turn_up"),
            self._flag(_("You may draw even if you can play"), "draw_by_choice"),
            self._flag(_("You may keep a drawn card and pass"), "keep_drawn"),
            self._rank(_("An ace reverses the direction"), "reverse", "A"),
            self._rank(_("Play again after an ace"), "again", "A"),
            self._rank(_("Play again after a king"), "again", "K"),
            self._rank(_("No ace on an ace"), "not_on_itself", "A"),
            self._flag(_("Sets of one rank may be played"), "sets"),
        ]
        if rules.sets:
            rows.append(self._flag(_("A set may start by matching the rank"), "set_by_rank"))
        if rules.sets and rules.call:
            rows.append(self._flag(_("Going out with a set needs no call"), "sneak_exit"))
        if rules.draw:
            rows.append(self._flag(_("You may play after taking a penalty"), "play_after_penalty"))
        return [
            *rows,
            self._flag(_("Cards count their face value"), "pip_scoring"),
            self._flag(_("Cards count 25, 15, 10 or 5"), "steep_scoring"),
        ]

    def press(self, key: Key) -> None:
        if key == "?":
            self.overlay = Guide(self._rules)
        else:
            super().press(key)

    def _number(self, label: str, key: str, options: Sequence[int], zero: str = "0") -> Row:
        now: int = getattr(self._rules, key)
        row = Row(label, key, str(now or zero))
        row.turn = lambda by: self._set(key, turned(options, now, by))
        return _marked(row, now != self._usual(key))

    def _flag(self, label: str, key: str) -> Row:
        on: bool = getattr(self._rules, key)
        return _marked(switch(label, on, partial(self._set, key, not on)), on != self._usual(key))

    def _rank(self, label: str, key: str, rank: str) -> Row:
        ranks = set(getattr(self._rules, key))
        row = switch(label, rank in ranks, partial(self._set, key, sorted(ranks ^ {rank})))
        return _marked(row, rank in ranks ^ set(getattr(GAMES[self._rules.name], key)))

    def _usual(self, key: str) -> object:
        return getattr(GAMES[self._rules.name], key)

    def _set(self, key: str, value: object) -> None:
        try:
            self._rules = self._rules.with_options({key: value})
        except BadRules as error:
            self.problem = markup.text(error.text)
        else:
            self._changed(self._rules)


def _marked(row: Row, house: bool) -> Row:
    if house:
        row.label, row.style = f"★ {row.label}", "gold"
    return row
