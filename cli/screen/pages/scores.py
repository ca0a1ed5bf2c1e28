"""The score sheet: who won, the open hands and what they were worth, and every round so far."""

from itertools import groupby

from cli.i18n.translate import _
from cli.screen.table.log import narrator
from cli.screen.widgets import markup
from cli.screen.widgets.dialogs import ScrollPane, padded
from cli.screen.widgets.text import Line, Span, fit, width, wrap
from cli.screen.widgets.theme import Theme
from cli.shared.table_state import MatchState
from engine import Card
from protocol import Scored

_NUMBER_WIDTH = 6


class ScoreSheet(ScrollPane):
    widest = 92

    def __init__(self, match: MatchState) -> None:
        self.match = match

    def heading(self) -> str:
        return _("Score sheet")

    def lines(self, room: int, theme: Theme) -> list[Line]:
        match = self.match
        lines = self._headlines(room, theme)
        if match.scores:
            lines += [[], *self._hands(match.scores[-1], room, theme)]
            lines += wrap([Span(narrator(match).scoring(match.scores[-1]), "quiet")], room)
        if len(match.scores) > 1:
            lines += [[], *self._rounds(room)]
        if match.cheat:
            lines += [[], *wrap(markup.styled(narrator(match).tell(match.cheat), theme), room)]
        return lines

    def _headlines(self, room: int, theme: Theme) -> list[Line]:
        match, tell = self.match, narrator(self.match).tell
        news = [tell(event) for event in (match.ended, *match.scores[-1:]) if event]
        if not news:
            return wrap(_("No round has been scored yet."), room)
        if match.ended and len(match.scores) == 1 and not match.ended.forfeit:
            del news[1]
        cheer = [span._replace(style="gold") for span in markup.styled(f"★ {news[0]} ★", theme)]
        closing = tell(match.closing_play) if match.closing_play else ""
        rest = " ".join([closing, *news[1:]]).strip()
        lines = [*wrap(cheer, room), *(wrap(markup.styled(rest, theme), room) if rest else [])]
        return [[Span(" " * ((room - width(line)) // 2)), *line] for line in lines]

    def _hands(self, score: Scored, room: int, theme: Theme) -> list[Line]:
        headings = [_("Worth"), _("Points"), _("Total")]
        widths = [max(width(heading) + 2, _NUMBER_WIDTH) for heading in headings]
        cards_room = room - self._name_width - sum(widths)

        def row(name: Line, cards: Line, numbers: list[Span]) -> Line:
            cells = (padded([span], size, True) for span, size in zip(numbers, widths, strict=True))
            start = [*padded(name, self._name_width), *padded(cards, cards_room)]
            return [*start, *(span for cell in cells for span in cell)]

        titles = [Span(heading, "quiet") for heading in headings]
        lines = [row([], [Span(_("Cards left"), "quiet")], titles), [Span("─" * room, "line")]]
        for seat, hand in enumerate(score.hands):
            first, *more = wrap(self._cards(hand, theme), cards_room)
            worth = None if hand is None else sum(map(self.match.started.rules.value, hand))
            numbers = [_number(worth), _number(score.points[seat], sign="+"), self._total(seat)]
            lines.append(row(self._name(seat), first, numbers))
            lines += [[Span(" " * self._name_width), *line] for line in more]
        return [*lines, [Span("─" * room, "line")]]

    def _cards(self, hand: tuple[Card, ...] | None, theme: Theme) -> Line:
        """Cards of equal value stand together, with the sum that they make."""
        if not hand:
            return [Span(_("has left") if hand is None else _("went out"), "quiet")]
        value = self.match.started.rules.value
        line: list[Span] = []
        for worth, group in groupby(sorted(hand, key=value, reverse=True), value):
            cards = [markup.card(card) for card in group]
            sum_ = f"{len(cards)}×{worth}" if len(cards) > 1 and worth else str(worth)
            line += [*markup.styled(" ".join(cards), theme), Span(f"\xa0({sum_})  ", "quiet")]
        return line

    def _rounds(self, room: int) -> list[Line]:
        """The latest rounds, as many as fit."""
        fitting = (room - self._name_width) // _NUMBER_WIDTH - 2
        scores = self.match.scores[-fitting:]

        def row(name: Line, numbers: list[Span], total: Span) -> Line:
            cells = [span for number in numbers for span in padded([number], _NUMBER_WIDTH, True)]
            return [*padded(name, self._name_width), *cells, *padded([total], 9, True)]

        numbers = [Span(str(score.round), "quiet") for score in scores]
        lines = [row([Span(_("Round"), "quiet")], numbers, Span(_("Total"), "quiet"))]
        for seat in range(len(self.match.seats)):
            points = [_number(score.points[seat]) for score in scores]
            lines.append(row(self._name(seat), points, self._total(seat)))
        return lines

    @property
    def _name_width(self) -> int:
        return min(max(8, *(width(seat.name) for seat in self.match.seats)), 16) + 3

    def _name(self, seat: int) -> Line:
        match = self.match
        winners = match.ended.winners if match.ended else (match.scores[-1].winner,)
        name = Span(match.seats[seat].name, "name" if seat == match.started.seat else "")
        return [Span("★ " if seat in winners else "  ", "gold"), *fit([name], self._name_width - 3)]

    def _total(self, seat: int) -> Span:
        last = self.match.ended or self.match.scores[-1]
        return _number(last.totals[seat], "strong")


def _number(number: int | None, style: str = "", sign: str = "") -> Span:
    return Span("–" if number is None else f"{number:{sign if number else ''}}", style)
