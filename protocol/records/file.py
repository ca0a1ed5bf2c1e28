"""A match as one file: the charter, every closed step, and a closing that its keeper signs.

The closing signature covers every byte before it. That is what tells a file that was cut short
from a match that was really abandoned.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta

from engine import TalongError, Text
from protocol.consensus.replica import Replica
from protocol.events import Cheated, GameEvent
from protocol.outbox import Outbox
from protocol.records.summary import Summary, Verdict
from protocol.wire.charter import Charter
from protocol.wire.codec import MAX_FRAME, Malformed, Message, decode, encode
from protocol.wire.identity import Identity, signed_by
from protocol.wire.messages import Evidence, Hash, Result, Signatures
from protocol.wire.quorum import MAX_MEMBERS
from protocol.wire.signed import read

MAGIC = b"TALONG RECORD\n"
FORMAT = 1  # Of the file. The charter in it gives the version of the protocol.
MAX_RECORD = 1 << 28

_KEEPER = 32 + 64  # A key and its signature.
_MIN_PART = 48  # No true part is shorter, and millions of tiny ones would take minutes.

Progress = Callable[[int, int], None]


class BadRecord(TalongError):
    """The file is not a true record of a match."""

    code = "bad_record"


class _Score(Message):
    """What the steps come to, so that past games can be listed without checking them."""

    players: tuple[str, ...]
    finished: bool
    winners: tuple[int, ...]
    totals: tuple[int | None, ...]
    forfeit: bool
    digest: Hash


class Closing(Message, tag="closing"):
    score: _Score
    results: Signatures
    evidence: Annotated[tuple[Evidence, ...], Meta(max_length=MAX_MEMBERS)]


def write(replica: Replica, keeper: Identity) -> bytes:
    results = tuple(note.signed for note in replica.finish())
    evidence = tuple(charge.evidence for charge in replica.exclusions.charges.values())
    closing = encode(Closing(_score(replica), results, evidence))
    parts = replica.log.charter.data, *replica.log.steps, closing
    return bind(parts, keeper)


def bind(parts: Iterable[bytes], keeper: Identity) -> bytes:
    content = MAGIC + bytes([FORMAT]) + b"".join(len(p).to_bytes(4, "big") + p for p in parts)
    return content + keeper.key + keeper.sign("record", hashlib.sha256(content).digest())


def summarize(data: bytes) -> Summary:
    """Read what a record says of itself, checking only that the file is as it was saved."""
    charter, _, closing = _split(data)
    _check_keeper(data, charter, closing)
    return _summary(charter, closing.score)


def verify(data: bytes, progress: Progress | None = None) -> Verdict:
    """Check every signature, proof, move and score, as a spectator would have."""
    return RecordReader(data).verify(progress)


class RecordReader(Outbox):
    """Reads a record into a replica, as whose outbox it hears the events."""

    def __init__(self, data: bytes) -> None:
        super().__init__(journals=False)
        self._data = data
        self._cheats: list[Cheated] = []
        self.charter, self.steps, self.closing = _split(data)
        self._replica = Replica(self.charter, None, self)

    def tell(self, event: GameEvent) -> None:
        if isinstance(event, Cheated):
            self._cheats.append(event)

    def verify(self, progress: Progress | None) -> Verdict:
        for number, step in enumerate(self.steps):
            with _at(number):
                self._replica.log.append(step)
            if progress:
                progress(number + 1, len(self.steps))
        with _at(len(self.steps)):
            self._close()
        _check_keeper(self._data, self.charter, self.closing)
        summary = _summary(self.charter, self.closing.score)
        return Verdict(summary, len(self.steps), tuple(self._cheats))

    def _close(self) -> None:
        replica, closing = self._replica, self.closing
        for signed in closing.results:
            if note := read(self.charter, signed, Result):
                replica.admit(note)
        if tuple(note.signed for note in replica.finish()) != closing.results:
            raise Malformed(Text("The result is not signed by enough players."))
        for evidence in closing.evidence:
            replica.hear(evidence)
        if len(replica.exclusions.charges) != len(closing.evidence):
            raise Malformed(Text("The evidence against a player is false."))
        if _score(replica) != closing.score:
            raise Malformed(Text("The score is not what the moves come to."))


def _score(replica: Replica) -> _Score:
    log, script = replica.log, replica.log.script
    players = tuple(player.name for player in script.players or log.charter.players)
    if log.decision and replica.finish():
        over = log.decision.over
        return _Score(players, True, over.winners, over.totals, over.forfeit, log.decision.digest)
    totals = script.view(None).totals if script.match else ()
    return _Score(players, False, (), totals, False, log.head)


def _summary(charter: Charter, score: _Score) -> Summary:
    seats = range(len(charter.players))
    if (
        sorted(score.players) != sorted(player.name for player in charter.players)
        or not all(winner in seats for winner in score.winners)
        or len(score.totals) not in (0, len(seats))
    ):
        raise BadRecord(Text("The score is not what the moves come to."))
    return Summary(
        charter.name,
        charter.rules,
        score.players,
        score.finished,
        score.winners,
        score.totals,
        score.forfeit,
        score.digest.hex(),
        charter.id.hex(),
        charter.version,
    )


def _split(data: bytes) -> tuple[Charter, list[bytes], Closing]:
    if len(data) > MAX_RECORD:
        raise BadRecord(Text("The file is far too large to be a record. Check the path."))
    if not data.startswith(MAGIC) or data[len(MAGIC) : len(MAGIC) + 1] in (b"", b"\0"):
        raise BadRecord(Text("The file is not a Talong record, or its start is damaged."))
    if data[len(MAGIC)] > FORMAT:
        raise BadRecord(Text("The record is damaged, or from a newer Talong: try upgrading."))
    parts: list[bytes] = []
    at, end = len(MAGIC) + 1, len(data) - _KEEPER
    while at != end or len(parts) < 2:
        size = int.from_bytes(data[at : at + 4], "big")
        if not _MIN_PART <= size <= min(MAX_FRAME, end - at - 4):
            with _at(max(0, len(parts) - 1)):
                raise Malformed(Text("The file is cut short or damaged there."))
        parts.append(data[at + 4 : at + 4 + size])
        at += 4 + size
    with _at(0):
        charter = Charter.read(parts[0])
    with _at(len(parts) - 2):
        return charter, parts[1:-1], decode(parts[-1], Closing)


def _check_keeper(data: bytes, charter: Charter, closing: Closing) -> None:
    content, key, signature = data[:-_KEEPER], data[-_KEEPER:-64], data[-64:]
    # Anybody may keep a finished match, but only a player can vouch that there was no more.
    may_keep = closing.score.finished or key in charter.keys
    if not may_keep or not signed_by(key, "record", hashlib.sha256(content).digest(), signature):
        raise BadRecord(
            Text("The record fails after its last step: it was changed after it was saved.")
        )


@contextmanager
def _at(step: int) -> Iterator[None]:
    try:
        yield
    except TalongError as error:
        text = Text("The record fails at step {step}. {cause}", step=step, cause=error.text)
        raise BadRecord(text) from error
