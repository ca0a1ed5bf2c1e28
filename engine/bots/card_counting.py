"""What can be worked out about the hidden cards from one's own hand and the moves so far.

A player who had to draw has shown that none of the cards they then held was playable. So each
hidden card has a set of faces that it cannot be, and the longer it has been held, the larger.
"""

from collections import Counter
from collections.abc import Container, Sequence
from math import prod
from random import Random

from engine.bots.open_deck import OpenCards
from engine.cards import Card
from engine.play.state import RoundState


class Beliefs:
    """Those of the seat in turn. `ruled_out` has a set for each card in each opponent's hand."""

    def __init__(self, state: RoundState, hand: Sequence[Card]) -> None:
        self._seat, self._hand = state.turn, hand
        deck = Counter(state.lookup.deck(len(state.present)))
        self._unseen = list((deck - Counter(state.pile) - Counter(hand)).elements())
        self.ruled_out = [
            [] if seat == state.turn else _ruled_out(state, seat)
            for seat in range(len(state.present))
        ]

    def chance_of_none(self, seat: int, cards: Container[Card]) -> float:
        """Roughly, how likely it is that the seat holds none of these cards."""
        chances = []
        for faces, count in Counter(self.ruled_out[seat]).items():
            possible = [card for card in self._unseen if card not in faces] or self._unseen
            chances.append((sum(card not in cards for card in possible) / len(possible)) ** count)
        return prod(chances)

    def imagine(self, rng: Random) -> OpenCards:
        """One way in which the hidden cards might lie."""
        stock = self._unseen.copy()
        rng.shuffle(stock)
        hands: list[list[Card]] = [[] for _ in self.ruled_out]
        hands[self._seat] += self._hand
        places = [(faces, seat) for seat, hand in enumerate(self.ruled_out) for faces in hand]
        # The places that fewest cards fit choose first, so that one is left for them.
        for faces, seat in sorted(places, key=lambda place: -len(place[0])):
            fitting = (index for index, card in enumerate(stock) if card not in faces)
            hands[seat].append(stock.pop(next(fitting, 0)))
        rng.shuffle(stock)  # The cards that fitted nowhere have gathered at one end.
        return OpenCards(stock, hands, rng)


def _ruled_out(state: RoundState, seat: int) -> list[frozenset[Card]]:
    held: list[frozenset[Card]] = []  # Longest held first.
    for mover, move, lacking, count in state.history:
        if mover != seat:
            continue
        held += [frozenset()] * (count - len(held))
        if lacking:
            held = [faces.union(lacking) for faces in held]
        for card in move.cards:
            # Taking it for the longest-held card that it can be rules out the least.
            held.pop(next((i for i, faces in enumerate(held) if card not in faces), 0))
    return held + [frozenset()] * (state.counts[seat] - len(held))
