"""TOML as people save it: any of Notepad's encodings, any line ending, any letter case."""

import codecs
import re
import tomllib
from typing import Any

from engine.errors import BadToml, quoted
from engine.text import Text

MAX_FILE_BYTES = 65_536

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_TYPOGRAPHY = str.maketrans("“”„‘’\N{NO-BREAK SPACE}", '"""\'\' ')
_STRING_OR_FLAG = re.compile(r"""("(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*)|\b(?i:true|false)\b""")


def read_toml(data: bytes) -> dict[str, Any]:
    """The file's table, with its keys in lower case and underscores for hyphens."""
    try:
        return _with_plain_keys(tomllib.loads(toml_text(data)))
    except RecursionError as error:
        raise BadToml(_complaint("", error)) from None


def toml_text(data: bytes) -> str:
    """The file as valid TOML, comments and all."""
    if len(data) > MAX_FILE_BYTES:
        raise BadToml(
            Text(
                "The file is larger than {limit} bytes. Check that it is the right file.",
                limit=MAX_FILE_BYTES,
            )
        )
    import chardet  # Slow to load, and a start that reads no file does not need it.

    data = data.removeprefix(codecs.BOM_UTF8)  # An editor may keep the mark and change the rest.
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"] or "utf-8"
    text = re.sub(r"\r+\n?", "\n", data.decode(encoding, "replace").lstrip("\N{BYTE ORDER MARK}"))
    try:
        return mended(text)
    except (ValueError, RecursionError) as error:
        raise BadToml(_complaint(text, error)) from None


def mended(text: str) -> str:
    """Valid TOML is left as it is. In other text, mends `TRUE` and a word processor's quotes."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        text = _STRING_OR_FLAG.sub(lambda m: m[1] or m[0].lower(), text.translate(_TYPOGRAPHY))
        tomllib.loads(text)
    return text


def plain_key(key: str) -> str:
    return re.sub(r"[-\s]", "_", key.strip().lower())


def _with_plain_keys(table: dict[str, Any]) -> dict[str, Any]:
    plain: dict[str, Any] = {}
    for key, value in table.items():
        if plain_key(key) in plain:
            raise BadToml(Text("{key} is given twice. Remove one of them.", key=quoted(key)))
        plain[plain_key(key)] = _with_plain_keys(value) if isinstance(value, dict) else value
    return plain


def _complaint(text: str, error: Exception) -> Text:
    lines = text.rstrip().split("\n")
    place = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    if not place and not isinstance(error, tomllib.TOMLDecodeError):
        return Text("The file cannot be read as TOML. Check that it is the right file.")
    number = min(int(place[1]), len(lines)) if place else len(lines)
    return Text(
        "Line {number} is not valid TOML: {line}. Write each key once, as key = value, "
        "with text in quotes.",
        number=number,
        line=quoted(lines[number - 1].strip()),
    )
