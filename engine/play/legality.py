"""Which moves are allowed, and why the others are not.

Legality depends on a hidden hand in two ways only: a player must hold what they play, and some
draws and passes claim that they hold nothing playable. Both can be proved without showing the
hand, which is what lets every peer check every move.
"""

from collections import Counter
from collections.abc import Sequence

from engine.card_names import RANK_NAMES, SUIT_NAMES
from engine.cards import Card
from engine.errors import IllegalMove
from engine.moves import DRAW, PASS, Move
from engine.play.card_traits import sets_from
from engine.play.requests import MoveDue
from engine.play.state import RoundState
from engine.text import Text


class _Ways:
    """The moves that lay no card: for a hand that is able to play, and for one that is stuck."""

    def __init__(self, *, free: tuple[Move, ...] = (), claiming: tuple[Move, ...] = ()) -> None:
        self.if_able = free
        self.if_stuck = claiming + free
        self.claims = {move.kind: move in claiming for move in self.if_stuck}


_DRAW = _Ways(free=(DRAW,))
_PASS = _Ways(free=(PASS,))
_DRAW_OR_PASS = _Ways(free=(DRAW, PASS))
_DRAW_IF_STUCK = _Ways(claiming=(DRAW,))
_PASS_IF_STUCK = _Ways(claiming=(PASS,))
_PASS_OR_DRAW_IF_STUCK = _Ways(free=(PASS,), claiming=(DRAW,))


def _instead_of_playing(state: RoundState) -> _Ways:
    if state.penalty:
        return _DRAW
    if state.bonus:
        return _PASS
    rules = state.rules
    may_keep = state.drawn and rules.keep_drawn
    if 0 < rules.draw_limit <= state.drawn or not (state.stock or len(state.pile) > 1):
        return _PASS if may_keep else _PASS_IF_STUCK
    if rules.draw_by_choice:
        return _DRAW_OR_PASS if may_keep else _DRAW
    return _PASS_OR_DRAW_IF_STUCK if may_keep else _DRAW_IF_STUCK


def legal_moves(state: RoundState, hand: Sequence[Card]) -> list[Move]:
    """Every move that the seat in turn may make with this hand, once and without the call."""
    plays, sets = state.plays, state.rules.sets
    moves: list[Move] = []
    listed = set()
    for card in hand:
        if card in plays and card not in listed:
            listed.add(card)
            moves += plays[card]
            if sets:
                moves += _sets(state, card, hand)
    ways = _instead_of_playing(state)
    moves += ways.if_able if moves else ways.if_stuck
    return moves


def claims_none(state: RoundState, move: Move) -> bool:
    """Whether the move is a draw or pass that is open only to a hand that cannot play."""
    return _instead_of_playing(state).claims.get(move.kind, False)


def check(state: RoundState, move: Move) -> bool:
    """Refuses all that public state can. Returns whether the move claims no playable card."""
    if type(state.ask) is not MoveDue:
        raise IllegalMove(Text("No move is due now. Wait for your turn."), "not_your_turn")
    if move.call and not state.rules.call:
        raise IllegalMove(Text("This game has no call. Make the move without it."))
    cards = move.cards
    if not cards:
        claims = _instead_of_playing(state).claims.get(move.kind)
        if claims is None:
            raise IllegalMove(_why_no_draw(state) if move.kind == "draw" else _why_no_pass(state))
        return claims
    alone = state.plays.get(cards[0])
    if alone is None:
        raise IllegalMove(_why_unplayable(state, cards[0]))
    if len(cards) > 1:
        _check_set(state, cards)
    if (move.suit is None) is not (alone[0].suit is None):
        raise IllegalMove(_why_wrong_naming(state, move))
    return False


def check_with_hand(state: RoundState, move: Move, hand: Sequence[Card]) -> None:
    for card in Counter(move.cards) - Counter(hand):
        if card in hand:
            raise IllegalMove(Text("You do not hold that many of {card}.", card=card))
        raise IllegalMove(Text("You do not hold {card}.", card=card))
    if check(state, move):
        for card in hand:
            if card in state.plays:
                raise IllegalMove(Text("You can play {card}, so you must play.", card=card))


def _starts_set(state: RoundState, card: Card) -> bool:
    return state.suit is None or card.suit == state.suit or state.rules.set_by_rank


def _sets(state: RoundState, first: Card, hand: Sequence[Card]) -> Sequence[Move]:
    rank, traits = first.rank, state.lookup.traits[first]
    others = [card for card in hand if card.rank == rank]
    if len(others) < 2 or state.penalty or not (traits.in_sets and _starts_set(state, first)):
        return ()
    others.remove(first)
    sets = sets_from(first, tuple(others))
    return sets if traits.finishes else [move for move in sets if len(move.cards) < len(hand)]


def _check_set(state: RoundState, cards: Sequence[Card]) -> None:
    first, held = cards[0], state.counts[state.turn]
    traits, rank = state.lookup.traits[first], RANK_NAMES[first.rank]
    if not state.rules.sets or state.penalty:
        raise IllegalMove(Text("Play one card at a time."))
    if any(card.rank != first.rank for card in cards):
        raise IllegalMove(Text("The cards of a set must be of one rank."))
    if not traits.in_sets:
        raise IllegalMove(Text("You cannot play {rank} in a set.", rank=rank))
    if state.suit and not _starts_set(state, first):
        raise IllegalMove(Text("A set must start with {suit}.", suit=SUIT_NAMES[state.suit]))
    if len(cards) > held:
        raise IllegalMove(Text("You do not hold that many cards."))
    if len(cards) == held and not traits.finishes:
        raise IllegalMove(Text("You cannot go out on {rank}.", rank=rank))


def _why_unplayable(state: RoundState, card: Card) -> Text:
    top, rank = state.top, RANK_NAMES[card.rank]
    if card not in state.lookup.traits:
        return Text("{card} is not in this game's deck.", card=card)
    if top is None or card in state.lookup.plays(top, state.suit, state.penalty > 0, False):
        return Text("You cannot go out on {rank}.", rank=rank)
    if state.penalty:
        return Text("{card} does not answer the penalty. Draw to take it.", card=card)
    if card.rank == top.rank or state.suit is None:
        return Text("You cannot play {rank} on {rank}.", rank=rank)
    suit = SUIT_NAMES[state.suit]
    if state.lookup.traits[top].wild or top.rank in state.rules.not_on_itself:
        return Text("{card} does not follow {suit}.", card=card, suit=suit)
    return Text(
        "{card} does not follow {suit} or {rank}.", card=card, suit=suit, rank=RANK_NAMES[top.rank]
    )


def _why_wrong_naming(state: RoundState, move: Move) -> Text:
    if move.suit is None:
        return Text("Name a suit with {card}.", card=move.cards[0])
    if state.lookup.traits[move.cards[0]].wild:
        return Text("No suit is named with the last card.")
    return Text("{card} does not name a suit.", card=move.cards[0])


def _why_no_draw(state: RoundState) -> Text:
    if state.bonus:
        return Text("You may not draw now. Play or pass.")
    if 0 < state.rules.draw_limit <= state.drawn:
        return Text("You may draw no more this turn. Play or pass.")
    return Text("There is nothing left to draw. Play, or pass if you cannot.")


def _why_no_pass(state: RoundState) -> Text:
    if state.penalty:
        return Text("You cannot pass under a penalty. Draw to take it.")
    return Text("You cannot pass yet. Play, or draw if you cannot.")
