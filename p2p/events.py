"""The events that a session adds to those of the protocol."""

from dataclasses import dataclass

from engine import Rules, Text
from protocol import Event, GameEvent


@dataclass(frozen=True)
class Lobby(Event):
    """Who is waiting at the table, host first. `you` indexes `players`; a spectator has none.

    The table will play at `version` of the protocol. `held_back_by` indexes the players who would
    have to upgrade for it to play at a later one.
    """

    table: str
    rules: Rules
    address: str
    players: tuple[str, ...]
    bots: tuple[bool, ...]
    seats: int
    locked: bool
    started: bool
    hosting: bool
    you: int | None
    turn_time: float = 90.0
    grace: float = 120.0
    version: int = 1
    held_back_by: tuple[int, ...] = ()


@dataclass(frozen=True)
class Refused(Event):
    """What the player asked for was not done. `code` says why to a program, as on an error."""

    reason: Text
    code: str = "refused"


@dataclass(frozen=True)
class Notice(Event):
    """Something that this machine did or noticed, which the player should hear of."""

    text: Text


SessionEvent = GameEvent | Lobby | Refused | Notice
