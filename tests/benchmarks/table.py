"""A table of real `talong --json` processes playing Pesten, and the times read off their output.

All seats share this machine's cores, so each step takes longer than with a machine to a seat.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from random import Random
from typing import Any, NamedTuple

from tests.benchmarks.programs import CURRENT, Program, new_folder
from tests.support.json_process import Process, in_turn

LOOPBACK = "127.0.0.1"
# Long enough for the other seats to finish showing the move before, as with people they would.
THINKING_SECONDS = 0.003
MATCH_SECONDS = 900


class Seat(Process):
    """Plays a random card whenever it can, and notes when it sent each move."""

    def __init__(self, *arguments: object, **options: Any) -> None:
        self.sent: list[float] = []
        self._rng = Random(0)
        super().__init__(*arguments, **options)

    def move(self) -> None:
        legal, self._turn = self._turn["legal"], None
        move = self._rng.choice([each for each in legal if each not in ("draw", "pass")] or legal)
        time.sleep(THINKING_SECONDS)
        self.sent.append(time.monotonic())
        self.send(move=move)

    def times(self, kind: str) -> list[float]:
        return [event["at"] for event in self.all(kind)]

    def watch_for(self, kind: str, **fields: object) -> None:
        """Wait, looking seldom and at each event once, so as to disturb little."""
        wanted, seen = {"event": kind, **fields}.items(), 0
        deadline = time.monotonic() + MATCH_SECONDS
        while self.popen.poll() is None and time.monotonic() < deadline:
            news = self.events[seen:]
            if any(wanted <= event.items() for event in news):
                break
            seen += len(news)
            time.sleep(0.1)


class Timing(NamedTuple):
    round: int
    seconds: float


class Table:
    def __init__(self, program: Program, ip: str, prefix: Sequence[str]) -> None:
        self.seats: list[Seat] = []
        self._ip, self._home = ip, new_folder()
        self._options = {"program": program.command, "env": program.environment, "prefix": prefix}

    def sit(self, *arguments: object) -> Seat:
        self.seats.append(self._start(len(self.seats), *arguments))
        return self.seats[-1]

    def _start(self, number: int, *arguments: object) -> Seat:
        arguments += ("--name", f"P{number}", "--interface", self._ip)
        return Seat(*arguments, home=self._home / str(number), **self._options)

    def close(self) -> None:
        for seat in self.seats:
            seat.kill()

    def play_to(self, kind: str, **fields: object) -> None:
        """Play until every seat has printed this event."""
        for seat in self.seats:
            seat.play_on()
        self.seats[0].watch_for(kind, **fields)
        for seat in self.seats:
            seat.wait_for(kind, **fields)

    def stop_at_deal(self, number: int) -> None:
        """Play until that round's cards are dealt, and stand still at its first turn."""
        self.play_to("deal", round=number - 1)
        for seat in self.seats:
            seat.play_on(until="deal")
        for seat in self.seats:
            seat.wait_for("deal", round=number)

    def resume_a_seat(self) -> tuple[float, float]:
        """Kill a seat, and move meanwhile. Time `resume` from its start until the move shows.

        First at all the others, which takes this seat's seal, and then at the seat itself.
        """
        mover = in_turn(self.seats)
        number = 1 if mover is self.seats[-1] else len(self.seats) - 1
        self.seats[number].kill()
        mover.move()
        self.seats[number] = resumed = self._start(number, "resume")
        mover.wait_for("move", after=resumed.began)
        moves = len(mover.all("move"))
        while any(len(seat.all("move")) < moves for seat in self.seats):
            assert resumed.popen.poll() is None, "the resumed seat has ended"
            time.sleep(0.1)
        shown = [seat.times("move")[-1] - resumed.began for seat in self.seats]
        own = shown.pop(number)
        return max(shown), own

    def deals(self) -> list[float]:
        """From the first seat's showing a round's score to the last one's showing its new cards."""
        scored = zip(*(seat.times("round") for seat in self.seats), strict=False)
        dealt = zip(*(seat.times("deal")[1:] for seat in self.seats), strict=False)
        return [max(after) - min(before) for before, after in zip(scored, dealt, strict=False)]

    def preparations(self) -> list[list[float]]:
        """For each of `deals`, how long the turns of the round before waited for its deck.

        One step comes before each turn from the second on: commit, open, and a shuffle for each
        seat. A wait lasts from the first seat's showing a move until the next turn is offered.
        """
        shown = [min(at) for at in zip(*(seat.times("move") for seat in self.seats), strict=False)]
        offered = sorted(at for seat in self.seats for at in seat.times("turn"))
        dealt = self.seats[0].times("deal")
        rounds: list[list[float]] = [[] for _ in dealt]
        for before, move, after in zip(offered, shown, offered[1:], strict=False):
            rounds[sum(at < move for at in dealt) - 1].append(after - move)
            assert before < move, "turns and moves are out of step"
        return [waits[:-1][: len(self.seats) + 2] for waits in rounds[: len(self.deals())]]

    def moves(self) -> list[Timing]:
        """From a move's being written to its seat's input to the last seat's showing it."""
        sent = sorted(at for seat in self.seats for at in seat.sent)
        shown = zip(*(seat.times("move") for seat in self.seats), strict=False)
        dealt = self.seats[0].times("deal")
        return [
            Timing(sum(at < ends[0] for at in dealt), max(ends) - start)
            for start, ends in zip(sent, shown, strict=False)
        ]

    @property
    def record(self) -> str:
        return self.seats[0].wait_for("end")["record"]


@contextmanager
def seated(
    seats: int,
    *rules: object,
    program: Program = CURRENT,
    ip: str = LOOPBACK,
    prefix: Sequence[str] = (),
) -> Iterator[Table]:
    """A table with the first cards dealt, which stands still until it is told to play."""
    with closing(Table(program, ip, prefix)) as table:
        host = table.sit("host", "pesten", "--seats", seats, *rules)
        address = host.wait_for("lobby")["address"]
        for _ in range(1, seats):
            table.sit("join", address)
        for seat in table.seats:
            seat.wait_for("deal")
        yield table
