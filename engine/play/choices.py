"""The moves that answer a choice: a suit, a seat to swap with, or a card to give."""

from collections.abc import Sequence

from engine.cards import SUITS, Card
from engine.errors import IllegalMove
from engine.moves import ChoiceKind, Move
from engine.play.state import RoundState
from engine.text import Text


def legal_choices(state: RoundState, hand: Sequence[Card]) -> list[Move]:
    if state.choice == "suit":
        return [Move("suit", suit=suit) for suit in SUITS]
    if state.choice == "swap":
        return [Move("swap", seat=seat) for seat in state.clockwise_from(state.turn)[:-1]]
    return [Move("give", gift=card) for card in dict.fromkeys(hand)]


def check_choice(state: RoundState, move: Move) -> None:
    """A gift need not be named: that the seat holds it is for the caller to see to."""
    assert state.choice
    if move.kind != state.choice:
        raise IllegalMove(what_to_choose(state.choice))
    if move.call:
        raise IllegalMove(Text("No call goes with a choice. Make it without the call."))
    if move.kind == "swap" and move not in legal_choices(state, ()):
        raise IllegalMove(what_to_choose("swap"))


def what_to_choose(kind: ChoiceKind) -> Text:
    return {
        "suit": Text("Name the suit that is to follow."),
        "swap": Text("Choose another player who holds cards to swap hands with."),
        "give": Text("Choose one of your cards to give to the next player."),
    }[kind]
