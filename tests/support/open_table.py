"""A table with open cards, on which a test reads like a game: `table.play("7S", "draw")`."""

from random import Random

import pytest

from engine import GAMES, Card, Deal, IllegalMove, Match, Move, MoveDue, ShowHands
from engine.bots.open_deck import OpenCards

FILLER = "3C 4C 5C 6C 3D 4D 5D 6D " * 3


def cards(text):
    return [Card.parse(word) for word in text.split()]


def rules_of(spec):
    """A game and any settings, such as `"vandatta; sneak_exit=true"`."""
    game, *settings = spec.split(";")
    return GAMES[game].with_setting(*settings)


class Table:
    def __init__(self, rules, seats, dealer=None, seed=0):
        """A match that waits for its first shuffle. By default seat 0 will start."""
        self.match = Match(rules, seats, seats - 1 if dealer is None else dealer)
        self.cards = OpenCards([], [[] for _ in range(seats)], Random(seed))
        self.hands = self.cards.hands

    def serve(self):
        return self.cards.serve(self.match)

    def stack(self, top_first):
        """Answers the shuffle with a stock that starts with these cards."""
        deck = list(self.match.ask.cards)
        for card in cards(top_first):
            deck.remove(card)
        self.cards.stock = deck + cards(top_first)[::-1]
        self.match.shuffled()
        self.serve()
        return self

    @property
    def view(self):
        ask = self.match.ask
        seat = ask.seat if isinstance(ask, MoveDue) else 0
        return self.match.view(seat, self.hands[seat])

    @property
    def legal(self):
        return {str(move) for move in self.view.legal()}

    @property
    def ended(self):
        return self.match.ask == ShowHands()

    def lay(self, move):
        """Makes a move, but deals none of the cards that it calls for."""
        view = self.view
        view.check(move)
        effect = self.match.play(move)
        self.cards.follow(view.seat, move)
        return effect

    def play(self, *moves):
        for move in moves:
            effect = self.lay(Move.parse(move))
            self.serve()
        return effect

    def refuses(self, move, why):
        assert move not in self.legal
        with pytest.raises(IllegalMove, match=why):
            self.view.check(Move.parse(move))

    def leave(self, *seats):
        for seat in seats:
            self.cards.stock[:0] = self.hands[seat]
            self.hands[seat].clear()
        self.match.remove(seats)

    def score(self):
        score = self.match.score(self.hands)
        self.cards.stock = []
        for hand in self.hands:
            hand.clear()
        return score

    def arrange(self, *hands, pile="", stock=FILLER):
        """Lays the cards out in place of a deal: the pile bottom first, the stock top first."""
        self.match.shuffled()
        state = self.match.public
        self.hands[:] = map(cards, hands)
        self.cards.stock = cards(stock)[::-1]
        state.counts = [len(hand) for hand in self.hands]
        state.stock = len(self.cards.stock)
        state.pile = cards(pile)
        state.suit = state.top and state.top.suit
        state.owed, state.ask = (), Deal(())
        self.match.dealt()
        return self


def position(spec, *hands, pile="", stock=FILLER):
    """A round in which seat 0 is to move."""
    return Table(rules_of(spec), len(hands)).arrange(*hands, pile=pile, stock=stock)
