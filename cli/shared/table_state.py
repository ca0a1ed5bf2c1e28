"""All that a front end knows about a table: its events, folded up.

It holds events and never sentences, so each reader can word it in their own language. A seat, a
spectator and a replay differ only in the events that they feed it.
"""

from collections import deque
from dataclasses import dataclass, replace
from typing import assert_never

import p2p
import protocol
from engine import Card, Effect, Move, View

MAX_LOG = 500
MAX_CHAT_MESSAGES = 200
PILE_SHOWN = 3


@dataclass
class SeatState:
    name: str
    bot: bool
    last_move: Move | None = None
    drawn: int = 0  # cards taken since its latest turn began
    away_until: float | None = None
    gone: bool = False
    cheated: bool = False
    open_hand: tuple[Card | None, ...] | None = None  # in a replay


class MatchState:
    def __init__(self, started: protocol.Started) -> None:
        self.started = started
        self.seats = [SeatState(*seat) for seat in zip(started.players, started.bots, strict=True)]
        self.view: View | None = None
        self.pile: deque[Card] = deque(maxlen=PILE_SHOWN)
        self.fresh: tuple[Card, ...] = ()  # what the reader has drawn since their latest turn began
        self.clock = p2p.TurnClock()
        self.clock.follow(started, 0)
        self.shuffling: protocol.Shuffling | None = None
        self.log: deque[p2p.SessionEvent] = deque(maxlen=MAX_LOG)  # what is worth telling
        self.last_play: protocol.Moved | None = None
        self.closing_play: protocol.Moved | None = None  # the one that ended the latest round
        self.scores: list[protocol.Scored] = []
        self.ended: protocol.Ended | None = None
        self.outnumbered: protocol.Outnumbered | None = None
        self.cheat: protocol.Cheated | None = None

    @property
    def seated(self) -> bool:
        return self.started.seat is not None

    @property
    def company(self) -> bool:
        """Is there another person to talk to and compare check words with?"""
        return self.started.bots.count(False) > 1 or not self.seated

    @property
    def away(self) -> list[SeatState]:
        return [seat for seat in self.seats if seat.away_until is not None]

    @property
    def turn(self) -> int | None:
        return self.view.turn if self.view and not self.ended else None

    def apply(self, event: p2p.SessionEvent, now: float) -> None:  # noqa: C901 (a case to an event)
        self.clock.follow(event, now)
        self.view = getattr(event, "view", self.view)
        match event:
            case protocol.Shuffling():
                self.shuffling = event if event.done < event.total else None
                return
            case protocol.Turn():
                self.shuffling = None
                return
            case protocol.Dealt(view=view):
                self._restart_pile(view)
                self.fresh, self.last_play = (), None
                for each in self.seats:
                    each.last_move, each.drawn = None, 0
            case protocol.Moved():
                self._moved(event)
                if event.move == Move("draw") and replace(event.effect, penalty=0) == Effect():
                    return  # The `Drew` that follows tells it all.
            case protocol.Drew():
                event = self._drew(event)
            case protocol.Reshuffled(view=view):
                self._restart_pile(view)
            case protocol.Scored():
                self.scores.append(event)
                self.shuffling, self.closing_play = None, self.last_play
            case protocol.Ended():
                self.shuffling, self.ended = None, event
            case protocol.Away(seat=seat, seconds=seconds):
                self.seats[seat].away_until = now + seconds
            case protocol.Back(seat=seat):
                self.seats[seat].away_until = None
            case protocol.Left(seat=seat, why=why):
                leaver = self.seats[seat]
                leaver.away_until, leaver.gone, leaver.cheated = None, True, why == "cheated"
            case protocol.Cheated():
                self.cheat = event
            case protocol.Outnumbered():
                self.outnumbered = event if event.missing else None
            case protocol.Impatient() | p2p.Notice() | p2p.Refused():
                pass
            case protocol.Started() | protocol.BotTurn() | protocol.Chat() | p2p.Lobby():
                return
            case _:
                assert_never(event)
        self.log.append(event)

    def _restart_pile(self, view: View) -> None:
        self.pile, self.shuffling = deque([view.top] if view.top else [], PILE_SHOWN), None

    def _moved(self, event: protocol.Moved) -> None:
        self.pile.extend(event.move.cards)
        seat = self.seats[event.seat]
        if event.move.cards or not self.last_play or event.seat != self.last_play.seat:
            seat.drawn = 0
            if event.seat == self.started.seat:
                self.fresh = ()
        seat.last_move, self.last_play = event.move, event

    def _drew(self, event: protocol.Drew) -> protocol.Drew:
        """Cards drawn one by one make one entry, or they would push all else out of view."""
        self.seats[event.seat].drawn += event.count
        self.fresh += event.cards or ()
        last = self.log[-1] if self.log else None
        if not (isinstance(last, protocol.Drew) and last.seat == event.seat):
            return event
        self.log.pop()
        cards = last.cards and event.cards and last.cards + event.cards
        return replace(event, count=last.count + event.count, cards=cards)


class TableState:
    def __init__(self) -> None:
        self.lobby: p2p.Lobby | None = None  # until the match begins
        self.match: MatchState | None = None
        self.chat: deque[protocol.Chat] = deque(maxlen=MAX_CHAT_MESSAGES)

    @property
    def players(self) -> tuple[str, ...]:
        table = self.match.started if self.match else self.lobby
        return table.players if table else ()

    @property
    def hosting(self) -> bool:
        return bool(self.lobby and self.lobby.hosting)

    @property
    def seated(self) -> bool:
        return bool(self.match and self.match.seated)

    @property
    def ended(self) -> protocol.Ended | None:
        return self.match.ended if self.match else None

    def apply(self, event: p2p.SessionEvent, now: float) -> None:
        if isinstance(event, protocol.Started):
            self.lobby, self.match = None, MatchState(event)
        elif isinstance(event, protocol.Chat):
            self.chat.append(event)
        elif self.match:
            self.match.apply(event, now)
        elif isinstance(event, p2p.Lobby):
            self.lobby = event
