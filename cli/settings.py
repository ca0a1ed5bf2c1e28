"""What a player wants remembered, in a small TOML file that they may edit.

A mistake in the file never keeps anyone from playing and never costs them the file: what can be
read applies, the rest is reported, and nothing is written until the mistake is mended.
"""

import difflib
import getpass
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from cli.i18n.translate import LANGUAGES, say, set_language
from cli.stdio.output import warn
from engine import MAX_FILE_BYTES, TalongError, Text, read_toml, toml_text
from p2p import Home
from protocol import MAX_NAME, clean

VERSION = 1

_SWITCHES = ("remind", "ascii", "four_colour", "bell")
_KEYS = ("name", "language", *_SWITCHES)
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
    _saved: dict[str, object] = field(default_factory=dict, init=False, compare=False, repr=False)

    @classmethod
    def load(cls, path: Path) -> "Settings":
        settings = cls(path=path)
        try:
            values = read_toml(data) if (data := _read(path)) else {}
            if str(values.pop("version", VERSION)) != str(VERSION):
                raise BadSettings(Text("It is for another version of Talong."))
        except TalongError as error:
            values = {}
            settings._note(error.text)
        for key, value in values.items():
            try:
                settings._take(_SPELLINGS.get(key, key), value)
            except BadSettings as error:
                settings._note(error.text)
        settings._saved = settings._values()
        return settings

    def save(self) -> None:
        """Writes what has changed, and keeps the rest of the file as it stands by then.

        Raises `BadSettings` if the disk refuses, or the file has a mistake to be kept.
        """
        if self.path is None:
            return
        self.problem = Settings.load(self.path).problem
        if self.problem:
            raise BadSettings(self.problem)
        data, values = _read(self.path), self._values()
        changes = {key: new for key, new in values.items() if new != self._saved.get(key)}
        try:
            _replace(self.path, _edited(data, changes if data else values))
        except OSError as error:
            raise BadSettings(
                Text(
                    "The settings could not be saved in {path}: {cause}.",
                    path=str(self.path),
                    cause=error.strerror,
                )
            ) from error
        self._saved = values

    def player_name(self) -> str:
        """The remembered name, or else the one that this computer knows the player by."""
        try:
            return self.name or clean(getpass.getuser().capitalize(), MAX_NAME) or "Player"
        except (OSError, KeyError, ImportError):
            return "Player"

    def _values(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in _KEYS}

    def _take(self, key: str, value: object) -> None:
        if key == "name" and isinstance(value, str):
            self.name = clean(value, MAX_NAME)
        elif key == "name":
            raise BadSettings(Text("The name must be a text in quotes."))
        elif key == "language":
            self.language = _language(value)
        elif key in _SWITCHES and str(value).lower() in _STATES:
            setattr(self, key, _STATES[str(value).lower()])
        elif key in _SWITCHES:
            raise BadSettings(Text("The setting {key} must be true or false.", key=key))
        else:
            nearest = difflib.get_close_matches(key, _KEYS, n=1, cutoff=0)[0]
            raise BadSettings(
                Text(
                    "There is no setting {key}. Did you mean {nearest}?",
                    key=clean(key, 40),
                    nearest=nearest,
                )
            )

    def _note(self, cause: Text) -> None:
        self.problem = self.problem or Text(
            "{path}: {cause} No settings are saved until you mend or delete this file.",
            path=str(self.path),
            cause=cause,
        )


def at_home(language: str | None) -> tuple[Home, Settings]:
    """Opens the player's folder. The remembered language applies unless `language` is given."""
    home = Home()
    settings = Settings.load(home.settings)
    if settings.language and not language:
        set_language(settings.language)
    if settings.problem:
        warn(say(settings.problem))
    return home, settings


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


def _replace(path: Path, data: bytes) -> None:
    """A crash leaves the old file or the new one. A symbolic link stays, and its target changes."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.write(data)
            file.flush()
            os.fsync(file)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _language(value: object) -> str:
    wish = str(value).strip().lower()
    for code, name in LANGUAGES.items():
        if wish.replace("-", "_").split("_")[0] in (code, name.lower()):
            return code
    if wish:
        raise BadSettings(Text("The language must be one of {codes}.", codes=tuple(LANGUAGES)))
    return ""
