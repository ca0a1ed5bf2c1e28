"""Whose turn is open and how long it has left, for those who move and those who show it alike."""

from protocol import Event, Started, Turn


class TurnClock:
    """Follows a seat's events. `turn` is the one that the table waits on, if there is one."""

    def __init__(self) -> None:
        self.turn: Turn | None = None
        self._opened_at = 0.0
        self._turn_time = 0.0

    @property
    def own(self) -> Turn | None:
        """The open turn, if it is this seat's."""
        turn = self.turn
        return (
            turn
            if turn and turn.view.seat is not None and turn.view.turn == turn.view.seat
            else None
        )

    def follow(self, event: Event, now: float) -> None:
        if event == self.turn:  # said again after a refusal, it gains no time
            return
        if self.turn and self.turn.ends_with(event):
            self.close()
        if isinstance(event, Started):
            self._turn_time = event.turn_time
        elif isinstance(event, Turn):
            self.turn, self._opened_at = event, now

    def close(self) -> None:
        """The move is made, though the table has yet to show it."""
        self.turn = None

    def seconds_left(self, now: float) -> float | None:
        """None if no turn is open, or the table has no limit."""
        if self.turn is None or not self._turn_time:
            return None
        return max(0.0, self._opened_at + self._turn_time - now)
