"""Styled text, measured in terminal cells.

Names and chat come in any script, so nothing on screen is measured with `len`. Whatever could
move the cursor is dropped, and so is what joins or restyles emoji, which some terminals would draw
wider than measured. A letter of several code points gets the most cells that a terminal gives it.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.utils import get_cwidth

MAX_MARKS = 3  # accents on one letter; more would spill into the rows above and below
_UNSEEN = {"Cc", "Cf", "Cs", "Co", "Zl", "Zp"}
_EMOJI_STYLES = re.compile("[\u20e3\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]")  # keycaps, skin tones too
_FLAG = re.compile("[\U0001f1e6-\U0001f1ff]{2}")


class Span(NamedTuple):
    """A run of text. `style` is a comma-separated list of classes from the palette."""

    text: str
    style: str = ""


Line = Sequence[Span]


@lru_cache(maxsize=2048)
def glyphs(text: str) -> tuple[tuple[str, int], ...]:
    """Each letter with its marks, or flag, and the one or two cells that it takes."""
    found: list[tuple[str, int]] = []
    for char in unicodedata.normalize("NFC", _EMOJI_STYLES.sub("", text).replace("\xa0", " ")):
        category = unicodedata.category(char)
        if category in _UNSEEN:
            continue
        last, last_cells = found[-1] if found else ("", 0)
        if _FLAG.fullmatch(last + char):
            found[-1] = (last + char, 2)
        elif cells := get_cwidth(char):
            found.append((char, cells))
        elif 0 < len(last) <= MAX_MARKS:
            # A spacing mark, such as a vowel in Hindi, stands beside its letter.
            found[-1] = (last + char, 2 if category == "Mc" else last_cells)
    return tuple(found)


def as_line(text: str | Line, style: str = "") -> Line:
    if isinstance(text, str):
        return [Span(text, style)]
    if not style:
        return text
    return [Span(span.text, f"{style},{span.style}".strip(",")) for span in text]


def width(text: str | Line) -> int:
    return sum(_cells(span.text) for span in as_line(text))


@lru_cache(maxsize=2048)
def _cells(text: str) -> int:
    return sum(cells for _, cells in glyphs(text))


def split(line: Line, room: int) -> tuple[Line, Line]:
    """As much of the line as fits, and the rest."""
    for index, span in enumerate(line):
        letters = glyphs(span.text)
        for count, (_, cells) in enumerate(letters):
            room -= cells
            if room < 0:
                chars = [char for char, _ in letters]
                head = Span("".join(chars[:count]), span.style)
                tail = Span("".join(chars[count:]), span.style)
                return [*line[:index], head], [tail, *line[index + 1 :]]
    return line, []


def fit(text: str | Line, room: int) -> Line:
    """The text, cut short with an ellipsis if it must be."""
    line = as_line(text)
    if width(line) <= room:
        return line
    if room < 1:
        return []
    head, _ = split(line, room - 1)
    return [*head, Span("…", head[-1].style)]


def wrap(text: str | Line, room: int, indent: Line = ()) -> list[Line]:
    """Breaks between words where it can. Every line but the first starts with `indent`."""
    lines: list[Line] = []
    line: list[Span] = []
    gap: Line = []
    for word in _words(as_line(text)):
        if word[0].text.isspace():
            gap = word
            continue
        if line and width([*line, *gap, *word]) > room >= width([*indent, *word]):
            lines.append(line)
            line, gap = list(indent), []
        line += [*gap, *word]
        gap = []
        while width(line) > room > width(indent) + 1:
            head, tail = split(line, room)
            lines.append(head)
            line = [*indent, *tail]
    return [*lines, line]


def _words(line: Line) -> Iterator[Line]:
    """Words and the gaps between them. A word may change style, as a card before a full stop."""
    word: list[Span] = []
    for span in line:
        for piece in re.findall(" +|[^ ]+", span.text):
            if word and (word[-1].text[0] == " ") != (piece[0] == " "):
                yield word
                word = []
            word.append(Span(piece, span.style))
    if word:
        yield word
