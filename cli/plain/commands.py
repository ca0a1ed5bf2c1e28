"""Plain mode's commands: the words for them, in any language, and what each one does."""

from collections.abc import Iterable

from cli.i18n.translate import _, current_language, later
from cli.i18n.vocabulary import VOCABULARIES
from cli.shared.move_parser import fold

_COMMANDS = {
    fold(word): command
    for vocabulary in VOCABULARIES.values()
    for command, words in vocabulary.commands.items()
    for word in words.split()
}
_MEANINGS = {
    "start": later("start now, with those who are here"),
    "bot": later("add a bot"),
    "remove": later("followed by a name or number: take that player or bot from the table"),
    "table": later("show the table again"),
    "hint": later("suggest a move"),
    "score": later("show the score"),
    "rules": later("explain the rules in force"),
    "say": later("followed by a message: chat"),
    "remind": later("turn the reminder to call on or off"),
    "go": later("go on without those who are away, if all who are here agree"),
    "rematch": later("play again with the same people"),
    "replay": later("step through the match with the hands face up"),
    "back": later("one step back"),
    "round": later("on to the end of the round"),
    "all": later("on to the end of the match"),
    "help": later("list what you can type"),
    "quit": later("leave"),
}


def command_in(line: str) -> tuple[str | None, str]:
    """The command that a line starts with, if any, and the rest of the line."""
    first, _space, rest = line.strip().removeprefix("/").partition(" ")
    return _COMMANDS.get(fold(first)), rest.strip()


def word_for(command: str) -> str:
    return VOCABULARIES[current_language()].commands[command].split()[0]


def meanings(commands: Iterable[str]) -> dict[str, str]:
    return {word_for(command): _(_MEANINGS[command]) for command in commands}


def listing(commands: Iterable[str]) -> list[str]:
    return [f"{word}: {meaning}" for word, meaning in meanings(commands).items()]


def move_word(kind: str) -> str:
    """The player's own word for "draw", "pass" or "call"."""
    words = VOCABULARIES[current_language()]
    return {"draw": words.draw, "pass": words.passing, "call": words.call}[kind].split()[0]
