"""All that everybody knows about a round in progress. A hidden card is only a count.

The data is kept apart from what is done with it: `legality.py` reads it to judge a move, and
`round.py` is the only module that changes it.
"""

from dataclasses import dataclass, field

from engine.cards import Card
from engine.moves import Move
from engine.play.card_traits import Plays, RuleLookup
from engine.play.requests import Ask
from engine.rules.model import Rules

# Who moved, the move, the cards that it claimed not to hold, and the size of the hand before it.
# A plain tuple, since naming its fields slows every simulated move.
HistoryItem = tuple[int, Move, Plays | None, int]


@dataclass(slots=True, eq=False)
class RoundState:
    rules: Rules
    lookup: RuleLookup
    ask: Ask
    present: tuple[bool, ...]
    dealer: int
    counts: list[int]
    calls: list[bool]  # Made, and waiting for the seat's next turn.
    turn: int
    pile: list[Card] = field(default_factory=list)
    history: list[HistoryItem] = field(default_factory=list)
    plays: Plays = field(default_factory=dict)  # What any hand could play now.
    stock: int = 0
    owed: tuple[int, ...] = ()  # A seat for each card that is still to be drawn.
    suit: str | None = None
    direction: int = 1
    penalty: int = 0
    idle_turns: int = 0
    winner: int | None = None

    # The turn in progress.
    called: bool = False
    drawn: int = 0
    acted: bool = False  # A card has been played or drawn.
    bonus: bool = False  # One more play is on offer, in place of which one may only pass.

    @property
    def top(self) -> Card | None:
        return self.pile[-1] if self.pile else None

    def may_go_out(self, cards: int) -> bool:
        """Whether the seat in turn needs no further call to go out with that many cards."""
        return self.called or not self.rules.call or (cards > 1 and self.rules.sneak_exit)

    def after(self, seat: int, direction: int) -> int:
        """The next seat that is still taken."""
        present = self.present
        seat = (seat + direction) % len(present)
        while not present[seat]:
            seat = (seat + direction) % len(present)
        return seat

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        """The seats that are still taken, starting left of `seat` and ending with it."""
        seats = (*range(seat + 1, len(self.present)), *range(seat + 1))
        return tuple(other for other in seats if self.present[other])
