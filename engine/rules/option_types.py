"""The types of value that an option can have.

A type reads whatever a person might reasonably write (`8`, `"8"`, `"eight"`), returns one
canonical, hashable value, and says in words what it allows. Reading raises `ValueError`.
"""

import unicodedata
from dataclasses import dataclass

from engine.cards import RANKS
from engine.text import Text

_RANK_WORDS = "TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING ACE JOKER"
_RANK_NAMES = dict(zip([*RANKS, *_RANK_WORDS.split()], RANKS * 2, strict=True))
_FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# Control, format (bidi), surrogate and line-breaking characters.
_UNSHOWABLE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})


def read_rank(raw: object) -> str:
    name = str(raw).strip().upper() if type(raw) in (int, str) else ""
    if name not in _RANK_NAMES:
        raise ValueError
    return _RANK_NAMES[name]


class Flag:
    def read(self, raw: object) -> bool:
        flag = _FLAG_WORDS.get(raw.strip().lower()) if isinstance(raw, str) else raw
        if not isinstance(flag, bool):
            raise ValueError
        return flag

    def allowed(self) -> Text:
        return Text("true or false")


@dataclass(frozen=True)
class Number:
    least: int
    most: int

    def read(self, raw: object) -> int:
        number = int(raw) if isinstance(raw, str) else raw
        if type(number) is not int or not self.least <= number <= self.most:
            raise ValueError
        return number

    def allowed(self) -> Text:
        return Text("a whole number from {least} to {most}", least=self.least, most=self.most)


@dataclass(frozen=True)
class Choice:
    choices: tuple[str, ...]

    def read(self, raw: object) -> str:
        if not isinstance(raw, str) or raw.strip().lower() not in self.choices:
            raise ValueError
        return raw.strip().lower()

    def allowed(self) -> Text:
        return Text("one of {choices}", choices=", ".join(f'"{c}"' for c in self.choices))


@dataclass(frozen=True)
class Words:
    """Text that is shown at every seat. Where it may be empty, empty reads as `None`."""

    least: int
    most: int

    def read(self, raw: object) -> str | None:
        if not isinstance(raw, str):
            raise ValueError
        words = unicodedata.normalize("NFC", raw).strip()
        if not self.least <= len(words) <= self.most:
            raise ValueError
        if any(unicodedata.category(letter) in _UNSHOWABLE for letter in words):
            raise ValueError
        return words or None

    def allowed(self) -> Text:
        return Text(
            "text in quotes, of {least} to {most} characters, without control characters",
            least=self.least,
            most=self.most,
        )


class Ranks:
    def read(self, raw: object) -> tuple[str, ...]:
        if isinstance(raw, str):
            raw = raw.strip("[] ").replace(",", " ").split()
        named = {read_rank(item) for item in (raw if isinstance(raw, list | tuple) else [raw])}
        return tuple(rank for rank in RANKS if rank in named)

    def allowed(self) -> Text:
        return Text(
            "a list of ranks (2 to 10, J, Q, K, A, JOKER) such as {example}", example='["8", "J"]'
        )


@dataclass(frozen=True)
class PerRank:
    """A number for each of some ranks, kept as pairs so that it can be hashed."""

    number: Number

    def read(self, raw: object) -> tuple[tuple[str, int], ...]:
        if not isinstance(raw, dict):
            raise ValueError
        table = {read_rank(rank): self.number.read(number) for rank, number in raw.items()}
        if len(table) < len(raw):
            raise ValueError
        return tuple((rank, table[rank]) for rank in RANKS if rank in table)

    def allowed(self) -> Text:
        return Text(
            "a table such as {example}, giving ranks (2 to 10, J, Q, K, A, JOKER) {number}",
            example="{ 2 = 2, A = 5 }",
            number=self.number.allowed(),
        )


OptionType = Flag | Number | Choice | Words | Ranks | PerRank
