"""The game in words, shared by the plain and the full-screen front end.

Every sentence is whole, so that it can be translated; several may follow each other.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import assert_never

import p2p
import protocol
from cli.i18n.translate import _, later, ngettext, say, suit_name
from cli.i18n.vocabulary import VOCABULARIES
from engine import Card

_ORDINARY_NAME = re.compile(r"\w[\w-]*( \(?\d+\)?)?")
_PRONOUNS = {word for words in VOCABULARIES.values() for word in words.you.split()}


def quote_name(name: str) -> str:
    """A name as it can stand in a sentence. One that could pass for our own words is quoted."""
    if _ORDINARY_NAME.fullmatch(name) and name.casefold() not in _PRONOUNS:
        return name
    return '"' + re.sub('["“”„‟″＂]', "'", " ".join(name.split())) + '"'


@dataclass(frozen=True)
class Narrator:
    """Tells the match that began with `table`. `label` writes a card and `namer` a name."""

    table: protocol.Started
    label: Callable[[Card], str] = str
    namer: Callable[[str], str] = quote_name

    def name(self, seat: int) -> str:
        return self.namer(self.table.players[seat])

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self.label, cards))

    def tell(self, event: p2p.SessionEvent) -> str:  # noqa: C901 (a case to an event)
        """What happened, on one line. Empty for chat and for what only changes the picture."""
        match event:
            case protocol.Dealt():
                return self._dealt(event)
            case protocol.Moved():
                return " ".join(self._move(event))
            case protocol.Drew():
                return self._drew(event)
            case protocol.Reshuffled():
                return _("The pile is shuffled into a new stock.")
            case protocol.Scored():
                return self._scored(event)
            case protocol.Ended():
                return self._ended(event)
            case p2p.Refused(reason=text) | p2p.Notice(text=text) | protocol.Cheated(reason=text):
                return say(text, self.label)
            case protocol.Away(seat=seat, seconds=seconds):
                return ngettext(
                    "Contact with {name} is lost. The table waits {n} more second.",
                    "Contact with {name} is lost. The table waits {n} more seconds.",
                    round(seconds),
                    name=self.name(seat),
                )
            case protocol.Back(seat=seat):
                return _("{name} is back.", name=self.name(seat))
            case protocol.Left(seat=seat, why="overdue"):
                return _("{name} was gone too long and is out of the match.", name=self.name(seat))
            case protocol.Left(seat=seat, why="cheated"):
                return _("{name} is expelled for cheating.", name=self.name(seat))
            case protocol.Left(seat=seat):
                return _("{name} has left the table.", name=self.name(seat))
            case protocol.Outnumbered(missing=()):
                return _("Enough players are here again.")
            case protocol.Outnumbered(missing=missing):
                return _(
                    "Too few are here to go on without {names}. The table waits for the network.",
                    names=tuple(map(self.namer, missing)),
                )
            case protocol.Impatient(name=name):
                return _("{name} would go on without those who are away.", name=self.namer(name))
            case protocol.Started() | protocol.Shuffling() | protocol.Turn() | protocol.BotTurn():
                return ""
            case protocol.Chat() | p2p.Lobby():
                return ""
        assert_never(event)

    def points(self, score: protocol.Scored, seat: int) -> str:
        """What a seat was left with and what that is worth: `8S (10) + 4H (1) = 11`."""
        hand = score.hands[seat]
        if hand is None:
            return _("left the table")
        if not hand:
            return _("no cards")
        if self.table.rules.scoring == "wins":
            return self.cards(hand)
        value = self.table.rules.value
        terms = " + ".join(f"{self.label(card)} ({value(card)})" for card in hand)
        return f"{terms} = {sum(map(value, hand))}"

    def scoring(self, score: protocol.Scored) -> str:
        """How the hands' values became this round's points."""
        rules = self.table.rules
        match rules.scoring:
            case "held":
                return _("Each player scores the value of their own cards. Fewer is better.")
            case "difference":
                return _(
                    "The worst hand is worth {most}. Each player scores that, less their own.",
                    most=max(sum(map(rules.value, hand or ())) for hand in score.hands),
                )
            case "collect":
                return _("The winner scores the value of all the other hands.")
            case "wins":
                return _("The winner of a round scores one point.")

    def _dealt(self, event: protocol.Dealt) -> str:
        view = event.view
        deal = _("Round {round}: {name} deals.", round=view.round, name=self.name(view.dealer))
        if view.top is None:
            return deal
        return deal + " " + _("{card} is turned up.", card=self.label(view.top))

    def _about(self, seat: int, own: str, other: str, **values: object) -> str:
        return _(own if seat == self.table.seat else other, name=self.name(seat), **values)

    def _move(self, event: protocol.Moved) -> Iterable[str]:
        move, effect = event.move, event.effect
        about = partial(self._about, event.seat, cards=self.cards(move.cards))
        if move.kind == "pass":
            yield about(later("You pass."), later("{name} passes."))
        elif move.suit:
            yield about(
                later("You play {cards} and name {suit}."),
                later("{name} plays {cards} and names {suit}."),
                suit=suit_name(move.suit),
            )
        elif move.cards:
            yield about(later("You play {cards}."), later("{name} plays {cards}."))
        if move.call:
            call = self.table.rules.call
            yield about(later('You call "{call}"'), later('{name} calls "{call}"'), call=call)
        if effect.missed_call:
            yield about(
                later("You did not call, so you do not go out."),
                later("{name} did not call, and does not go out."),
            )
        if effect.reversed:
            yield _("Play changes direction.")
        if effect.again:
            yield about(later("You go again."), later("{name} goes again."))
        if (skipped := effect.skipped) is not None:
            yield self._about(skipped, later("You are skipped."), later("{name} is skipped."))
        if effect.penalty and event.move.cards:
            yield ngettext(
                "A penalty of {n} card waits.", "A penalty of {n} cards waits.", effect.penalty
            )

    def _drew(self, event: protocol.Drew) -> str:
        if event.cards and event.seat == self.table.seat:
            return _("You draw {cards}.", cards=self.cards(event.cards))
        name = self.name(event.seat)
        return ngettext("{name} draws a card.", "{name} draws {n} cards.", event.count, name=name)

    def _scored(self, event: protocol.Scored) -> str:
        if event.winner is None:
            return _("Round {round} ends with no winner.", round=event.round)
        if event.winner == self.table.seat:
            return _("You win round {round}!", round=event.round)
        return _("{name} wins round {round}.", name=self.name(event.winner), round=event.round)

    def _ended(self, event: protocol.Ended) -> str:
        names = tuple(map(self.name, event.winners))
        if not names:
            return _("The match ends with no winner.")
        if len(names) > 1:
            return _("The match is shared by {names}.", names=names)
        if event.forfeit:
            return _("{name} wins the match, since all the others have gone.", name=names[0])
        if event.winners[0] == self.table.seat:
            return _("You win the match!")
        return _("{name} wins the match.", name=names[0])
