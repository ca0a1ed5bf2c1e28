"""The `normal` bot: what a practised player does without counting cards.

Each move gets a score from what its cards do, never from their rank, so the habits carry over to
any rules. They are also how `hard` imagines everybody playing, so they have to be quick. The
numbers were fitted on simulated rounds of Pesten and Vändåtta, and rounded.
"""

from collections.abc import Sequence

from engine.cards import Card
from engine.moves import Move
from engine.play.state import RoundState

GOING_OUT = 1000
_DRAWING = -200
_PASSING = -42  # Better than wasting a wild card, worse than any other play.
_SPENDING_A_WILD_CARD = -90
_BY_CARDS_LEFT_IN_SUIT = (0, 35, 45, 55, 64)
_KEEPING_THE_TURN = 22
_SKIPPING = 28
_PENALTY_BY_VICTIMS_CARDS = (0, 60, 25, -15)
_MAKING_ALL_DRAW = 20
_SHEDDING_A_BAD_LAST_CARD = 15
_LEAVING_ONLY_BAD_LAST_CARDS = -45
_SPLITTING_A_SET = -40


def best_by_habit(state: RoundState, hand: Sequence[Card], moves: Sequence[Move]) -> Move:
    scored = scores(state, hand, moves)
    return moves[scored.index(max(scored))]


def scores(state: RoundState, hand: Sequence[Card], moves: Sequence[Move]) -> list[int]:
    traits = state.lookup.traits
    suits = [card.suit for card in hand if not traits[card].wild]
    ranks = [card.rank for card in hand] if state.rules.sets else []
    return [_score(state, hand, suits, ranks, move) for move in moves]


def next_players_cards(state: RoundState) -> int:
    return state.counts[state.after(state.turn, state.direction)]


def _score(
    state: RoundState, hand: Sequence[Card], suits: list[str | None], ranks: list[str], move: Move
) -> int:
    cards = move.cards
    if not cards:
        return _DRAWING if move.kind == "draw" else _PASSING
    if len(cards) == len(hand):
        return GOING_OUT if state.may_go_out(len(cards)) else _PASSING
    last = cards[-1]
    traits = state.lookup.traits[last]
    left_in_suit = suits.count(move.suit) if traits.wild else suits.count(last.suit) - 1
    score = _BY_CARDS_LEFT_IN_SUIT[min(left_in_suit, 4)]
    if traits.wild:
        score += _SPENDING_A_WILD_CARD
    if traits.special:
        score += _for_effect(state, cards[0], can_go_on=left_in_suit > 0)
    if traits.in_sets and ranks.count(last.rank) > len(cards):
        score += _SPLITTING_A_SET
    if not traits.finishes:
        score += _SHEDDING_A_BAD_LAST_CARD
    elif state.rules.no_finish and len(hand) - len(cards) <= 2:
        score += _for_ending(state, hand, len(cards))
    return score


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
