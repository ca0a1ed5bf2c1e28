"""The records in a home, read through an index so that each is opened only once.

The index may be deleted at any time. One that is damaged, or was made by another installation, is
made anew, and an entry holds only for as long as its file is untouched.
"""

import contextlib
import os
import zlib
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from cli.folders import replace_file
from cli.i18n.translate import _
from cli.shared.results.past_game import PastGame

VERSION = 1
MAX_INDEX_BYTES = 1 << 26

# By the file's name, size and times. A file that is no sound record has `None`.
_Entries = dict[bytes, PastGame | None]


class Record(NamedTuple):
    path: str
    saved: float
    game: PastGame

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.saved).astimezone()


class Archive(NamedTuple):
    """`records` has the newest first, and `problems` a sentence for each file that is left out."""

    records: list[Record]
    problems: list[str]


def read_archive(data_folder: Path) -> Archive:
    index = data_folder / "records.index"
    known = _load(index)
    entries: _Entries = {}
    records, problems = [], []
    for file, status in _files(data_folder / "records"):
        stamp = os.fsencode(f"{file.name} {status.st_size} {status.st_mtime} {status.st_ctime}")
        game = entries[stamp] = known[stamp] if stamp in known else _read(file.path)
        if game is None:
            problems.append(_("{path} is left out: `talong verify` says why.", path=file.path))
        else:
            records.append(Record(file.path, status.st_mtime, game))
    if entries.keys() != known.keys():
        body = msgspec.msgpack.encode(entries)
        with contextlib.suppress(OSError):
            replace_file(index, _header(body) + b"\n" + body)
    return Archive(_once_each(records), problems)


def _files(folder: Path) -> list[tuple[os.DirEntry[str], os.stat_result]]:
    found = []
    with contextlib.suppress(OSError), os.scandir(folder) as files:
        for file in files:
            with contextlib.suppress(OSError):  # another player has just deleted it
                if file.name.endswith(".talong") and file.is_file():
                    found.append((file, file.stat()))
    return sorted(found, key=lambda each: (each[1].st_mtime, each[0].name), reverse=True)


def _once_each(records: list[Record]) -> list[Record]:
    """Players who share a home have a record each, and one who left early has a shorter one.

    Two results of one match are both kept, since `verify` has something to say about them.
    """
    fullest = {record.game.id: record for record in sorted(records[::-1], key=fullness)}
    shown: dict[str, Record] = {}
    for record in records:
        if record.game.finished or record is fullest[record.game.id]:
            shown.setdefault(record.game.digest, record)
    return list(shown.values())


def fullness(record: Record) -> tuple[bool, bool, int]:
    game = record.game
    return game.decided, game.finished, sum(entrant.rounds for entrant in game.entrants)


def _read(path: str) -> PastGame | None:
    import protocol

    try:
        with Path(path).open("rb") as file:
            # Asked for the limit outright, Python would set that much memory aside for each file.
            size = min(os.fstat(file.fileno()).st_size, protocol.MAX_RECORD + 1)
            return PastGame.of(protocol.summarize(file.read(size)))
    except (OSError, protocol.BadRecord):
        return None


def _load(index: Path) -> _Entries:
    with contextlib.suppress(OSError, ValueError, msgspec.DecodeError), index.open("rb") as file:
        header, _newline, body = file.read(MAX_INDEX_BYTES).partition(b"\n")
        if header == _header(body):
            return msgspec.msgpack.decode(body, type=_Entries)
    return {}


def _header(body: bytes) -> bytes:
    """Another installation may read records that this one cannot, or learn more from them."""
    installed = Path(__file__).stat().st_mtime_ns
    return f"TALONG INDEX {VERSION} {installed} {zlib.crc32(body)}".encode()
