"""Tells a table's events as they come, and the table or the score when asked."""

import p2p
import protocol
from cli.i18n.translate import _, say
from cli.plain import format
from cli.plain.commands import word_for
from cli.plain.console import Console
from cli.shared.narration import Narrator, quote_name
from cli.shared.table_state import TableState


class EventPrinter:
    def __init__(self, console: Console, table: TableState) -> None:
        self._console = console
        self._table = table
        self._listed: tuple[str, ...] = ()  # who was last said to be in the lobby

    def tell(self, event: p2p.SessionEvent) -> None:
        console = self._console
        match event:
            case p2p.Lobby(players=players) if players != self._listed:
                console.say(*([] if self._listed else format.welcome(event)), format.company(event))
                self._listed = players
            case protocol.Started():
                console.say("", format.opening(Narrator(event)))
            case protocol.Chat(name=name, text=text):
                console.quote(f"{quote_name(name)}: {text}")
            case p2p.Refused(reason=text) | p2p.Notice(text=text) | protocol.Cheated(reason=text):
                console.say(say(text))
            case _ if self._table.match:
                self._tell_match(event, Narrator(self._table.match.started))

    def show_table(self) -> None:
        match, lobby = self._table.match, self._table.lobby
        if match and match.view:
            narrator = Narrator(match.started)
            self._console.say(*format.table(match.view, narrator), indent="  ")
            if match.turn is not None:
                name = narrator.name(match.turn)
                self._console.say(_("The table waits for {name}.", name=name), indent="  ")
        elif lobby:
            self._console.say(*format.welcome(lobby), format.company(lobby))

    def show_score(self) -> None:
        match = self._table.match
        if not (match and match.scores):
            self._console.say(_("No round has been scored yet."))
            return
        narrator = Narrator(match.started)
        for score in match.scores:
            self._console.say(narrator.tell(score))
            self._console.say(*format.score_sheet(score, narrator), indent="  ")
        self._console.say(format.totals(match.scores[-1].totals, narrator))

    def _tell_match(self, event: p2p.SessionEvent, narrator: Narrator) -> None:
        console = self._console
        if isinstance(event, protocol.Dealt | protocol.Scored | protocol.Ended):
            console.say("")
        if sentence := narrator.tell(event):
            console.say(sentence)
        match event:
            case protocol.Dealt(view=view) if view.seat not in (None, view.turn):
                console.say(format.hand(view, narrator), indent="  ")
            case protocol.Scored():
                sheet = format.score_sheet(event, narrator)
                totals = format.totals(event.totals, narrator)
                console.say(narrator.scoring(event), *sheet, totals, indent="  ")
            case protocol.Away() if self._table.seated:
                console.say(_("Type {go} if you would rather not wait.", go=word_for("go")))
            case protocol.Ended(record=str(path)):
                console.say_unbroken(_("The record is saved as {path}", path=path))
