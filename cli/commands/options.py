"""The kinds of value that flags take, and the flags that several commands share.

The kinds are our own because click's let `nan` through and explain ranges in symbols.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import click

from cli.commands.help import Decorator, option
from cli.i18n.translate import LANGUAGES, _, later
from cli.stdio.arguments import decode_argument

if TYPE_CHECKING:
    from pathlib import Path

LEVELS = ("easy", "normal", "hard")
MAX_SEATS = 8
MAX_SECONDS = 24 * 60 * 60


def whole(low: int, high: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        text = str(value).strip()
        if not (text.isdecimal() and len(text) < 20 and low <= int(text) <= high):
            raise click.BadParameter(
                _("it must be a whole number from {low} to {high}.", low=low, high=high)
            )
        return int(text)

    return read


def seconds(value: object) -> float:
    try:
        number = float(str(value).replace(",", "."))
    except ValueError:
        number = -1
    if not 0 <= number <= MAX_SECONDS:
        raise click.BadParameter(
            _("it must be a number of seconds from 0 to {high}.", high=MAX_SECONDS)
        )
    return abs(number)


def one_of(choices: Iterable[str]) -> Callable[[str], str]:
    allowed = tuple(choices)

    def read(value: str) -> str:
        if value.lower() not in allowed:
            raise click.BadParameter(_("it must be one of {choices}.", choices=allowed))
        return value.lower()

    return read


def path(value: str) -> Path:
    from pathlib import Path

    return Path(value)


def together(*decorators: Decorator) -> Decorator:
    def apply(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def wait(default: int, text: str) -> Decorator:
    return option(
        "--wait", type=seconds, default=default, show_default=True, metavar="S", help=text
    )


lang = option(
    "--lang",
    type=one_of(LANGUAGES),
    metavar="|".join(LANGUAGES),
    help=later("The language. By default the remembered one, or else the system's."),
)
as_json = option(
    "--json", "as_json", is_flag=True, help=later("One JSON object a line, for programs.")
)
plain = option(
    "--plain", is_flag=True, help=later("Line by line, for screen readers and simple terminals.")
)
interface = option(
    "--interface",
    "interfaces",
    multiple=True,
    metavar="NAME|ADDRESS",
    help=later("Use only this network interface. May be repeated."),
)
password = option(
    "--password",
    "locked",
    is_flag=True,
    help=later("Ask for the table's password, or read it from TALONG_PASSWORD."),
)
sitting = together(
    option("--name", type=decode_argument, metavar="NAME", help=later("Your name at the table.")),
    option("--auto", is_flag=True, help=later("Let a bot play your seat, with no pauses.")),
    option(
        "--level",
        type=one_of(LEVELS),
        default="normal",
        show_default=True,
        metavar="|".join(LEVELS),
        help=later("How well the bots play."),
    ),
    plain,
    as_json,
    lang,
    interface,
)
rule_changes = together(
    option("--rounds", type=whole(1, 10**6), metavar="N", help=later("Rounds in a match.")),
    option(
        "--set",
        "changes",
        type=decode_argument,
        multiple=True,
        metavar="KEY=VALUE",
        help=later("Change one rule; `talong rules --toml` lists the keys. May be repeated."),
    ),
)
game = together(
    click.argument("game", type=decode_argument, required=False),
    option("--rules", "file", type=path, metavar="FILE", help=later("Play by this rule file.")),
    rule_changes,
)
