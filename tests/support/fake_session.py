"""A stand-in session with a stacked deck, for situations that a real shuffle cannot promise.

The rules are the real engine's. Run as a module, it seats the real screen at such a table:
`python -m tests.support.fake_session GAME TOP HAND HAND...`. The player has seat 0 and starts.
"""

import asyncio
import sys
from collections import Counter

import p2p
import protocol
from cli import screen
from cli.settings import Settings
from engine import GAMES, Card, Deal, Match, MoveDue, NewDeck, Over, Reshuffle, ShowHands, TurnUp

NAMES = ("Me", "North", "East", "South", "West", "Fifth", "Sixth", "Seventh")


def cards(text):
    return [Card.parse(word) for word in text.split()]


class StackedSession:
    """Hands are of one size, and `stock` is drawn first. Others make their first legal move."""

    def __init__(self, rules, top, *hands, stock="", names=NAMES, seat=0, turn_time=0):
        self.sent = []
        self.news = asyncio.Queue()
        self._seat = seat
        self._dealt = [cards(hand) for hand in hands]
        self._next = cards(top) + cards(stock)
        size = len(self._dealt[0])
        rules = rules.with_options({"hand_size": size, "turn_up": bool(top)})
        self.match = Match(rules, len(hands), dealer=len(hands) - 1)
        bots = (False,) * len(hands)
        players = tuple(names[: len(hands)])
        words = "amber otter violin maple"
        self.started = protocol.Started(seat, players, bots, rules, "Kitchen", words, turn_time)
        self.tell(self.started)
        self._play_on()

    def tell(self, event):
        self.news.put_nowait(event)

    def view(self):
        return self.match.view(self._seat, () if self._seat is None else self._hands[self._seat])

    def move(self, move):
        self.sent.append(str(move))
        self._make(0, move)
        self._play_on()

    def chat(self, text):
        self.tell(protocol.Chat(NAMES[0], text))

    def go_on(self):
        self.sent.append("go on")

    def leave(self):
        self.sent.append("leave")

    async def events(self):
        while True:
            yield await self.news.get()

    async def close(self):
        self.sent.append("close")

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_error):
        await self.close()

    def _play_on(self):
        while True:
            match self.match.ask:
                case NewDeck(cards=deck):
                    self._deal(deck)
                case Deal(seats=seats):
                    self._draw(seats)
                case Reshuffle(cards=pile):
                    self._stock += pile
                    self.match.shuffled()
                case MoveDue(seat=seat):
                    self.tell(protocol.Turn(self.view()))
                    if seat == 0:
                        return
                    self._make(seat, self.match.view(seat, self._hands[seat]).legal()[0])
                case ShowHands():
                    s = self.match.score(self._hands)
                    self.tell(protocol.Scored(s.round, s.winner, s.hands, s.points, s.totals))
                case Over(winners=winners, totals=totals):
                    self.tell(protocol.Ended(winners, totals, "00", False))
                    return

    def _deal(self, deck):
        self._hands = [list(hand) for hand in self._dealt]
        rest = Counter(deck) - Counter(sum(self._hands, self._next))
        self._stock = [*self._next, *rest.elements()]
        self.match.shuffled()
        self.match.dealt()
        if isinstance(self.match.ask, TurnUp):
            self.match.turned(self._stock.pop(0))
        self.tell(protocol.Dealt(self.view()))

    def _draw(self, seats):
        drawn = [(seat, self._stock.pop(0)) for seat in seats]
        self.match.dealt()
        for seat, card in drawn:
            self._hands[seat].append(card)
        for seat in dict.fromkeys(seats):
            got = tuple(card for to, card in drawn if to == seat)
            self.tell(
                protocol.Drew(seat, len(got), got if seat == self._seat else None, self.view())
            )

    def _make(self, seat, move):
        effect = self.match.play(move)
        for card in move.cards:
            self._hands[seat].remove(card)
        self.tell(protocol.Moved(seat, move, effect, self.view()))


if __name__ == "__main__":
    game, top, *hands = sys.argv[1:]
    session = StackedSession(GAMES[game], top, *hands)
    asyncio.run(screen.sit(session, p2p.Sitter(NAMES[0], p2p.Home()), Settings()))
