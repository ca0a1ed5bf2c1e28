"""Past games, newest first. Choosing one replays it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from cli.i18n.translate import _
from cli.screen.widgets import markup
from cli.screen.widgets.menu import Menu, Row
from cli.shared.records import PastGame


class HistoryPage(Menu):
    label_width = 37

    def __init__(self, games: Sequence[PastGame], problem: str) -> None:
        self.chosen: Path | None = None
        self.problem = problem
        self._rows = [self._row(game) for game in games]

    def heading(self) -> str:
        return _("Past games")

    def rows(self) -> list[Row]:
        return self._rows or [Row(_("No games have been played yet."))]

    def _row(self, game: PastGame) -> Row:
        summary = game.summary
        winners = ", ".join(summary.players[seat] for seat in summary.winners)
        totals = dict(enumerate(summary.totals))
        scores = (
            markup.name(name) + ("" if totals.get(seat) is None else f":\xa0{totals[seat]}")
            for seat, name in enumerate(summary.players)
        )
        return Row(
            f"{game.when:%Y-%m-%d %H:%M}  {summary.rules.title}",
            str(game.path),
            f"★ {winners}" if summary.finished else _("unfinished"),
            partial(self._choose, game.path),
            about=" · ".join(scores),
        )

    def _choose(self, path: Path) -> None:
        self.chosen = path
        self.close()
