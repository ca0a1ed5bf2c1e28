"""One player's place at a table: events come in, and moves and orders go out.

A front end draws `table` and `turn`, and calls the methods here. It never talks to the session.
"""

import random
from collections.abc import AsyncIterator, Awaitable, Callable

import p2p
import protocol
from cli.shared.move_builder import MoveBuilder
from cli.shared.move_parser import is_call, lacks_suit, read_move, read_suit
from cli.shared.orders import ORDERS, REMATCH, Order
from cli.shared.table_state import TableState
from engine import IllegalMove, Move, Text, choose_move


class SeatController:
    """With `auto` a bot plays the seat. Without `assist` a forced pass is the player's to make."""

    def __init__(
        self,
        session: p2p.SessionLike,
        auto: bool = False,
        assist: bool = True,
        rng: random.Random | None = None,
    ) -> None:
        self.table = TableState()
        self.auto = auto
        self.turn: MoveBuilder | None = None  # while the table waits for this player's move
        self.calling = False  # the call goes with the next move
        self.final_order: Order | None = None
        self._session = session
        self._assist = assist
        self._rng = rng or random.Random()

    @property
    def plays(self) -> bool:
        return self.table.seated and not self.auto

    @property
    def call_due(self) -> bool:
        """Should the player be reminded? The call is never made for them."""
        return bool(self.turn and self.turn.call_matters and not self.calling)

    @property
    def offered(self) -> list[Order]:
        return [order for order in ORDERS if order.offered(self.table)]

    async def events(self) -> AsyncIterator[p2p.SessionEvent]:
        """The session's events, each after it has been applied."""
        async for event in self._session.events():
            self.apply(event, self._session.now())
            yield event

    def apply(self, event: p2p.SessionEvent, now: float) -> None:
        self.table.apply(event, now)
        if not (self.table.match and self.table.match.clock.own):
            self.turn = None
        match event:
            case protocol.Turn(view=view):
                self.turn = MoveBuilder(view) if self.plays and view.turn == view.seat else None
                if self._assist and self.turn and self.turn.forced_pass:
                    self.play(Move("pass"))
            case protocol.Moved() if event.seat == event.view.seat and event.move.call:
                self.calling = False
            case protocol.Dealt():
                self.calling = False

    def give(self, order: Order, value: object = None) -> None:
        if not self.table.ended:
            order.act(self._session, value)
        if order.final:
            self.final_order = order

    async def close(self) -> None:
        """Waits until the others have heard what they must."""
        await self._session.close()

    def toggle_call(self) -> None:
        self.calling = not self.calling

    def own_turn(self) -> MoveBuilder:
        if self.turn is None:
            raise IllegalMove(Text("It is not your turn."), "not_your_turn")
        return self.turn

    def play(self, move: Move) -> None:
        """Raises `IllegalMove`, and then the turn stays open."""
        self.own_turn().view.check(move)
        self.turn = None
        self._session.move(move.with_call() if self.calling else move)

    def type_move(self, text: str) -> None:
        """A move, or a part of one: the call, cards that still lack their suit, or that suit."""
        begun = self.own_turn()
        if is_call(text, begun.view.rules.call):
            self.calling = True
        elif begun.naming and (suit := read_suit(text)):
            self.play(begun.name(suit))
        else:
            self.turn = MoveBuilder(begun.view)
            move = read_move(text, begun.view)
            if lacks_suit(move, begun.view):
                self.calling |= move.call
                self.turn.ask_suit_for(move.cards)
            else:
                self.play(move)

    def hint(self) -> Move:
        """What a bot would do. The cursor goes to its first card."""
        self.turn = MoveBuilder(self.own_turn().view)
        move = choose_move(self.turn.view, "normal", self._rng)
        if move.cards:
            self.turn.point_at(move.cards[0])
        return move


async def play_matches(
    first: p2p.SessionLike,
    auto: bool,
    attend: Callable[[SeatController], Awaitable[None]],
    await_rematch: Callable[[Awaitable[p2p.SessionLike]], Awaitable[p2p.SessionLike | None]],
) -> TableState:
    """Lets the front end `attend` a table and each rematch, and returns how the last was left."""
    session: p2p.SessionLike | None = first
    while session:
        async with session:
            seat = SeatController(session, auto)
            await attend(seat)
            if seat.final_order is not REMATCH:
                break
            session = await await_rematch(session.rematch())
    return seat.table
