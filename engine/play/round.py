"""One round, from the shuffle to the last card.

Every change ends in `_ask_next`, which works out from the state alone what is needed now. Draws
are noted as owed and the turn moves on at once, so a player can leave between any two steps.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter

from engine.cards import JOKER, Card, faces_of, in_order
from engine.moves import ChoiceKind, Effect, Move
from engine.play import agenda, calls
from engine.play.card_traits import Effects, lookup_for
from engine.play.legality import check, claims_none
from engine.play.requests import (
    Deal,
    MoveDue,
    NewDeck,
    OpenHand,
    PassCards,
    Reshuffle,
    ShowHands,
    TurnUp,
)
from engine.play.state import RoundState
from engine.rules.effects.base import Laying
from engine.rules.model import MAX_SEATS, Rules

# Players can keep any of these games going for ever if they try, and some house rules do so by
# themselves. A round that is played to win takes about a hundredth of this.
MAX_MOVES = 10_000

# A frozen value is slow to make and safe to share, so the common ones are made once.
_deal = lru_cache(maxsize=1024)(Deal)
_NO_EFFECT, _WENT_OUT = Effect(), Effect(went_out=True)
_NOBODY: tuple[int, ...] = ()
_MOVE_DUE = tuple(MoveDue(seat) for seat in range(MAX_SEATS))
_ALL_FIELDS = attrgetter(*(field.name for field in fields(RoundState)))


class Round(RoundState):
    __slots__ = ()

    @staticmethod
    def start(rules: Rules, present: tuple[bool, ...], dealer: int) -> "Round":
        lookup, seats = lookup_for(rules), len(present)
        ask = NewDeck(lookup.deck(seats))
        return Round(rules, lookup, ask, present, dealer, [0] * seats, [False] * seats, dealer)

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
        if card in faces_of(self.rules.first_card_back):
            self.ask = Reshuffle((card,))
            return
        self.suit = card.suit
        if self.rules.first_card_acts:
            # As if the dealer had played it, except that the dealer draws too and has no turn.
            self.turn = self.dealer
            self._act(_without_hand(self.lookup.traits[card].effects), Laying(None, True))
        self._ask_next()

    def passed(self) -> None:
        ask = self.ask
        assert isinstance(ask, PassCards)
        self.agenda = self.agenda[1:]
        self.passes += ((len(self.history), ask),)
        if ask.chosen:
            self.shown = ()  # Any of the cards may be the one that went.
        else:
            self.counts = agenda.passed_on(self.counts, ask)
            self.shown = self.shown and tuple(agenda.passed_on(self.shown, ask))
            # Nobody could call for a hand that they did not have yet.
            for seat in ask.seats:
                self.calls[seat] = self.counts[seat] == 1 and bool(self.rules.call)
            if self.turn in ask.seats:
                self.called, self.calls[self.turn] = self.calls[self.turn], False
        self._ask_next()

    def opened(self, hand: Sequence[Card]) -> None:
        assert isinstance(self.ask, OpenHand) and len(hand) == self.counts[self.ask.seat]
        self.agenda = self.agenda[1:]
        self._know(self.ask.seat, in_order(hand))
        self._ask_next()

    def play(self, move: Move) -> Effect:
        check(self, move)
        return self.apply(move)

    def apply(self, move: Move) -> Effect:
        """Only for a move that has passed `check`, or came from `legal_moves`, in this state."""
        seat = self.turn
        fault = calls.fault(self, move) if self.lookup.judges_calls else None
        if move.call and calls.stands(self, move):
            self.calls[seat] = True
        if move.cards:
            self.history.append((seat, move, None, self.counts[seat]))
            effect = self._lay(move)
        elif self.choice:
            self.history.append((seat, move.public, None, self.counts[seat]))
            effect = self._choose(move)
        else:
            lacking = self.plays if claims_none(self, move) else None
            self.history.append((seat, move, lacking, self.counts[seat]))
            effect = self._draw() if move.kind == "draw" else self._pass()
        if fault:
            # Last on the agenda, so that the fine is not passed on with the hand.
            fine = self.rules.false_call if fault == "false" else self.rules.missed_call
            self.agenda += (Deal((seat,) * fine),)
            effect = replace(effect, false_call=fault == "false", missed_call=fault == "missed")
        self._ask_next()
        return effect

    def remove(self, seats: Collection[int]) -> None:
        """Takes leavers out of a round that has had its first move."""
        self._return_turn()
        self._take_out(seats)
        for seat in seats:
            self.stock += self.counts[seat]
            self.counts[seat] = 0
            if self.shown:
                self._know(seat, ())
        self.owed = tuple(seat for seat in self.owed if seat not in seats)
        self.agenda = agenda.without(self.agenda, seats)
        self.places = tuple(seat for seat in self.places if seat not in seats)
        if isinstance(self.ask, ShowHands) or sum(self.present) < 2:
            self.ask = ShowHands()
            return
        self.idle_turns = 0
        if self.turn in seats:
            self._end_attack()
            self._end_turn()
        self._ask_next()

    # What effects can put on the agenda.

    def pass_round(self, chosen: bool) -> None:
        others = self.clockwise_from(self.turn)[:-1]
        seats = (self.turn, *others[:: self.direction])
        for seat in seats if chosen else ():
            self.ask_choice(seat, "give")
        self.agenda += (PassCards(seats, chosen),)

    def ask_choice(self, seat: int, kind: ChoiceKind) -> None:
        self.agenda += (agenda.ChoiceDue(seat, kind),)

    def open_hand(self, seat: int) -> None:
        self.agenda += (OpenHand(seat),)

    def _choose(self, move: Move) -> Effect:
        self.agenda = self.agenda[1:]
        if move.seat is not None:
            self.agenda = (PassCards((self.turn, move.seat), chosen=False), *self.agenda)
        self.suit = move.suit or self.suit
        self._return_turn()
        return _NO_EFFECT

    def _draw(self) -> Effect:
        seat, rules = self.turn, self.rules
        self.idle_turns = 0
        self.acted = True
        self.owed = (seat,) * (self.penalty or 1)
        if self.penalty:
            self._end_attack()
            if rules.joker_suit == "taker" and self.pile[-1].rank == JOKER:
                self.ask_choice(seat, "suit")
            self.bonus = goes_on = rules.play_after_penalty
        else:
            self.drawn += 1
            goes_on = not rules.draw_ends_turn
        if not goes_on:
            self._end_turn()
        return _NO_EFFECT

    def _pass(self) -> Effect:
        seat = self.turn
        if not self.skips:
            self.idle_turns = 0 if self.acted else self.idle_turns + 1
            self._end_turn()
            return _NO_EFFECT
        self.calls[seat] |= self.called  # Being skipped is no turn, so the call is not used up.
        self.skips -= 1
        if not self.skips:
            self._end_attack()
        self._end_turn()
        return Effect(skipped=seat, skip_waits=self.skips > 0)

    def _lay(self, move: Move) -> Effect:
        seat, cards, suit_before = self.turn, move.cards, self.suit
        self.idle_turns = 0
        self.pile += cards
        self.counts[seat] -= len(cards)
        self.suit = move.suit or cards[-1].suit
        if self.shown:
            self._know(seat, tuple((Counter(self.shown[seat]) - Counter(cards)).elements()))
        traits = self.lookup.traits[cards[0]]
        effects = traits.effects if len(cards) == 1 else self.lookup.effects_of(cards)
        if self.counts[seat] and not (effects or self.attack):
            self._end_turn()
            return _NO_EFFECT
        laying = Laying(seat, traits.wild or suit_before is None or suit_before == cards[0].suit)
        if self.counts[seat]:
            return self._act(effects, laying)
        return self._go_out(move, effects, laying)

    def _go_out(self, move: Move, effects: Effects, laying: Laying) -> Effect:
        seat, rules = self.turn, self.rules
        bad = not self.lookup.traits[move.cards[-1]].finishes
        if bad or not calls.lets_out(self, move):
            self.owed = (seat,) * (rules.finish_penalty if bad else rules.missed_call)
            self._end_turn()
            return Effect(not bad, penalty=self.penalty, skip_waits=self.skips > 0, bad_finish=bad)
        self.places += (seat,)
        if rules.play_on and sum(self.present) > 2:
            self._take_out([seat])
            return replace(self._act(_without_hand(effects), laying), went_out=True)
        self.ended = True
        self._end_attack()
        return _WENT_OUT

    def _act(self, effects: Effects, laying: Laying) -> Effect:
        """Lets the effects act, and then ends the turn in the way that they have noted."""
        for effect, card, amount in effects:
            effect.act(self, laying, card, amount)
        again, skipped = False, _NOBODY
        if self.penalty:
            self._end_turn()  # A penalty is for the very next player, whatever else the card does.
        elif laying.again:
            again = True
            self._play_again()
        elif laying.skips:
            skipped = self._skip(laying.skips, effects)
        else:
            if again := laying.new_turn:
                self.turn = self.after(self.turn, self.direction)
            self._end_turn()
        return _outcome(skipped, laying.reversed, again, self.penalty, self.skips, laying.cancelled)

    def _play_again(self) -> None:
        # The call must be possible with the last card but one, even within a turn.
        self.called = self.called or self.calls[self.turn]
        self.drawn = 0
        self.acted = True
        self.bonus = not self.rules.draw_after_again

    def _skip(self, count: int, effects: Effects) -> tuple[int, ...]:
        """Ends the turn. Returns the seats that are skipped without a say."""
        if self.skips:
            count += self.skips - 1  # An answer passes on the one that was for this seat.
        if count > 1:
            count = min(count, sum(self.present) - self.present[self.turn])
        skipped = _NOBODY
        if self.rules.answer_skip:
            self.skips = count
            self.attack = next(card for _, card, _ in effects if self.lookup.traits[card].skip)
        else:
            while len(skipped) < count:
                self.turn = self.after(self.turn, self.direction)
                skipped += (self.turn,)
        self._end_turn()
        return skipped

    def _end_attack(self) -> None:
        self.penalty = self.skips = 0
        self.attack = None

    def _end_turn(self) -> None:
        seat = self.turn = self.after(self.turn, self.direction)
        self.called = self.calls[seat]
        self.calls[seat] = self.acted = self.bonus = False
        self.drawn = 0

    def _return_turn(self) -> None:
        if self.choice:
            self.turn, self.choice = self.lender, None

    def _take_out(self, seats: Collection[int]) -> None:
        self.present = tuple(here and s not in seats for s, here in enumerate(self.present))
        for seat in seats:
            self.calls[seat] = False

    def _know(self, seat: int, cards: tuple[Card, ...]) -> None:
        shown = self.shown or ((),) * len(self.present)
        self.shown = (*shown[:seat], cards, *shown[seat + 1 :])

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
        if self.agenda:
            self._ask_from_agenda()
        elif not pile and self.rules.turn_up:
            self.ask = TurnUp()
        elif (
            self.ended
            or len(self.history) >= MAX_MOVES
            or (self.idle_turns and self.idle_turns >= sum(self.present))
        ):
            self.ask = ShowHands()
        else:
            self.ask = _MOVE_DUE[self.turn]
            self.plays = self.lookup.plays(
                pile[-1] if pile else None, self.suit, self.attack, self.counts[self.turn] == 1
            )

    def _ask_from_agenda(self) -> None:
        match self.agenda[0]:
            case Deal(seats):
                self.owed, self.agenda = seats, self.agenda[1:]
                self._ask_next()
            case agenda.ChoiceDue(seat, kind):
                self.lender, self.turn, self.choice = self.turn, seat, kind
                self.ask, self.plays = _MOVE_DUE[seat], {}
            case ask:
                self.ask = ask


def _without_hand(effects: Effects) -> Effects:
    return tuple(each for each in effects if not each[0].needs_hand)


@lru_cache(maxsize=1024)
def _outcome(
    skipped: tuple[int, ...], reversed: bool, again: bool, penalty: int, skips: int, cancelled: int
) -> Effect:
    first = skipped[0] if skipped else None
    return Effect(False, False, first, reversed, again, penalty, skipped[1:], skips > 0, cancelled)
