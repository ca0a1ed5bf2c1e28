"""Answers the engine's asks from plain lists, where nothing needs hiding: in simulations."""

from dataclasses import dataclass
from random import Random

from engine.cards import Card
from engine.play.match import Match
from engine.play.requests import Ask, Deal, NewDeck, Reshuffle, TurnUp
from engine.play.round import Round


@dataclass(slots=True)
class OpenCards:
    """The hidden cards of one round. The stock's top card is its last."""

    stock: list[Card]
    hands: list[list[Card]]
    rng: Random

    def copy(self) -> "OpenCards":
        return OpenCards(self.stock.copy(), [hand.copy() for hand in self.hands], self.rng)

    def serve(self, game: Match | Round) -> Ask:
        """Shuffles and deals until the game asks for something else, which is returned."""
        while True:
            ask = game.ask
            if type(ask) is Deal:
                for seat in ask.seats:
                    self.hands[seat].append(self.stock.pop())
                game.dealt()
            elif type(ask) is Reshuffle or type(ask) is NewDeck:
                self.stock += ask.cards
                self.rng.shuffle(self.stock)
                game.shuffled()
            elif type(ask) is TurnUp:
                game.turned(self.stock.pop())
            else:
                return ask
