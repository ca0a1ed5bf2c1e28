"""The limits on names and chat, and what is taken out of them."""

import itertools
import unicodedata
from collections.abc import Iterable

MAX_NAME = 24
MAX_CHAT = 400
MAX_MARKS = 4  # Combining marks in a row; a tall stack would spill over other lines.

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two format characters.


def clean(text: str, limit: int) -> str:
    """Make another's text safe to show: one line, with no control or bidi characters."""
    kept: list[str] = []
    marks = 0
    for character in text[: limit * 8]:
        category = unicodedata.category(character)
        if character.isspace():
            character = " "
        elif category in ("Cc", "Cf", "Cs") and character not in _JOINERS:
            continue
        marks = marks + 1 if category in ("Mn", "Me", "Cf") else 0
        if marks <= MAX_MARKS:
            kept.append(character)
    return " ".join("".join(kept).split())[:limit].strip(" " + _JOINERS)


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it looks like one that is taken."""
    looks = {_looks(other) for other in taken}
    numbered = (f"{clean(name, MAX_NAME - 1 - len(str(n)))} {n}" for n in itertools.count(2))
    return next(one for one in itertools.chain([name], numbered) if _looks(one) not in looks)


def _looks(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
