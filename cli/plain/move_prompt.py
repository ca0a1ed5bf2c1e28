"""One's own turn in plain mode: from what is typed to a legal move.

The program passes for a player who can do nothing else, but it never calls for them. So it asks
even for a forced pass when that is their last chance to call.
"""

import asyncio
import random

from cli.i18n.translate import _, say, suit_name
from cli.plain import format
from cli.plain.commands import move_word
from cli.plain.console import Console
from cli.shared.move_parser import is_call, lacks_suit, read_move, read_suit
from cli.shared.narration import Narrator
from engine import Move, TalongError, View, choose_move


class Turn:
    def __init__(self, view: View, console: Console) -> None:
        self.view = view
        self._console = console
        self._legal = view.legal()
        self._call_due = any(map(view.should_call, self._legal))
        self._calling = False
        self._suitless: Move | None = None

    def forced(self) -> Move | None:
        only_pass = self._legal == [Move("pass")]
        return self._legal[0] if only_pass and not self._call_due else None

    def show(self, narrator: Narrator, *, remind: bool, briefly: bool = False) -> None:
        view = self.view
        lines = [format.hand(view, narrator)] if briefly else format.table(view, narrator)
        if remind and self._call_due:
            lines.append(
                _(
                    'You may go out next turn. To call "{call}", add {word} to your move.',
                    call=view.rules.call,
                    word=move_word("call"),
                )
            )
        self._console.say(*lines, *format.choices(view), indent="  ")

    def completions(self) -> dict[str, str]:
        if self._suitless:
            return {suit_name(suit): "" for suit in "CDHS"}
        return {format.written(move): format.spoken(move) for move in self._legal}

    async def hint(self) -> str:
        move = await asyncio.to_thread(choose_move, self.view, "normal", random.Random())
        return _("A bot would answer: {move}", move=format.written(move))

    def read(self, line: str) -> Move | None:
        """The legal move that the player has now finished typing, if they have."""
        if is_call(line, self.view.rules.call):
            self._calling = True
            self._console.say(_("Your call goes with your next move."))
            return None
        try:
            move = self._meant(line)
            if move and lacks_suit(move, self.view):
                self._suitless = move
                suits = tuple(f"{suit_name(suit)} ({suit})" for suit in "CDHS")
                self._console.say(_("Which suit do you name? {suits}", suits=suits))
                return None
            if move:
                move = move.with_call() if self._calling else move
                self.view.check(move)
                return move
        except TalongError as error:
            self._console.say(say(error.text))
        self._console.say(*format.choices(self.view), indent="  ")
        return None

    def _meant(self, line: str) -> Move | None:
        begun, self._suitless = self._suitless, None
        if begun and (suit := read_suit(line)):
            return Move("play", begun.cards, suit, begun.call)
        if line:
            return read_move(line, self.view)
        return self._legal[0] if len(self._legal) == 1 and not self._legal[0].cards else None
