"""Rule files: a game's name and the options that differ from it."""

import json
import textwrap
from collections.abc import Callable

from engine.errors import BadRules
from engine.rules.lenient_toml import read_toml
from engine.rules.model import GAMES, Rules, check_format, find_game
from engine.rules.options import OPTIONS
from engine.text import Text


def read_rules(data: bytes, game: Rules | None = None) -> Rules:
    """`game` is the one that the player asked for, if any. Pesten is the last resort."""
    options = read_toml(data)
    check_format(options.pop("format", 1))
    if "game" in options:
        named = find_game(options.pop("game"))
        if game and game.name != named.name:
            raise BadRules(
                Text(
                    "The rule file is for {named}, not {asked}. Leave out the game's name.",
                    named=named.name,
                    asked=game.name,
                )
            )
        game = game or named
    return (game or GAMES["pesten"]).with_options(options)


def write_rules(rules: Rules, say: Callable[[Text], str] = str) -> str:
    """A file that reads back as `rules`, with each option explained in the words of `say`."""
    comments = {
        "format": [Text("A Talong rule file. Keep the lines that you change; the rest may go.")],
        "game": [Text("The game that supplies every option not given below.")],
    }
    for key, option in OPTIONS.items():
        comments[key] = [option.help, Text("Allowed: {allowed}.", allowed=option.kind.allowed())]
    paragraphs = []
    for key, value in rules.to_data().items():
        lines = [f"# {line}" for text in comments[key] for line in textwrap.wrap(say(text), 78)]
        paragraphs.append("\n".join([*lines, f"{key} = {_written(value)}\n"]))
    return "\n".join(paragraphs)


def _written(value: object) -> str:
    if isinstance(value, dict) and value:
        return "{ " + ", ".join(f"{rank} = {number}" for rank, number in value.items()) + " }"
    # For flags, numbers, printable text and lists of it, JSON is TOML.
    return json.dumps(value, ensure_ascii=False)
