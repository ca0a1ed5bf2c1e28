"""What happens at a table, as one seat sees it. Every front end reads this one stream.

A `view` is the table just after the event, with the reader's own hand (none for a spectator).
A `Started` in mid-stream means that the story starts over: forget what came before.
"""

from dataclasses import dataclass
from typing import Literal

from engine import Card, Effect, Move, Rules, Text, View


class Event:
    """Something that a front end may show."""


@dataclass(frozen=True)
class Started(Event):
    """All have agreed on seats and rules. `players` and `bots` are indexed by seat."""

    seat: int | None
    players: tuple[str, ...]
    bots: tuple[bool, ...]
    rules: Rules
    table: str
    words: str
    turn_time: float


@dataclass(frozen=True)
class Shuffling(Event):
    """Progress of a shuffle, a deal or a rebuilt stock, in checked steps."""

    done: int
    total: int


@dataclass(frozen=True)
class Dealt(Event):
    """The round is ready for its first move."""

    view: View


@dataclass(frozen=True)
class Turn(Event):
    """The table waits for `view.turn` to move: the reader, if that is `view.seat`."""

    view: View

    def ends_with(self, event: Event) -> bool:
        """Is this turn over after that later event? One that is not is never asked again.

        A leaver ends it by taking it along, or by causing a new deal before the first move.
        """
        if isinstance(event, Left):
            return event.view.turn != self.view.turn
        return isinstance(event, Started | Turn | Moved | Ended)


@dataclass(frozen=True)
class BotTurn(Event):
    """One of this machine's bots must move. The view is the bot's, and not for showing."""

    view: View


@dataclass(frozen=True)
class Moved(Event):
    seat: int
    move: Move
    effect: Effect
    view: View


@dataclass(frozen=True)
class Drew(Event):
    """`cards` is given for the reader's own seat only."""

    seat: int
    count: int
    cards: tuple[Card, ...] | None
    view: View


@dataclass(frozen=True)
class Reshuffled(Event):
    """The pile has become the stock."""

    view: View


@dataclass(frozen=True)
class Scored(Event):
    """The hands are open. A seat that has left has `None` in each list."""

    round: int
    winner: int | None
    hands: tuple[tuple[Card, ...] | None, ...]
    points: tuple[int | None, ...]
    totals: tuple[int | None, ...]


@dataclass(frozen=True)
class Ended(Event):
    """The match is over. `record` is a path, filled in by whoever saves the file."""

    winners: tuple[int, ...]
    totals: tuple[int | None, ...]
    digest: str
    forfeit: bool
    record: str | None = None


@dataclass(frozen=True)
class Away(Event):
    """Contact is lost. The table will wait `seconds` more."""

    seat: int
    seconds: float


@dataclass(frozen=True)
class Back(Event):
    seat: int


@dataclass(frozen=True)
class Left(Event):
    """The seat is out for good."""

    seat: int
    why: Literal["left", "overdue", "cheated"]
    view: View


@dataclass(frozen=True)
class Cheated(Event):
    """`reason` is a whole sentence with the name in it. No `seat` until seats are drawn."""

    seat: int | None
    name: str
    reason: Text


@dataclass(frozen=True)
class Outnumbered(Event):
    """Too few are here to go on without `missing`, so this side waits. Empty once that ends."""

    missing: tuple[str, ...]


@dataclass(frozen=True)
class Impatient(Event):
    """A player would go on now without those who are away, if all who are here agree."""

    name: str


@dataclass(frozen=True)
class Chat(Event):
    name: str
    text: str


_OfPlay = Started | Shuffling | Dealt | Turn | BotTurn | Moved | Drew | Reshuffled | Scored | Ended
_OfPeople = Away | Back | Left | Cheated | Outnumbered | Impatient | Chat
GameEvent = _OfPlay | _OfPeople
