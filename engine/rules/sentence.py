"""A sentence of the rules, with the options that it was made from."""

from typing import NamedTuple

from engine.text import Text


class Sentence(NamedTuple):
    text: Text
    options: tuple[str, ...]
    ruling: bool = False
    goes_without_saying: bool = False


def rule(text: Text, *options: str) -> Sentence:
    return Sentence(text, options)


def ruling(text: Text, *options: str) -> Sentence:
    return Sentence(text, options, ruling=True)


def absence(text: Text, *options: str) -> Sentence:
    """What a game does not have is worth a line only where a house rule has taken it away."""
    return Sentence(text, options, goes_without_saying=True)
