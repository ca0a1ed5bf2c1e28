"""What can be worked out about the hidden cards from one's own hand and the moves so far.

A player who had to draw has shown that none of the cards they then held was playable. So each
hidden card has a set of faces that it cannot be, and the longer it has been held, the larger.
What is known of a hand goes with it when it is passed on.
"""

from collections import Counter
from collections.abc import Container, Sequence
from itertools import chain
from math import prod
from random import Random

from engine.bots.open_deck import OpenCards
from engine.cards import Card
from engine.play.requests import PassCards
from engine.play.state import RoundState

# For each card of a hand, longest held first, the faces that it cannot be.
_Held = list[frozenset[Card]]


class Beliefs:
    """Those of the seat in turn.

    For each seat, `known` has the cards that it is sure to hold, and `ruled_out` a set for each of
    its other cards.
    """

    def __init__(self, state: RoundState, hand: Sequence[Card]) -> None:
        self.known: list[Sequence[Card]] = list(state.shown or [()] * len(state.counts))
        self.known[state.turn] = hand
        deck = Counter(state.lookup.deck(len(state.present)))
        self._unseen = list((deck - Counter(chain(state.pile, *self.known))).elements())
        self.ruled_out = _ruled_out(state)
        for held, known in zip(self.ruled_out, self.known, strict=True):
            _take(held, known)

    def chance_of_none(self, seat: int, cards: Container[Card]) -> float:
        """Roughly, how likely it is that the seat holds none of these cards."""
        if any(card in cards for card in self.known[seat]):
            return 0
        chances = []
        for faces, count in Counter(self.ruled_out[seat]).items():
            possible = [card for card in self._unseen if card not in faces] or self._unseen
            chances.append((sum(card not in cards for card in possible) / len(possible)) ** count)
        return prod(chances)

    def imagine(self, rng: Random) -> OpenCards:
        """One way in which the hidden cards might lie."""
        stock = self._unseen.copy()
        rng.shuffle(stock)
        hands = [list(known) for known in self.known]
        places = [(faces, seat) for seat, hand in enumerate(self.ruled_out) for faces in hand]
        # The places that fewest cards fit choose first, so that one is left for them.
        for faces, seat in sorted(places, key=lambda place: -len(place[0])):
            fitting = (index for index, card in enumerate(stock) if card not in faces)
            hands[seat].append(stock.pop(next(fitting, 0)))
        rng.shuffle(stock)  # The cards that fitted nowhere have gathered at one end.
        return OpenCards(stock, hands, rng)


def _ruled_out(state: RoundState) -> list[_Held]:
    hands: list[_Held] = [[] for _ in state.counts]
    for moves_made, (seat, move, lacking, count) in enumerate(state.history, start=1):
        held = hands[seat] = _filled(hands[seat], count)
        if lacking:
            held[:] = [faces.union(lacking) for faces in held]
        _take(held, move.cards)
        for when, passing in state.passes:
            if when == moves_made:
                hands = _after(passing, hands)
    return list(map(_filled, hands, state.counts))


def _filled(held: _Held, count: int) -> _Held:
    """Nothing is known of the cards drawn since. A leaver's hand is empty."""
    return held[:count] + [frozenset()] * (count - len(held))


def _take(held: _Held, cards: Sequence[Card]) -> None:
    for card in cards:
        # Taking it for the longest-held card that it can be rules out the least.
        held.pop(next((i for i, faces in enumerate(held) if card not in faces), 0))


def _after(passing: PassCards, hands: list[_Held]) -> list[_Held]:
    after = hands.copy()
    for giver, receiver in passing.routes:
        # A chosen card may be the one of which most was known.
        after[receiver] = hands[receiver][1:] if passing.chosen else hands[giver]
    return after
