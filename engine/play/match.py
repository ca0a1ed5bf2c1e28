"""A whole match: rounds, their dealers and the score sheet.

This is the one engine behind live play, checking an opponent, verifying a record and the bots.
Read `ask`, do what it says, and report back by the method that it names.
"""

from collections.abc import Collection, Sequence
from copy import copy

from engine.cards import Card, in_order
from engine.moves import Effect, Move
from engine.play.legality import check, claims_none
from engine.play.requests import Ask, MoveDue, Over, ShowHands
from engine.play.round import Round
from engine.play.scoring import Points, Score, match_winners, round_points
from engine.play.view import View
from engine.rules.model import Rules


class Match:
    """`public` is the round in progress, for use inside the engine; others take a `view`."""

    def __init__(self, rules: Rules, seats: int, dealer: int) -> None:
        rules.check_seats(seats)
        self.rules = rules
        self.public = Round.start(rules, (True,) * seats, dealer)
        self._number = 1
        self._totals: Points = (0,) * seats
        self._checked: Move | None = None  # Found legal in the present state.

    @property
    def ask(self) -> Ask:
        return self.public.ask

    @property
    def moved(self) -> bool:
        """Whether this round has had its first move."""
        return bool(self.public.history)

    @property
    def stock(self) -> int:
        return self.public.stock

    def copy(self) -> "Match":
        twin = copy(self)
        twin.public = self.public.copy()
        return twin

    def shuffled(self) -> None:
        self.public.shuffled()

    def dealt(self) -> None:
        self.public.dealt()

    def turned(self, card: Card) -> None:
        self.public.turned(card)

    def check(self, move: Move) -> None:
        """Raises `IllegalMove` for all that can be told without the hand."""
        check(self.public, move)
        self._checked = move

    def playable(self) -> frozenset[Card]:
        """The cards that the seat in turn could play now, were it holding them."""
        return frozenset(self.public.plays)

    def claims_none(self, move: Move) -> bool:
        """Whether the move is allowed only to a hand that holds none of `playable()`."""
        return claims_none(self.public, move)

    def play(self, move: Move) -> Effect:
        """Checks, unless `check` just has, then applies. The caller vouches for cards and claim."""
        checked, self._checked = self._checked, None
        return self.public.apply(move) if move is checked else self.public.play(move)

    def score(self, hands: Sequence[Sequence[Card] | None]) -> Score:
        ended = self.public
        assert isinstance(ended.ask, ShowHands)
        shown = tuple(
            in_order(hand or ()) if here else None
            for hand, here in zip(hands, ended.present, strict=True)
        )
        points = round_points(self.rules, shown, ended.winner)
        self._totals = tuple(
            None if total is None or gain is None else total + gain
            for total, gain in zip(self._totals, points, strict=True)
        )
        score = Score(self._number, ended.winner, shown, points, self._totals)
        if winners := match_winners(self.rules, score):
            ended.ask = Over(tuple(winners), self._totals, forfeit=False)
        else:
            self._number += 1
            self.public = Round.start(self.rules, ended.present, ended.after(ended.dealer, 1))
        return score

    def remove(self, seats: Collection[int]) -> None:
        """Takes leavers out. In play their cards count as stock, which the caller must remake."""
        now = self.public
        assert not isinstance(now.ask, Over)
        self._checked = None
        self._totals = tuple(None if s in seats else total for s, total in enumerate(self._totals))
        present = tuple(total is not None for total in self._totals)
        if present == now.present:
            return
        staying = tuple(seat for seat, here in enumerate(present) if here)
        if len(staying) < 2:
            now.remove(seats)
            now.ask = Over(staying, self._totals, forfeit=True)
        elif self.moved:
            now.remove(seats)
        else:
            dealer = min(staying, key=lambda seat: (seat - now.dealer) % len(present))
            self.public = Round.start(self.rules, present, dealer)

    def view(self, seat: int | None, hand: Sequence[Card]) -> View:
        now = self.public.copy()
        calls = now.calls.copy()
        calls[now.turn] |= now.called and now.present[now.turn]
        return View(
            rules=self.rules,
            seat=seat,
            hand=in_order(hand),
            round=self._number,
            dealer=now.dealer,
            turn=now.turn if isinstance(now.ask, MoveDue) else None,
            direction=now.direction,
            top=now.top,
            suit=now.suit,
            penalty=now.penalty,
            counts=tuple(now.counts),
            stock=now.stock,
            present=now.present,
            totals=self._totals,
            called=now.called,
            calls=tuple(calls),
            public=now,
        )
