"""All that one seat may know: the public state, frozen, and its own hand.

Front ends and bots get nothing else, so neither can leak or use a card that the seat has not seen.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.cards import Card
from engine.errors import IllegalMove
from engine.moves import Move
from engine.play.legality import check_with_hand, legal_moves
from engine.play.round import Round
from engine.play.state import RoundState
from engine.rules.model import Rules
from engine.text import Text


@dataclass(frozen=True, slots=True)
class View:
    """`turn` is `None` while no move is due, and `seat` is `None` for a spectator.

    `called` says that a call covers the current turn; `calls`, which seats have one standing.
    `public` is the same state in the form that the engine and its bots read.
    """

    rules: Rules
    seat: int | None
    hand: tuple[Card, ...]
    round: int
    dealer: int
    turn: int | None
    direction: int
    top: Card | None
    suit: str | None
    penalty: int
    counts: tuple[int, ...]
    stock: int
    present: tuple[bool, ...]
    totals: tuple[int | None, ...]
    called: bool
    calls: tuple[bool, ...]
    public: Round = field(repr=False, compare=False)

    def legal(self) -> list[Move]:
        """Every legal move, once and without the call. Empty unless it is this seat's turn."""
        if self.seat is None or self.seat != self.turn:
            return []
        return legal_moves(self.public, self.hand)

    def check(self, move: Move) -> None:
        if self.seat is None or self.seat != self.turn:
            raise IllegalMove(Text("It is not your turn."), "not_your_turn")
        check_with_hand(self.public, move, self.hand)

    def should_call(self, move: Move) -> bool:
        """Whether this seat might go out in its next turn after `move`, and has not yet called."""
        return self.seat is not None and worth_calling(self.public, self.seat, self.hand, move)


def worth_calling(state: RoundState, seat: int, hand: Sequence[Card], move: Move) -> bool:
    rules = state.rules
    if not rules.call or state.calls[seat]:
        return False
    # After an ordinary draw the turn goes on, and a later move can carry the call.
    if move.kind == "draw" and (not state.penalty or rules.play_after_penalty):
        return False
    if not rules.sets and len(hand) > 2:
        return False
    kept = list(hand)
    for card in move.cards:
        if card not in kept:
            return False
        kept.remove(card)
    if not kept:
        return not state.may_go_out(len(move.cards)) and rules.missed_call == 1
    traits = state.lookup.traits[kept[0]]
    if not traits.finishes or any(card.rank != kept[0].rank for card in kept):
        return False
    alone = len(kept) == 1 and move.kind != "draw"
    return alone or (traits.in_sets and not rules.sneak_exit)
