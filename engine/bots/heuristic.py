"""The `normal` bot: what a practised player does without counting cards.

Each move gets a score from what its cards do and cost, never from their rank, so the habits carry
over to any rules. They are also how `hard` imagines everybody playing, so they have to be quick.
The numbers were fitted on simulated play, and rounded.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum, auto

from engine.cards import Card
from engine.moves import Move
from engine.play.state import RoundState

GOING_OUT = 1000
_DRAWING = -200
_PASSING = -55  # Better than wasting a wild card, worse than any other play.
_SPENDING_A_WILD_CARD = -125
_BY_CARDS_LEFT_IN_SUIT = (0, 35, 45, 55, 64)
_KEEPING_A_TWIN = 12  # A card of the same rank is a way into another suit.
_KEEPING_THE_TURN = 22
_SKIPPING = 28
_PENALTY_BY_VICTIMS_CARDS = (0, 60, 25, -15)
_MAKING_ALL_DRAW = 20
_SHEDDING_A_BAD_LAST_CARD = 15
_LEAVING_ONLY_BAD_LAST_CARDS = -45
_SPLITTING_A_SET = -40
_SHEDDING_BY_SHORTEST_HAND = (0, 70, 40, 25, 18, 10)  # For each average card's worth of points.


class Habit(IntEnum):
    """The parts of a move's score, in the order that `Habits.parts` gives them."""

    SUIT = 0
    WILD = auto()
    EFFECT = auto()
    RANK = auto()
    ENDING = auto()
    POINTS = auto()


class Habits:
    """How the seat in turn judges its moves. `costs` are those of the match's `Stakes`."""

    __slots__ = ("_costs", "_hand", "_ranks", "_state", "_suits", "_urgency")

    def __init__(self, state: RoundState, hand: Sequence[Card], costs: Mapping[Card, float]):
        traits = state.lookup.traits
        self._state, self._hand, self._costs = state, hand, costs
        self._suits = [card.suit for card in hand if not traits[card].wild]
        self._ranks = [card.rank for card in hand]
        self._urgency = _SHEDDING_BY_SHORTEST_HAND[min(shortest_other_hand(state), 5)]

    def best(self, moves: Sequence[Move]) -> Move:
        return max(moves, key=self.score)

    def score(self, move: Move) -> float:
        cards = move.cards
        if not cards:
            return _DRAWING if move.kind == "draw" else _PASSING
        if len(cards) == len(self._hand):
            return GOING_OUT if self._state.may_go_out(len(cards)) else _PASSING
        return sum(self.parts(move))

    def parts(self, move: Move) -> tuple[float, ...]:
        """What each `Habit` thinks of a move that lays some of the hand."""
        state, cards = self._state, move.cards
        last = cards[-1]
        traits = state.lookup.traits[last]
        wild = effect = rank = ending = 0
        if traits.wild:
            left_in_suit, wild = self._suits.count(move.suit), _SPENDING_A_WILD_CARD
        else:
            left_in_suit = self._suits.count(last.suit) - 1
            if self._ranks.count(last.rank) > len(cards):
                rank = _SPLITTING_A_SET if traits.in_sets else _KEEPING_A_TWIN
        if traits.special:
            effect = _for_effect(state, cards[0], can_go_on=left_in_suit > 0)
        if not traits.finishes:
            ending = _SHEDDING_A_BAD_LAST_CARD
        elif state.rules.no_finish and len(self._hand) - len(cards) <= 2:
            ending = _for_ending(state, self._hand, len(cards))
        points = self._urgency * self._costs[last] * len(cards)
        return _BY_CARDS_LEFT_IN_SUIT[min(left_in_suit, 4)], wild, effect, rank, ending, points


def next_players_cards(state: RoundState) -> int:
    return state.counts[state.after(state.turn, state.direction)]


def shortest_other_hand(state: RoundState) -> int:
    counts = state.counts.copy()
    del counts[state.turn]
    return min(filter(None, counts), default=0)


def _for_effect(state: RoundState, card: Card, can_go_on: bool) -> int:
    traits = state.lookup.traits[card]
    score = _MAKING_ALL_DRAW if traits.others_draw and card.suit == state.suit else 0
    if traits.draw:
        return score + _PENALTY_BY_VICTIMS_CARDS[min(next_players_cards(state), 3)]
    if traits.again and can_go_on:
        return score + _KEEPING_THE_TURN
    return score + _SKIPPING * traits.skip


def _for_ending(state: RoundState, hand: Sequence[Card], laid: int) -> int:
    """For laying cards that one could have gone out on."""
    finishers = sum(state.lookup.traits[card].finishes for card in hand)
    return _LEAVING_ONLY_BAD_LAST_CARDS if finishers == laid else 0
