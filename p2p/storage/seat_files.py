"""The files of one seat at one match: a journal while it lasts, and a record afterwards.

The journal holds the secret, so it goes as soon as the seat is done with; but never before the
record is safely saved. Every method blocks.
"""

import contextlib
import time
from pathlib import Path

from engine import TalongError
from p2p.addresses import Address
from p2p.errors import StorageError
from p2p.storage.home import Home
from p2p.storage.journal import Journal, JournalHeader, damaged
from protocol import MAX_RECORD, BadRecord, Charter, Identity, Peer, Summary, summarize, verify

_RECORD_PREAMBLE = 32  # at most this many bytes come before the charter


class SeatFiles:
    """A spectator has no journal, and a record only of a finished match."""

    def __init__(
        self, home: Home, charter: Charter, identity: Identity, journal: Journal | None = None
    ) -> None:
        self._home = home
        self._charter = charter
        self._identity = identity
        self._journal = journal
        self._checked: set[bytes] = set()
        self._addresses = dict(journal.contents.addresses) if journal else {}
        self._began = journal.contents.header.began if journal else int(time.time())

    def begin(self, port: int | None, password_hash: bytes | None) -> None:
        """Start the journal, unless this is a resumed seat or none at all."""
        charter, identity = self._charter, self._identity
        if self._journal is None and identity.key in charter.keys:
            header = JournalHeader(identity.seed, charter.data, self._began, port, password_hash)
            self._journal = Journal.open(self._home.journal_path(charter.id, identity.key), header)

    def make_peer(self, now: float) -> Peer:
        if self._journal is None:
            return Peer(self._charter, self._identity, [], now)
        try:
            return Peer(self._charter, self._identity, self._journal.contents.items, now)
        except TalongError as error:
            raise damaged(self._journal.path) from error

    def keep(self, items: list[bytes], addresses: dict[bytes, Address]) -> None:
        changed = {key: at for key, at in addresses.items() if self._addresses.get(key) != at}
        if self._journal and (items or changed):
            self._journal.append(items, dict(changed))
            self._addresses.update(changed)

    def close_out(self, record: bytes | None) -> Path | None:
        """The seat is done with: save its record, and then forget its secret."""
        path = self._save(record) if record else None
        if self._journal:
            self._journal.delete()
            self._journal = None
        return path

    def set_aside(self, peer: Peer | None) -> None:
        """Leave the journal, if there still is one, for `resume`."""
        if self._journal is None:
            return
        try:
            if peer and self._journal.sound and (record := peer.record()):
                with contextlib.suppress(StorageError):  # the journal has all that it would hold
                    self._save(record)
        finally:
            self._journal.close()

    def finished_elsewhere(self) -> tuple[Summary, bytes] | None:
        """This match's finished record, if another player has saved it in the same home.

        It ends the match and deletes the seat's secret, so it is checked like a stranger's.
        """
        for path in self._home.records_of(self._charter.id):
            with contextlib.suppress(OSError, BadRecord):
                with path.open("rb") as file:
                    data = file.read(MAX_RECORD + 1)
                ours = self._charter.data in data[: _RECORD_PREAMBLE + len(self._charter.data)]
                if ours and data not in self._checked and summarize(data).finished:
                    self._checked.add(data)  # it is slow, and this is asked every few seconds
                    return verify(data).summary, data
        return None

    def _save(self, record: bytes) -> Path:
        return self._home.save_record(self._charter.id, self._identity.key, self._began, record)
