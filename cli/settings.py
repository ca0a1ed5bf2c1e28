"""What a player wants remembered, in a small TOML file that they may edit.

A mistake in the file never keeps anyone from playing and never costs them the file: what can be
read applies, the rest is reported, and nothing is written until the mistake is mended.
Even `--help` reads it, so the protocol and the network are loaded only where they are needed.
"""

import difflib
import getpass
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from cli.folders import Folders, replace_file
from cli.i18n.translate import LANGUAGES, say, set_language
from cli.stdio.output import warn
from engine import MAX_FILE_BYTES, TalongError, Text, read_toml, toml_text

if TYPE_CHECKING:
    from p2p import Home

VERSION = 1

_SWITCHES = ("remind", "ascii", "four_colour", "bell", "card_words")
_FIRST_KEYS = ("name", "language", "remind", "ascii", "four_colour", "bell")
_LATER_KEYS = ("card_words",)
_KEYS = (*_FIRST_KEYS, *_LATER_KEYS)
_STATES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_SPELLINGS = {"four_color": "four_colour", "lang": "language"}


class BadSettings(TalongError):
    """The settings file cannot be read or written."""

    code = "bad_settings"


@dataclass
class Settings:
    """An empty `name` or `language` has not been chosen. `problem` is what is wrong with `path`."""

    name: str = ""
    language: str = ""
    remind: bool = True
    ascii: bool = False
    four_colour: bool = False
    bell: bool = True
    path: Path | None = None
    problem: Text | None = None
    card_words: bool = False
    _saved: dict[str, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def load(cls, path: Path) -> "Settings":
        settings = cls(path=path)
        for file in _files(path):
            settings._read_in(file)
        settings._saved = settings._values()
        return settings

    def save(self) -> None:
        """Writes what has changed, and keeps the rest of each file as it stands by then.

        Raises `BadSettings` if the disk refuses, or a file has a mistake to be kept.
        """
        if self.path is None:
            return
        self.problem = Settings.load(self.path).problem
        if self.problem:
            raise BadSettings(self.problem)
        values = self._values()
        for file, keys in _files(self.path).items():
            own = {key: values[key] for key in keys}
            changes = {key: new for key, new in own.items() if new != self._saved.get(key)}
            if changes or file == self.path:
                data = _read(file)
                _write(file, _edited(data, changes if data else own))
        self._saved = values

    def player_name(self) -> str:
        """The remembered name, or else the one that this computer knows the player by."""
        from protocol import MAX_NAME, clean

        try:
            name = clean(self.name, MAX_NAME)
            return name or clean(getpass.getuser().capitalize(), MAX_NAME) or "Player"
        except (OSError, KeyError, ImportError):
            return "Player"

    def _values(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in _KEYS}

    def _read_in(self, file: Path) -> None:
        try:
            values = read_toml(data) if (data := _read(file)) else {}
            if str(values.pop("version", VERSION)) != str(VERSION):
                raise BadSettings(Text("It is for another version of Talong."))
        except TalongError as error:
            values = {}
            self._note(file, error.text)
        for key, value in values.items():
            try:
                self._take(_SPELLINGS.get(key, key), value)
            except BadSettings as error:
                self._note(file, error.text)

    def _take(self, key: str, value: object) -> None:
        if key == "name" and isinstance(value, str):
            self.name = " ".join(value.split())  # `player_name` cleans it.
        elif key == "name":
            raise BadSettings(Text("The name must be a text in quotes."))
        elif key == "language":
            self.language = _language(value)
        elif key in _SWITCHES and str(value).lower() in _STATES:
            setattr(self, key, _STATES[str(value).lower()])
        elif key in _SWITCHES:
            raise BadSettings(Text("The setting {key} must be true or false.", key=key))
        else:
            from protocol import clean

            nearest = difflib.get_close_matches(key, _KEYS, n=1, cutoff=0)[0]
            raise BadSettings(
                Text(
                    "There is no setting {key}. Did you mean {nearest}?",
                    key=clean(key, 40),
                    nearest=nearest,
                )
            )

    def _note(self, file: Path, cause: Text) -> None:
        self.problem = self.problem or Text(
            "{path}: {cause} No settings are saved until you mend or delete this file.",
            path=str(file),
            cause=cause,
        )


def load_settings(language: str | None) -> Settings:
    """The remembered language applies unless `language` is given."""
    settings = Settings.load(Folders.find().settings)
    if settings.language and not language:
        set_language(settings.language)
    if settings.problem:
        warn(say(settings.problem))
    return settings


def at_home(language: str | None) -> tuple["Home", Settings]:
    """Opens the player's folder too."""
    from p2p import Home

    return Home(), load_settings(language)


def _files(path: Path) -> dict[Path, tuple[str, ...]]:
    """The first release takes a key that it does not know for a mistake, so those stand apart."""
    return {path: _FIRST_KEYS, path.with_name("more-settings.toml"): _LATER_KEYS}


def _write(path: Path, data: bytes) -> None:
    try:
        replace_file(path, data)
    except OSError as error:
        raise BadSettings(
            Text(
                "The settings could not be saved in {path}: {cause}.",
                path=str(path),
                cause=error.strerror,
            )
        ) from error


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise BadSettings(Text("It cannot be read: {cause}.", cause=error.strerror)) from error


def _edited(data: bytes, changes: dict[str, object]) -> bytes:
    """The file in UTF-8, with its comments, its spelling of the keys and its line endings."""
    import tomlkit  # Most runs save nothing.

    document, keys = tomlkit.parse(toml_text(data)), read_toml(data)
    spelled = {_SPELLINGS.get(key, key): typed for key, typed in zip(keys, document, strict=True)}
    if "version" not in spelled:
        document["version"] = VERSION
    for key, value in changes.items():
        document[spelled.get(key, key)] = value
    return tomlkit.dumps(document).replace("\n", "\r\n" if b"\r" in data else "\n").encode()


def _language(value: object) -> str:
    wish = str(value).strip().lower()
    for code, name in LANGUAGES.items():
        if wish.replace("-", "_").split("_")[0] in (code, name.lower()):
            return code
    if wish:
        raise BadSettings(Text("The language must be one of {codes}.", codes=tuple(LANGUAGES)))
    return ""
