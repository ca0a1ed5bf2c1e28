"""A match from top to bottom: the engine asks, and the encrypted deck answers.

The script is a generator of `StepSpec`s. It knows nothing of signatures, links or clocks, and is
the same for a player, a spectator and `verify`; a player merely also sees their own cards.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine import (
    Deal,
    Match,
    MoveDue,
    NewDeck,
    OpenHand,
    Over,
    PassCards,
    Reshuffle,
    ShowHands,
    TurnUp,
    View,
)
from protocol import deck
from protocol.deck import EncryptedCard
from protocol.events import (
    Dealt,
    Drew,
    GameEvent,
    HandShown,
    Left,
    Moved,
    Passed,
    Redeal,
    Reshuffled,
    Scored,
    Shuffling,
    Started,
    Why,
)
from protocol.game import attendance
from protocol.game.dealer import Dealer
from protocol.game.next_deck import NextDeck
from protocol.game.seating_steps import Introduce, Seating
from protocol.game.steps import Program, round_secret
from protocol.wire.charter import Charter, Player, check_words
from protocol.wire.identity import Identity, digest


class TurnId(NamedTuple):
    """Names one turn of a match. A regroup in play keeps it, and a new deal does not."""

    deals: int
    moves: int
    seat: int


class Regrouped(Exception):
    """Thrown into the script, at whatever step it waits for, when members are out."""

    def __init__(self, gone: Mapping[int, Why]) -> None:
        self.gone = gone


class Script:
    def __init__(
        self, charter: Charter, identity: Identity | None, tell: Callable[[GameEvent], None]
    ) -> None:
        """`identity` is the reader's, who may be a member, or become one."""
        self.charter = charter  # The one in force.
        self.players: tuple[Player, ...] = ()  # By seat, once seats are drawn.
        self.people: attendance.People = {
            player.name: attendance.Person(bot=player.key is None) for player in charter.players
        }
        self.seat: int | None = None
        self.match: Match | None = None
        self.dealer: Dealer | None = None
        self._next_deck: NextDeck | None = None
        self._deals = 0  # How many decks have been begun,
        self._in_play = 0  # and the number of the one that the dealer has.
        self._moves = 0
        self._identity = identity
        self._tell = tell
        self._words = charter.words
        self._has_latecomers = charter.version > 1
        self._introductions_due = self._has_latecomers
        self._seating_due = False
        self._gone: dict[int, Why] = {}
        self._drawn: dict[int, list[int]] = {}

    def run(self) -> Program[Over]:
        while self.match is None or not isinstance(self.match.ask, Over):
            try:
                if self._introductions_due:
                    yield from self._introduce()
                elif self.match is None:
                    yield from self._take_seats()
                elif self._seating_due:
                    yield from self._seat_latecomers(self.match)
                else:
                    yield from self._answer(self.match)
            except Regrouped as regroup:
                self._gone.update(regroup.gone)
                self._next_deck = None  # It is locked with their keys too.
                self._part_with(regroup.gone)
        return self.match.ask

    def _introduce(self) -> Program[None]:
        shown = yield from Introduce(self._members, b"", self.charter).step()
        keys = {self.charter.name_of(member): key for member, key in shown.items()}
        self.people = attendance.with_lasting_keys(self.people, keys)
        self._introductions_due = False

    def _take_seats(self) -> Program[None]:
        charter, count = self.charter, len(self.charter.players)
        fresh = yield from self._agree_keys()
        nonces = fresh.nonces
        if charter.version > 1:
            self._words = check_words(digest("words", charter.id, *nonces))
        order = deck.draw_lots(digest("seats", charter.id, *nonces), count)
        self.players = tuple(charter.players[index] for index in order)
        lots = deck.draw_lots(digest("dealer", charter.id, *nonces), count)
        first_dealer = next(seat for seat in lots if self.owner(seat) not in self._gone)
        self._start(Match(charter.rules, count, first_dealer))
        self._part_with(self._gone)
        self._new_dealer(fresh)

    def _seat_latecomers(self, match: Match) -> Program[None]:
        host = self._members[0]
        spec = Seating((host,), b"", self.charter, self.players, self.people, match.copy())
        if lineup := (yield from spec.step())[host]:
            self.charter, self.players, self.people = lineup.charter, lineup.players, lineup.people
            self._start(lineup.match.copy())
            self._next_deck = None  # The latecomers have had no part in it.
        self._seating_due = False

    def _start(self, match: Match) -> None:
        charter, self.match = self.charter, match
        me = charter.member_with(self._identity.key) if self._identity else None
        self.seat = None if me is None else self.seat_of(me)
        names = tuple(player.name for player in self.players)
        bots = tuple(player.key is None for player in self.players)
        terms = charter.rules, charter.name, self._words, charter.turn_time
        progress = match.round, match.totals, charter.version
        self._tell(Started(self.seat, names, bots, *terms, *progress, host=self.seat_of(0)))

    def _answer(self, match: Match) -> Program[None]:
        dealer = yield from self._ready_dealer(match)
        match match.ask:
            case NewDeck():
                dealer.stock = yield from self._finish_deck()
                match.shuffled()
            case Deal(seats=seats):
                draws = yield from dealer.deal_to(seats)
                match.dealt()
                self._pick_up(dealer, zip(seats, draws, strict=True))
            case TurnUp():
                match.turned((yield from dealer.turn_up()))
            case Reshuffle(cards=cards):
                yield from dealer.reshuffle(len(cards))
                match.shuffled()
                if match.moved:
                    self._tell(Reshuffled(self.view(self.seat)))
            case MoveDue(seat=seat):
                yield from self._take_move(match, dealer, seat)
            case PassCards() as ask:
                yield from self._pass_cards(match, dealer, ask)
            case OpenHand(seat=seat):
                hand = yield from dealer.open_hand(seat)
                match.opened(hand)
                self._tell(HandShown(seat, tuple(sorted(hand)), self.view(self.seat)))
            case ShowHands():
                yield from self._score(match, dealer)

        if not isinstance(match.ask, Deal | Reshuffle):
            self._announce_draws(set(self._drawn))

    def _ready_dealer(self, match: Match) -> Program[Dealer]:
        dealer = self.dealer or self._new_dealer((yield from self._agree_keys()))
        if dealer.stock_is_lost and not isinstance(match.ask, ShowHands):
            yield from dealer.rebuild()
        return dealer

    def _take_move(self, match: Match, dealer: Dealer, seat: int) -> Program[None]:
        if not match.moved:
            self._tell(Dealt(self.view(self.seat)))
        elif self.charter.version > 1 and match.round != match.rules.rounds:
            yield from self._prepare_deck()
        move = yield from dealer.take_move(seat, match)
        effect = match.play(move)
        if move.kind == "give":  # The hand has been shuffled.
            self._look(dealer)
        self._moves += 1
        self._tell(Moved(seat, move, effect, self.view(self.seat)))

    def _pass_cards(self, match: Match, dealer: Dealer, ask: PassCards) -> Program[None]:
        draws = yield from dealer.pass_cards(ask)
        match.passed()
        self._look(dealer)
        own = ((), ()) if self.seat is None else draws.get(self.seat, ((), ()))
        gave, got = (tuple(sorted(dealer.faces_of(some))) for some in own)
        self._tell(Passed(ask.routes, ask.chosen, gave, got, self.view(self.seat)))

    def _score(self, match: Match, dealer: Dealer) -> Program[None]:
        yield from dealer.reveal()
        score = match.score(
            [
                None if self.owner(seat) in self._gone else sorted(dealer.faces_of(hand))
                for seat, hand in enumerate(dealer.hands)
            ]
        )
        self.people = attendance.after_round(self.people, self.players, score, match.rules)
        sheet = score.hands, score.points, score.totals, score.places, score.out
        self._tell(Scored(score.round, score.winner, *sheet))
        self.dealer, self._seating_due = None, self._has_latecomers

    def _part_with(self, gone: Mapping[int, Why]) -> None:
        seats = [seat for seat in range(len(self.players)) if self.owner(seat) in gone]
        if self.match is None or not seats:
            return
        self._announce_draws(self._drawn.keys() & seats)
        deals_again = self.dealer is not None and not self.match.moved
        self.match.remove(seats)
        if self.dealer and self.match.moved:
            self.dealer.part_with(gone)
        else:
            self.dealer = None
        for seat in seats:
            # A bot goes with its host, but is not to blame for the reason.
            why = gone[self.owner(seat)] if self.players[seat].key else "left"
            self._tell(Left(seat, why, self.view(self.seat)))
        if deals_again and not isinstance(self.match.ask, Over):
            self._tell(Redeal(tuple(self.players[seat].name for seat in seats)))
        if not isinstance(self.match.ask, Deal | Reshuffle):
            self._announce_draws(set(self._drawn))

    def _deck_in_making(self) -> NextDeck:
        if self._next_deck is None:
            self._deals += 1
            deal = digest("deal", self.charter.id, self._deals.to_bytes(4, "big"))
            size = len(self.charter.rules.deck(len(self.charter.players)))
            self._next_deck = NextDeck(self._deals, deal, self._members, size)
        return self._next_deck

    def _prepare_deck(self) -> Program[None]:
        """Take the next deck's next step, if it has one left."""
        if not (fresh := self._deck_in_making()).is_ready:
            self._next_deck = yield from fresh.after_a_step()

    def _agree_keys(self) -> Program[NextDeck]:
        self._tell(Shuffling(0, len(self._members)))
        while not (fresh := self._deck_in_making()).publics:
            yield from self._prepare_deck()
        return fresh

    def _finish_deck(self) -> Program[tuple[EncryptedCard, ...]]:
        while True:
            fresh = self._deck_in_making()
            self._tell(Shuffling(fresh.shuffles, len(fresh.members)))
            if fresh.is_ready:
                self._next_deck = None
                return fresh.cards
            yield from self._prepare_deck()

    def _new_dealer(self, fresh: NextDeck) -> Dealer:
        self._in_play = fresh.number
        self.dealer = Dealer(
            fresh.deal,
            fresh.publics,
            self.charter.rules.deck(len(self.players)),
            [self.owner(seat) for seat in range(len(self.players))],
            lambda done, total: self._tell(Shuffling(done, total)),
        )
        return self.dealer

    def _look(self, dealer: Dealer) -> None:
        if self._identity and self.seat is not None:
            dealer.look(self.owner(self.seat), round_secret(self._identity, dealer.deal))

    def _pick_up(self, dealer: Dealer, dealt: "zip[tuple[int, int]]") -> None:
        self._look(dealer)
        if self.match and self.match.moved:
            for seat, draw in dealt:
                self._drawn.setdefault(seat, []).append(draw)

    def _announce_draws(self, seats: set[int]) -> None:
        """One event for a seat, even if a reshuffle or a rebuild came in the middle of its draw."""
        for seat in [seat for seat in self._drawn if seat in seats]:
            draws = self._drawn.pop(seat)
            cards = self.dealer.faces_of(draws) if self.dealer and seat == self.seat else None
            self._tell(Drew(seat, len(draws), cards, self.view(self.seat)))

    @property
    def _members(self) -> tuple[int, ...]:
        return tuple(m for m in range(len(self.charter.keys)) if m not in self._gone)

    @property
    def turn(self) -> TurnId | None:
        ask = self.match.ask if self.match else None
        return TurnId(self._in_play, self._moves, ask.seat) if isinstance(ask, MoveDue) else None

    def owner(self, seat: int) -> int:
        return self.charter.member_of(self.players[seat])

    def seat_of(self, member: int) -> int | None:
        key = self.charter.keys[member]
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def view(self, seat: int | None) -> View:
        """The table as one of the reader's own seats, or a spectator, sees it."""
        assert self.match is not None
        if seat is None or self.dealer is None:
            return self.match.view(seat, ())
        return self.match.view(seat, self.dealer.faces_of(self.dealer.hands[seat]))
