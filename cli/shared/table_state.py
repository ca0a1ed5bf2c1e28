"""All that the screen knows about a match: the table's events, folded up.

It draws nothing and takes no keys. A live seat, a spectator and a replay differ only in the
events that they feed it.
"""

from collections import deque
from dataclasses import dataclass, field, replace

import protocol
from cli.screen.widgets import markup
from cli.shared.narration import Narrator
from engine import Card, Move, View

MAX_PLAYS = 500
PILE_SHOWN = 3


@dataclass
class Seat:
    name: str
    bot: bool
    last_move: Move | None = None
    drawn: int = 0  # cards taken since its latest turn began
    away_until: float | None = None
    gone: bool = False
    cheated: bool = False
    open_hand: tuple[Card | None, ...] | None = None  # in a replay


@dataclass
class Table:
    started: protocol.Started
    seats: list[Seat] = field(init=False)
    view: View | None = None
    pile: deque[Card] = field(default_factory=lambda: deque(maxlen=PILE_SHOWN))
    fresh: tuple[Card, ...] = ()  # what the reader has drawn since their latest turn began
    turn_since: float | None = None  # while the table waits for a move
    shuffling: protocol.Shuffling | None = None
    plays: deque[str] = field(default_factory=lambda: deque(maxlen=MAX_PLAYS))
    last_play: str = ""
    closing_play: str = ""  # the one that ended the latest round
    scores: list[protocol.Scored] = field(default_factory=list)
    ended: protocol.Ended | None = None
    outnumbered: str = ""
    cheat: str = ""
    _last_mover: int | None = None
    _last_draw: protocol.Drew | None = None  # if it is the last of the plays

    def __post_init__(self) -> None:
        started = self.started
        self.seats = [Seat(*seat) for seat in zip(started.players, started.bots, strict=True)]
        self.narrator = Narrator(started, markup.card, markup.name)

    @property
    def company(self) -> bool:
        """Is there another person to talk to and compare check words with?"""
        return self.started.bots.count(False) > 1 or self.started.seat is None

    @property
    def away(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.away_until is not None]

    @property
    def turn(self) -> int | None:
        return self.view.turn if self.view and not self.ended else None

    def seconds_left(self, now: float) -> float | None:
        if self.turn_since is None or not self.started.turn_time:
            return None
        return max(self.turn_since + self.started.turn_time - now, 0)

    def apply(self, event: protocol.Event, now: float) -> None:
        sentence = self._tell(event)
        self._follow_play(event, now, sentence)
        self._follow_players(event, now, sentence)

    def _tell(self, event: protocol.Event) -> str:
        """Cards drawn one by one make one sentence, or they would push all else out of view."""
        last = self._last_draw
        if isinstance(event, protocol.Drew) and last and last.seat == event.seat:
            cards = last.cards and event.cards and last.cards + event.cards
            event = replace(event, count=last.count + event.count, cards=cards)
            self.plays.pop()
        sentence = self.narrator.tell(event) or ""
        if sentence:
            self.plays.append(sentence)
            self._last_draw = event if isinstance(event, protocol.Drew) else None
        return sentence

    def _follow_play(self, event: protocol.Event, now: float, sentence: str) -> None:
        match event:
            case protocol.Shuffling():
                self.shuffling = event if event.done < event.total else None
                return
            case protocol.Dealt(view=view):
                self._clear(view)
            case protocol.Turn(view=view):
                self.view, self.turn_since = view, now
            case protocol.Moved():
                self._moved(event)
                self.last_play = sentence
            case protocol.Drew(view=view):
                self.view = view
                self.seats[event.seat].drawn += event.count
                self.fresh += event.cards or ()
            case protocol.Reshuffled(view=view):
                self.view = view
                self._restart_pile(view)
            case protocol.Scored():
                self.scores.append(event)
                self.closing_play = self.last_play
            case protocol.Ended():
                self.ended, self.turn_since = event, None
            case _:
                return
        self.shuffling = None

    def _follow_players(self, event: protocol.Event, now: float, sentence: str) -> None:
        match event:
            case protocol.Away(seat=seat, seconds=seconds):
                self.seats[seat].away_until = now + seconds
            case protocol.Back(seat=seat):
                self.seats[seat].away_until = None
            case protocol.Left(seat=seat, why=why, view=view):
                self.view = view
                self.seats[seat].away_until = None
                self.seats[seat].gone = True
                self.seats[seat].cheated = why == "cheated"
            case protocol.Cheated():
                self.cheat = sentence
            case protocol.Outnumbered(missing=missing):
                self.outnumbered = sentence if missing else ""

    def _clear(self, view: View) -> None:
        self.view, self.turn_since, self.fresh, self.last_play = view, None, (), ""
        self._restart_pile(view)
        for seat in self.seats:
            seat.last_move, seat.drawn = None, 0

    def _restart_pile(self, view: View) -> None:
        self.pile.clear()
        self.pile.extend([view.top] if view.top else [])

    def _moved(self, event: protocol.Moved) -> None:
        self.view, self.turn_since = event.view, None
        self.pile.extend(event.move.cards)
        seat = self.seats[event.seat]
        if event.move.cards or event.seat != self._last_mover:
            seat.drawn = 0
            if event.seat == self.started.seat:
                self.fresh = ()
        seat.last_move, self._last_mover = event.move, event.seat
