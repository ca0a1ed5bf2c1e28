"""What is known about one option, and the ways to declare one."""

from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Any

from engine.rules.effects.base import CardEffect
from engine.rules.option_types import Flag, OptionType, PerRank, Ranks
from engine.text import Text


class Group(Enum):
    """The parts of a form, in order."""

    DEAL = Text("The deal")
    CARDS = Text("Special cards")
    PLAYING = Text("Your turn")
    PENALTIES = Text("Penalties")
    DRAWING = Text("Drawing")
    CALLING = Text("Going out")
    SCORING = Text("Scoring")


@dataclass(frozen=True)
class Option:
    """`since` is the format that it came in. Rules of an earlier format play by its `default`.

    `label` is for a form, which offers the option only while all that it `needs` are in use, and
    `help` is for a rule file. Any of its `folk_names` may be written in place of its key.
    """

    default: object
    kind: OptionType
    group: Group
    label: Text
    help: Text
    since: int = 1
    needs: str = ""
    folk_names: str = ""
    effect: CardEffect | None = None

    def format_of(self, value: object) -> int:
        return 1 if value == self.default else max(self.since, self.kind.format_of(value))


def option(default: object, *details: Any, **more: Any) -> Any:
    """A field of `OptionValues`, from the arguments of `Option`."""
    return field(default=default, metadata={"option": Option(default, *details, **more)})


flag = partial(option, False, Flag())
ranks = partial(option, (), Ranks(), Group.CARDS)


def effect(does: CardEffect) -> Any:
    kind = PerRank(does.amounts) if does.amounts else Ranks()
    return option(
        (),
        kind,
        Group.CARDS,
        does.label,
        does.help,
        does.since,
        folk_names=does.folk_names,
        effect=does,
    )
