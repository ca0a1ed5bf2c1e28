"""A table of real `talong --json` processes playing Pesten, and the times read off their output.

All seats share this machine's cores, so each step takes longer than with a machine to a seat.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from tests.support.json_process import Process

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


class Timing(NamedTuple):
    round: int
    seconds: float


class Table:
    def __init__(self, seats: list[Seat]) -> None:
        self.seats = seats

    def play_to(self, kind: str, **fields: object) -> None:
        """Play until every seat has printed this event, looking seldom so as to disturb little."""
        for seat in self.seats:
            seat.play_on()
        deadline = time.monotonic() + MATCH_SECONDS
        while not self.seats[0].all(kind, **fields) and time.monotonic() < deadline:
            if any(seat.popen.poll() is not None for seat in self.seats):
                break
            time.sleep(0.5)
        for seat in self.seats:
            seat.wait_for(kind, **fields)

    def deals(self) -> list[float]:
        """From the first seat's showing a round's score to the last one's showing its new cards."""
        scored = zip(*(self._times(seat, "round") for seat in self.seats), strict=False)
        dealt = zip(*(self._times(seat, "deal")[1:] for seat in self.seats), strict=False)
        return [max(after) - min(before) for before, after in zip(scored, dealt, strict=False)]

    def moves(self) -> list[Timing]:
        """From a move's being written to its seat's input to the last seat's showing it."""
        sent = sorted(at for seat in self.seats for at in seat.sent)
        shown = zip(*(self._times(seat, "move") for seat in self.seats), strict=False)
        dealt = self._times(self.seats[0], "deal")
        return [
            Timing(sum(at < ends[0] for at in dealt), max(ends) - start)
            for start, ends in zip(sent, shown, strict=False)
        ]

    @property
    def record(self) -> str:
        return self.seats[0].wait_for("end")["record"]

    @staticmethod
    def _times(seat: Seat, kind: str) -> list[float]:
        return [event["at"] for event in seat.all(kind)]


@contextmanager
def seated(
    home: Path, seats: int, *rules: object, ip: str = LOOPBACK, prefix: Sequence[str] = ()
) -> Iterator[Table]:
    """A table with the first cards dealt, which stands still until it is told to play."""
    with ExitStack() as cleanup:

        def sit(*arguments: object) -> Seat:
            seat = Seat(*arguments, "--interface", ip, home=home, prefix=prefix)
            cleanup.callback(seat.kill)
            return seat

        host = sit("host", "pesten", "--seats", seats, "--name", "P0", *rules)
        address = host.wait_for("lobby")["address"]
        table = Table([host, *(sit("join", address, "--name", f"P{n}") for n in range(1, seats))])
        for seat in table.seats:
            seat.wait_for("deal")
        yield table
