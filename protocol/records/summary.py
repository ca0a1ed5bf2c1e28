"""What a record tells its reader."""

from dataclasses import dataclass, field

from engine import Rules
from protocol.events import Cheated, Why


@dataclass(frozen=True)
class Participant:
    """One who had a seat at any time. `rounds` are those in which they showed their hand.

    `key` is their lasting key in hex, if they showed one. `won` is never true of a forfeit.
    """

    name: str
    key: str | None
    bot: bool
    rounds: int
    round_wins: int
    won: bool


@dataclass(frozen=True)
class Departure:
    """A player who went out, or was proved a cheat, at a `step` of the record.

    `seat` indexes `Summary.players`, if they are among those. A summary of protocol 1 knows no
    `round`.
    """

    name: str
    seat: int | None
    why: Why
    step: int
    round: int | None


@dataclass(frozen=True)
class Summary:
    """`players` is by seat, or in roster order with no `totals` if seats were never drawn.

    If the players changed, these are the last seats. `id` is the same in all records of a match.
    A summary of protocol 1 counts no rounds for its `participants`: a `Verdict` does.
    """

    table: str
    rules: Rules
    players: tuple[str, ...]
    finished: bool
    winners: tuple[int, ...]
    totals: tuple[int | None, ...]
    forfeit: bool
    digest: str
    id: str = ""
    version: int = 1
    participants: tuple[Participant, ...] = ()
    departures: tuple[Departure, ...] = ()


@dataclass(frozen=True)
class Branch:
    """A record's log: its heads, how many steps nothing can undo, and who sealed the last one."""

    heads: tuple[bytes, ...] = ()
    firm_height: int = 0
    group: tuple[str, ...] = ()


@dataclass(frozen=True)
class Verdict:
    """`participants` and `departures` are as in the summary, but whole under any protocol."""

    summary: Summary
    steps: int
    cheats: tuple[Cheated, ...]
    participants: tuple[Participant, ...] = ()
    departures: tuple[Departure, ...] = ()
    branch: Branch = field(default=Branch(), repr=False, compare=False)
