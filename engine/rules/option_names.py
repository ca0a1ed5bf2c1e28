"""Options as people write them: under their keys or folk names, in a table or as `KEY=VALUE`."""

import tomllib
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from engine.errors import BadRules, quoted
from engine.rules import lenient_toml
from engine.rules.option_types import CardReader, read_names
from engine.rules.options import OPTIONS
from engine.text import Text


def letters(name: str) -> str:
    """Without capitals, accents and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


_FOLK_NAMES = {
    letters(name): key for key, option in OPTIONS.items() for name in option.folk_names.split()
}


def find_option(name: object) -> str:
    """The key of the option with that key or folk name."""
    typed = name[:100] if isinstance(name, str) else type(name).__name__
    if key := typed if typed in OPTIONS else _FOLK_NAMES.get(letters(typed)):
        return key
    # A folk name is offered only for a slip of the pen, since it may be in any language.
    slips = get_close_matches(letters(typed), _FOLK_NAMES, n=1, cutoff=0.8)
    (nearest,) = get_close_matches(typed, [*OPTIONS, "game"], n=1, cutoff=0)
    raise BadRules(
        Text(
            "There is no option {key}. The nearest is {nearest}.",
            key=quoted(typed),
            nearest=_FOLK_NAMES[slips[0]] if slips else nearest,
        )
    )


def read_options(options: Mapping[str, object], reader: CardReader | None) -> dict[str, Any]:
    """The canonical values by key, or an error that says what would be right."""
    values = {}
    for name, raw in options.items():
        key = find_option(name)
        if key in values:
            raise BadRules(Text("{key} is given twice. Remove one of them.", key=key))
        try:
            values[key] = OPTIONS[key].kind.read(raw, reader)
        except ValueError:
            raise _not_allowed(key) from None
    return values


def read_setting(setting: str) -> tuple[str, str | None, object]:
    """The option, the entry of its table if one is named, and the value as it was written."""
    path, equals, text = setting.partition("=")
    if not equals:
        raise BadRules(
            Text(
                "{setting} is not a setting. Write KEY=VALUE, such as rounds=3.",
                setting=quoted(setting),
            )
        )
    name, dot, entry = lenient_toml.plain_key(path).partition(".")
    if name == "game":
        raise BadRules(Text("The game is not a setting. Give its name by itself."))
    try:
        (value,) = tomllib.loads(lenient_toml.mended(f"value = {text}")).values()
    except (ValueError, RecursionError):
        value = text  # The shell has eaten the quotes.
    return find_option(name), entry if dot else None, value


def with_entry(
    key: str, table: object, entry: str, value: object, reader: CardReader | None
) -> dict[str, object]:
    """An option's table with one entry replaced, under whatever name the table has it."""
    if not isinstance(table, dict):
        raise _not_allowed(key)
    try:
        (name,) = read_names(entry, reader)
        return {k: v for k, v in table.items() if name not in read_names(k, reader)} | {name: value}
    except ValueError:
        raise _not_allowed(key) from None


def _not_allowed(key: str) -> BadRules:
    return BadRules(Text("{key} must be {allowed}.", key=key, allowed=OPTIONS[key].kind.allowed()))
