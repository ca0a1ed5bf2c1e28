"""Tells a table's events as they come, and remembers enough to show the table again."""

import protocol
from cli.i18n.translate import _, say
from cli.plain import format
from cli.plain.commands import word_for
from cli.plain.console import Console
from cli.shared.narration import Narrator, quote_name
from engine import Rules, View
from p2p import Lobby, Notice, Refused


class Story:
    def __init__(self, console: Console, *, live: bool = True) -> None:
        self._live = live
        self._console = console
        self.lobby: Lobby | None = None
        self.narrator: Narrator | None = None
        self.view: View | None = None
        self._scores: list[protocol.Scored] = []

    @property
    def rules(self) -> Rules | None:
        if self.narrator:
            return self.narrator.table.rules
        return self.lobby.rules if self.lobby else None

    def tell(self, event: protocol.Event) -> None:
        self.view = getattr(event, "view", self.view)
        match event:
            case Lobby():
                self._tell_lobby(event)
            case protocol.Started():
                self.narrator, self.view, self._scores = Narrator(event), None, []
                self._console.say("", format.opening(self.narrator))
                if self._live:
                    self._console.say(*format.greeting(self.narrator))
            case protocol.Chat(name=name, text=text):
                self._console.quote(f"{quote_name(name)}: {text}")
            case Refused(reason=text) | Notice(text=text) | protocol.Cheated(reason=text):
                self._console.say(say(text))
            case _ if self.narrator:
                self._tell_match(event, self.narrator)

    def show_table(self) -> None:
        if self.narrator and self.view:
            self._console.say(*format.table(self.view, self.narrator), indent="  ")
            if self.view.turn is not None:
                name = self.narrator.name(self.view.turn)
                self._console.say(_("The table waits for {name}.", name=name), indent="  ")
        elif self.lobby:
            self._console.say(*format.welcome(self.lobby), format.company(self.lobby))

    def show_score(self) -> None:
        if not (self.narrator and self._scores):
            self._console.say(_("No round has been scored yet."))
            return
        for score in self._scores:
            self._console.say(self.narrator.tell(score) or "")
            self._console.say(*format.score_sheet(score, self.narrator), indent="  ")
        self._console.say(format.totals(self._scores[-1].totals, self.narrator))

    def _tell_lobby(self, lobby: Lobby) -> None:
        if self.lobby is None:
            self._console.say(*format.welcome(lobby))
        if self.lobby is None or self.lobby.players != lobby.players:
            self._console.say(format.company(lobby))
        self.lobby = lobby

    def _tell_match(self, event: protocol.Event, narrator: Narrator) -> None:
        console = self._console
        if isinstance(event, protocol.Dealt | protocol.Scored | protocol.Ended):
            console.say("")
        if sentence := narrator.tell(event):
            console.say(sentence)
        match event:
            case protocol.Dealt(view=view) if view.seat not in (None, view.turn):
                console.say(format.hand(view, narrator), indent="  ")
            case protocol.Scored():
                self._scores.append(event)
                sheet = format.score_sheet(event, narrator)
                totals = format.totals(event.totals, narrator)
                console.say(narrator.scoring(event), *sheet, totals, indent="  ")
            case protocol.Away() if narrator.table.seat is not None:
                console.say(_("Type {go} if you would rather not wait.", go=word_for("go")))
            case protocol.Ended(record=str(path)):
                console.say_unbroken(_("The record is saved as {path}", path=path))
