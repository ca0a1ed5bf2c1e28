"""Where a user's files live.

Any number of players may share a home, so a seat's files are named after both table and key.
"""

import contextlib
import hashlib
import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from engine import TalongError
from p2p.storage import atomic_write, journal
from protocol import Charter, Identity


@dataclass(frozen=True)
class Interrupted:
    """A seat that can be resumed. `name` is the player's; `when` it was last played."""

    name: str
    table: str
    game: str
    players: tuple[str, ...]
    when: datetime
    path: Path
    adjourned: bool = False
    keys: tuple[bytes, ...] = ()  # of the table's members, the host's first


class Home:
    """The folders for settings, rule files, seats, keys and records. Each is made when needed."""

    def __init__(self, path: Path | None = None) -> None:
        chosen = path or os.environ.get("TALONG_HOME")
        if chosen:
            config = data = Path(chosen).expanduser().absolute()
        else:
            import platformdirs

            folders = platformdirs.PlatformDirs("talong", appauthor=False)
            config, data = folders.user_config_path, folders.user_data_path
        self.settings = config / "settings.toml"
        self.rules = config / "rules"
        self.seats = data / "seats"
        self.keys = data / "keys"
        self._records = data / "records"

    def records(self) -> list[Path]:
        """The saved matches, newest first."""
        return [path for _, path in _newest_first(self._records, "*.talong")]

    def interrupted(self) -> list[Interrupted]:
        """The seats that no running process holds, newest first."""
        return [
            _describe(path, _local_time(changed))
            for changed, path in _newest_first(self.seats, "*.journal")
            if not journal.in_use(path) and path.exists()
        ]

    def prepare(self) -> None:
        """Fail now, rather than when others are waiting, if nothing can be kept here."""
        for folder in (self.seats, self._records):
            with atomic_write.writing(folder):
                atomic_write.make_folder(folder)

    def journal_path(self, table: bytes, key: bytes) -> Path:
        return self.seats / f"{_stem(table, key)}.journal"

    def records_of(self, table: bytes) -> list[Path]:
        """What any player here has saved of one match."""
        return [path for _, path in _newest_first(self._records, f"*-{table[:8].hex()}-*.talong")]

    def save_record(self, table: bytes, key: bytes, began: int, data: bytes) -> Path:
        """A seat's later record of a match replaces its earlier one."""
        day = f"{_local_time(began):%Y-%m-%d-%H%M}"
        return _save(self._records / f"{day}-{_stem(table, key)}.talong", data)

    def save_undone(self, table: bytes, key: bytes, data: bytes) -> Path:
        """An undone branch is evidence and no match of its own, so the history does not list it."""
        content = hashlib.sha256(data).hexdigest()[:8]
        return _save(self._records / "undone" / f"{_stem(table, key)}-{content}.talong", data)


def _local_time(seconds: float) -> datetime:
    """A file can have any time, but Windows has no dates before 1970 or far ahead."""
    return datetime.fromtimestamp(min(max(seconds, 2**18), 2**34))


def _save(path: Path, data: bytes) -> Path:
    with atomic_write.writing(path):
        atomic_write.make_folder(path.parent)
        atomic_write.replace(path, data)
    return path


def _stem(table: bytes, key: bytes) -> str:
    return f"{table[:8].hex()}-{key[:4].hex()}"


def _newest_first(folder: Path, pattern: str) -> list[tuple[float, Path]]:
    found = []
    with contextlib.suppress(OSError):
        for path in folder.glob(pattern):
            with contextlib.suppress(OSError):  # another player has just deleted it
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def _describe(path: Path, when: datetime) -> Interrupted:
    try:
        contents = journal.read(path)
        header, charter = contents.header, Charter.read(contents.header.charter)
    except TalongError:
        # Listed all the same, so that resuming it can say what is wrong.
        return Interrupted("?", path.name, "?", (), when, path)
    label = contents.label or journal.SeatLabel.of(charter, Identity(header.seed).key, header.name)
    game = charter.rules.name
    return Interrupted(
        label.name, charter.name, game, label.players, when, path, label.adjourned, label.keys
    )
