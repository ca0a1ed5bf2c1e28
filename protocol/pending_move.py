"""The moves of this machine's seats: asked for once, and kept until their step has closed."""

from engine import IllegalMove, Move, MoveDue, Text
from protocol.consensus.signer import Chose
from protocol.events import BotTurn, Event, Turn
from protocol.game.script import Script
from protocol.game.steps import Play
from protocol.log.chain import Log
from protocol.log.open_step import Page


class Turns:
    def __init__(self, member: int | None) -> None:
        self.chosen: Chose | None = None
        self._member = member
        self._page: Page | None = None
        self._asked: object = None

    def choose(self, script: Script, seat: int, move: Move) -> Chose:
        turn = _turn(script)
        if turn is None or turn[2] != seat or script.owner(seat) != self._member:
            raise IllegalMove(Text("It is not your turn. Wait for the others to move."))
        if self.move(script):
            raise IllegalMove(Text("You have already moved. Wait for the others to check it."))
        script.view(seat).check(move)
        self.chosen = Chose(turn, str(move))
        return self.chosen

    def move(self, script: Script) -> Move | None:
        """The move chosen for the turn at hand, unless a regroup has made it illegal."""
        if self.chosen is None or self.chosen.turn != _turn(script):
            return None
        move = Move.parse(self.chosen.move)
        try:
            script.view(self.chosen.turn[2]).check(move)
        except IllegalMove:
            return None
        return move

    def announce(self, log: Log) -> list[Event]:
        script, turn = log.script, _turn(log.script)
        if turn is None or log.page is self._page or not isinstance(log.page.task, Play):
            return []
        self._page, seat = log.page, turn[2]
        if script.owner(seat) != self._member:
            return [Turn(script.view(script.seat))]
        view = script.view(seat)
        # After a regroup, ask again only if the question has changed.
        asked, self._asked = self._asked, (script, turn, view.legal())
        if asked == self._asked or self.move(script):
            return []
        if seat == script.seat:
            return [Turn(view)]
        return [Turn(script.view(script.seat)), BotTurn(view)]


def _turn(script: Script) -> tuple[int, int, int] | None:
    ask = script.match.ask if script.match else None
    return (script.deals, script.moves, ask.seat) if isinstance(ask, MoveDue) else None
