"""One round, from the shuffle to the last card.

Every change ends in `_ask_next`, which works out from the state alone what is needed now. Draws
are noted as owed and the turn moves on at once, so a player can leave between any two steps.
"""

from collections.abc import Collection
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter

from engine.cards import Card
from engine.moves import Effect, Move
from engine.play.card_traits import lookup_for
from engine.play.legality import check, claims_none
from engine.play.requests import Deal, MoveDue, NewDeck, Reshuffle, ShowHands, TurnUp
from engine.play.state import RoundState
from engine.rules.model import MAX_SEATS, Rules

# Players can keep any of these games going for ever if they try, and some house rules do so by
# themselves. A round that is played to win takes about a hundredth of this.
MAX_MOVES = 10_000

# A frozen value is slow to make and safe to share, so the common ones are made once.
_effect = lru_cache(maxsize=1024)(Effect)
_deal = lru_cache(maxsize=1024)(Deal)
_NO_EFFECT = Effect()
_MOVE_DUE = tuple(MoveDue(seat) for seat in range(MAX_SEATS))
_ALL_FIELDS = attrgetter(*(field.name for field in fields(RoundState)))


class Round(RoundState):
    __slots__ = ()

    @staticmethod
    def start(rules: Rules, present: tuple[bool, ...], dealer: int) -> "Round":
        lookup, seats = lookup_for(rules), len(present)
        ask, counts, calls = NewDeck(lookup.deck(seats)), [0] * seats, [False] * seats
        return Round(rules, lookup, ask, present, dealer, counts, calls, turn=dealer)

    def copy(self) -> "Round":
        twin = Round(*_ALL_FIELDS(self))
        twin.pile, twin.history = self.pile.copy(), self.history.copy()
        twin.counts, twin.calls = self.counts.copy(), self.calls.copy()
        return twin

    def shuffled(self) -> None:
        ask = self.ask
        assert isinstance(ask, NewDeck | Reshuffle)
        self.stock += len(ask.cards)
        if isinstance(ask, NewDeck):
            self.owed = self.clockwise_from(self.dealer) * self.rules.cards_each(len(self.present))
            self._end_turn()
        else:
            del self.pile[: len(ask.cards)]
        self._ask_next()

    def dealt(self) -> None:
        assert isinstance(self.ask, Deal)
        seats = self.ask.seats
        for seat in seats:
            self.counts[seat] += 1
        self.stock -= len(seats)
        self.owed = self.owed[len(seats) :]
        self._ask_next()

    def turned(self, card: Card) -> None:
        assert isinstance(self.ask, TurnUp)
        self.stock -= 1
        self.pile.append(card)
        if card.rank in self.rules.first_card_back:
            self.ask = Reshuffle((card,))
            return
        self.suit = card.suit
        if self.rules.first_card_acts:
            # As if the dealer had played it, except that the dealer draws too and has no turn.
            self.turn = self.dealer
            self.owed = self.clockwise_from(self.dealer) * self.lookup.traits[card].others_draw
            self._hit_next_player(card)
        self._ask_next()

    def play(self, move: Move) -> Effect:
        check(self, move)
        return self.apply(move)

    def apply(self, move: Move) -> Effect:
        """Only for a move that has passed `check`, or came from `legal_moves`, in this state."""
        seat = self.turn
        lacking = self.plays if not move.cards and claims_none(self, move) else None
        self.history.append((seat, move, lacking, self.counts[seat]))
        if move.call:
            self.calls[seat] = True
        effect = _NO_EFFECT
        if move.cards:
            effect = self._lay(move)
        elif move.kind == "draw":
            self._draw()
        else:
            self.idle_turns = 0 if self.acted else self.idle_turns + 1
            self._end_turn()
        self._ask_next()
        return effect

    def remove(self, seats: Collection[int]) -> None:
        """Takes leavers out of a round that has had its first move."""
        self.present = tuple(here and s not in seats for s, here in enumerate(self.present))
        for seat in seats:
            self.stock += self.counts[seat]
            self.counts[seat] = 0
            self.calls[seat] = False
        self.owed = tuple(seat for seat in self.owed if seat not in seats)
        if self.winner in seats:
            self.winner = None
        if isinstance(self.ask, ShowHands) or sum(self.present) < 2:
            return
        self.idle_turns = 0
        if self.turn in seats:
            self.penalty = 0
            self._end_turn()
        self._ask_next()

    def _draw(self) -> None:
        self.idle_turns = 0
        self.acted = True
        self.owed = (self.turn,) * (self.penalty or 1)
        if not self.penalty:
            self.drawn += 1
        elif self.rules.play_after_penalty:
            self.bonus = True
        else:
            self._end_turn()
        self.penalty = 0

    def _lay(self, move: Move) -> Effect:
        seat, cards, suit_before = self.turn, move.cards, self.suit
        self.idle_turns = 0
        self.pile += cards
        self.counts[seat] -= len(cards)
        self.suit = move.suit or cards[-1].suit
        if not self.counts[seat]:
            return self._go_out(len(cards))
        first = cards[0]
        traits = self.lookup.traits[first]
        if not traits.special:
            self._end_turn()
            return _NO_EFFECT
        if traits.others_draw and (traits.wild or suit_before in (first.suit, None)):
            self.owed = self.clockwise_from(seat)[:-1] * traits.others_draw
        skipped = None
        if traits.again:
            self._play_again(first)
        else:
            skipped = self._hit_next_player(first)
        return _effect(False, False, skipped, traits.reverse, traits.again, self.penalty)

    def _go_out(self, laid: int) -> Effect:
        if self.may_go_out(laid):
            self.winner = self.turn
            self.penalty = 0
            return _effect(went_out=True)
        self.owed = (self.turn,) * self.rules.missed_call
        self._end_turn()
        return _effect(missed_call=True, penalty=self.penalty)

    def _play_again(self, card: Card) -> None:
        if self.lookup.traits[card].reverse:
            self.direction = -self.direction
        # The call must be possible with the last card but one, even within a turn.
        self.called = self.called or self.calls[self.turn]
        self.drawn = 0
        self.acted = True
        self.bonus = not self.rules.draw_after_again

    def _hit_next_player(self, card: Card) -> int | None:
        """Ends the turn with the card's effect. Returns the seat that was skipped, if any."""
        traits, skipped = self.lookup.traits[card], None
        if traits.reverse:
            self.direction = -self.direction
        self.penalty = self.penalty + traits.draw if traits.adds else max(self.penalty, traits.draw)
        if traits.skip:
            skipped = self.turn = self.after(self.turn, self.direction)
        self._end_turn()
        return skipped

    def _end_turn(self) -> None:
        seat = self.turn = self.after(self.turn, self.direction)
        self.called = self.calls[seat]
        self.calls[seat] = self.acted = self.bonus = False
        self.drawn = 0

    def _ask_next(self) -> None:
        pile = self.pile
        if self.owed:
            if self.stock:
                self.ask = _deal(self.owed[: self.stock])
                return
            if len(pile) > 1:
                self.ask = Reshuffle(tuple(pile[:-1]))
                return
            self.owed = ()
        if not pile and self.rules.turn_up:
            self.ask = TurnUp()
        elif (
            self.winner is not None
            or len(self.history) >= MAX_MOVES
            or (self.idle_turns and self.idle_turns >= sum(self.present))
        ):
            self.ask = ShowHands()
        else:
            self.ask = _MOVE_DUE[self.turn]
            self.plays = self.lookup.plays(
                pile[-1] if pile else None, self.suit, self.penalty > 0, self.counts[self.turn] == 1
            )
