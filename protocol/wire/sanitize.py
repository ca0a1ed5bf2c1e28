"""The limits on names and chat, and what is taken out of them."""

import unicodedata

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
