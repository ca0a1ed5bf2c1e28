"""What the server keeps on the disk, in a folder apart from the serving user's own files.

A browser's cookie is its number and a signature, so a cookie outlives the process, and opening
the invitation writes nothing.
"""

import contextlib
import hmac
import secrets
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec

import p2p
from cli.web import limits
from engine import TalongError, Text
from p2p.storage import atomic_write

T = TypeVar("T")


class _ServerFile(msgspec.Struct):
    format: Literal[1]
    secret: Annotated[bytes, msgspec.Meta(min_length=32)]
    port: Annotated[int, msgspec.Meta(ge=0, le=65535)] = 0


class Stay(msgspec.Struct):
    """The table that a browser is at, so that it can return after a restart."""

    format: Literal[1] = 1
    table: str = ""
    watching: bool = False


class BrowserFolder:
    """A home like any player's, which is all that one browser can reach."""

    def __init__(self, path: Path) -> None:
        self.home = p2p.Home(path)
        self.path = path
        self._stay = path / "stay.json"

    def make(self) -> None:
        if self.path.exists():
            return
        if len(list(self.path.parent.glob("*"))) >= limits.MAX_REMEMBERED_BROWSERS:
            raise TalongError(
                Text(
                    "This computer remembers too many browsers. "
                    "Its owner can delete the folder “web” among Talong's files."
                )
            )
        self.home.prepare()

    def stay(self) -> Stay | None:
        return _read(self._stay, Stay)

    def keep_stay(self, stay: Stay) -> None:
        if stay != self.stay():
            _write(self._stay, stay)

    def end_stay(self) -> None:
        with contextlib.suppress(OSError):  # At worst a restart looks for the table in vain.
            self._stay.unlink()


class Store:
    def __init__(self, home: p2p.Home) -> None:
        self._folder = home.seats.with_name("web")
        self._path = self._folder / "server.json"
        self._file = _read(self._path, _ServerFile) or _ServerFile(1, secrets.token_bytes(32))
        # Cookies know no ports, so two homes that are served from one address need two names.
        self.cookie_name = "talong-" + self._sign("name")[:8]

    @property
    def port(self) -> int:
        """Where browsers were last served, and will look again. 0 if they never were."""
        return self._file.port

    def save(self, port: int) -> None:
        self._file.port = port
        _write(self._path, self._file)

    def new_cookie(self) -> str:
        browser = secrets.token_hex(8)
        return f"{browser}.{self._sign(browser)}"

    def browser_of(self, cookie: str) -> str | None:
        browser, _, signature = cookie.partition(".")
        genuine = cookie.isascii() and hmac.compare_digest(signature, self._sign(browser))
        return browser if genuine else None

    def folder(self, browser: str) -> BrowserFolder:
        return BrowserFolder(self._folder / "browsers" / browser)

    def staying(self) -> list[str]:
        """The browsers that were at a table when the server last stopped."""
        return [path.parent.name for path in self._folder.glob("browsers/*/stay.json")]

    def interrupted(self) -> list[p2p.Interrupted]:
        """The seats of all browsers that wait to be resumed."""
        homes = map(p2p.Home, self._folder.glob("browsers/*"))
        return [seat for home in homes for seat in home.interrupted()]

    def _sign(self, text: str) -> str:
        return hmac.new(self._file.secret, text.encode(), "sha256").hexdigest()


def _read(path: Path, kind: type[T]) -> T | None:
    """A damaged file counts as none: the cost is scanning the invitation again."""
    with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def _write(path: Path, value: msgspec.Struct) -> None:
    with atomic_write.writing(path):
        atomic_write.make_folder(path.parent)
        atomic_write.replace(path, msgspec.json.encode(value))
