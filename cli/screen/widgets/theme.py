"""Colours and glyphs, for every kind of terminal.

With 256 colours the game paints every cell itself, so light and dark themes look alike. With 16
it keeps the terminal's own background, and sets both colours or neither. With none, weight and
inversion remain. No meaning rests on colour alone.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal

from prompt_toolkit.styles import Style

from cli.i18n.translate import current_language
from cli.i18n.vocabulary import VOCABULARIES

Colours = Literal[256, 16, 0]


@dataclass(frozen=True)
class Theme:
    colours: Colours = 256
    ascii: bool = False
    four_colour: bool = False

    @property
    def solid(self) -> bool:
        """Shapes are made of coloured blocks rather than outlined."""
        return self.colours == 256 and not self.ascii

    def spell(self, text: str) -> str:
        """In ASCII our own symbols are replaced, cell for cell. Letters stay as they are."""
        return text.translate(_ascii(current_language())) if self.ascii else text

    def ink(self, suit: str | None) -> str:
        inks = _FOUR_INKS if self.four_colour else _TWO_INKS
        return inks[suit] if suit else "purple"


SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_TWO_INKS = {"C": "black", "D": "red", "H": "red", "S": "black"}
_FOUR_INKS = {"C": "green", "D": "blue", "H": "red", "S": "black"}
_SHAPES = "╭╮╰╯─│┏┓┗┛━┃▒█░▌►◄▲▼←→↑↓↻↺✓★●•·…–—−“”„‘’×"
_SHAPES_IN_ASCII = '++++-|####=#/#.]><^v<>^v><+***-.---"""\'\'x'
BEYOND_ASCII = _SHAPES + "".join(SYMBOLS.values())


@cache
def _ascii(language: str) -> dict[int, int]:
    initials = "".join(VOCABULARIES[language].suits[suit][0] for suit in SYMBOLS)
    return str.maketrans(BEYOND_ASCII, _SHAPES_IN_ASCII + initials)


# Each class in 256 colours, in 16, and in none. A name with a space applies where both classes do.
_PALETTE = {
    # Grounds
    "room": ("bg:#1c1c1c #d0d0d0", "", ""),
    "bar": ("bg:#303030 #d0d0d0", "", ""),
    "felt": ("bg:#005f00 #ffffff", "", ""),
    "wood": ("bg:#875f00", "", ""),
    "panel": ("bg:#1c1c1c #e4e4e4", "", ""),
    "plate": ("bg:#1c1c1c #ffffff bold", "bold", "bold"),
    "lit": ("bg:#ffd75f #000000 bold", "bg:ansiyellow ansiblack", "reverse bold"),
    "alarm": ("bg:#af0000 #ffffff bold", "bg:ansired ansiwhite bold", "reverse bold"),
    "input": ("bg:#444444 #ffffff", "underline", "underline"),
    "face": ("bg:#ffffff #000000", "bg:ansiwhite ansiblack", ""),
    "face-idle": ("bg:#bcbcbc #000000", "", ""),
    "face-cursor": ("bg:#ffff87 #000000", "bg:ansibrightyellow ansiblack", ""),
    "back": ("bg:#005faf #87afff", "bg:ansiblue ansiwhite", ""),
    # The half-cell edges of those grounds
    "face-edge": ("#ffffff", "", ""),
    "face-idle-edge": ("#bcbcbc", "", ""),
    "face-cursor-edge": ("#ffff87", "", ""),
    "back-edge": ("#005faf", "", ""),
    "wood-edge": ("#875f00", "", ""),
    "seam": ("#6c6c6c", "", ""),
    "fan": ("bg:#d7d7ff #005faf", "", ""),
    # Inks
    "strong": ("bold", "bold", "bold"),
    "playable": ("underline", "underline", "underline"),
    "name": ("bold #87d7ff", "bold", "bold"),
    "quiet": ("#9e9e9e", "", ""),
    "felt quiet": ("#afd7af", "", ""),
    "line": ("#585858", "ansigreen", ""),
    "felt line": ("#5faf5f", "ansigreen", ""),
    "gold": ("#ffd75f bold", "bold", "bold"),
    "good": ("#87d787", "ansigreen", ""),
    "bad": ("#ff8787 bold", "ansired bold", "bold"),
    "key": ("#ffd75f bold", "reverse", "reverse"),
    "chip": ("bg:#ffffff #000000", "bg:ansiwhite ansiblack", "reverse"),
    # Suits on a card, and then in a sentence
    "black": ("#000000 bold", "", "bold"),
    "red": ("#d70000 bold", "ansired", "bold"),
    "blue": ("#005fd7 bold", "ansiblue", "bold"),
    "green": ("#008700 bold", "ansigreen", "bold"),
    "purple": ("#8700af bold", "ansimagenta", "bold"),
    "face-idle red": ("#af0000 nobold", "ansired", "nobold"),
    "face-idle black": ("#303030 nobold", "", "nobold"),
    "face-idle green": ("#005f00 nobold", "ansigreen", "nobold"),
    "face-idle blue": ("#0000af nobold", "ansiblue", "nobold"),
    "word black": ("#ffffff", "", ""),
    "word red": ("#ff8787", "", ""),
    "word blue": ("#5fafff", "ansibrightblue", ""),
    "word green": ("#87ff87", "", ""),
    "word purple": ("#d7afff", "", ""),
    "lit word black": ("#000000", "", ""),
    "lit word red": ("#af0000", "ansiblack", ""),
    "lit word blue": ("#0000af", "ansiblack", ""),
    "lit word green": ("#005f00", "ansiblack", ""),
    "lit word purple": ("#5f0087", "ansiblack", ""),
    # Light inks would vanish on the selected row.
    **{
        f"lit {ink}": ("#000000", "ansiblack", "")
        for ink in ("quiet", "gold", "good", "bad", "name")
    },
    "lit key": ("#000000", "noreverse", ""),
    "alarm name": ("#ffffff", "", ""),
}


@cache
def palette(colours: Colours) -> Style:
    column = (256, 16, 0).index(colours)
    rules = [(_own(name.split(), " "), styles[column]) for name, styles in _PALETTE.items()]
    return Style(rules)


def style_of(*styles: str) -> str:
    """The palette's classes as prompt_toolkit wants them."""
    classes = _own(filter(None, ",".join(styles).split(",")), ",")
    return classes and f"class:{classes}"


def _own(names: Iterable[str], separator: str) -> str:
    """prompt_toolkit has classes of its own called "black", "gold" and the like."""
    return separator.join(f"talong-{name}" for name in names)
