"""A match as one file: the charter, every closed step, and a closing that its keeper signs.

The closing signature covers every byte before it. That is what tells a file that was cut short
from a match that was really abandoned.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from msgspec import structs

from engine import TalongError, Text
from protocol.consensus.replica import Replica
from protocol.consensus.restore import Progress
from protocol.deck.batching import in_batches
from protocol.deck.parallel import ahead
from protocol.events import Cheated, GameEvent
from protocol.log.open_step import Halves
from protocol.outbox import Outbox
from protocol.records.closing import Closing, FullClosing, Score, attendance_of, closing_of
from protocol.records.first_format import read_departures
from protocol.records.summary import Branch, Departure, Participant, Summary, Verdict
from protocol.wire.charter import Charter
from protocol.wire.codec import MAX_FRAME, Malformed, decode, encode
from protocol.wire.identity import Identity, signed_by
from protocol.wire.messages import Result
from protocol.wire.sanitize import MAX_NAME, clean
from protocol.wire.signed import read

MAGIC = b"TALONG RECORD\n"
FORMAT = 2  # The newest, of the file. The charter in it gives the version of the protocol.
MAX_RECORD = 1 << 30  # Room for the most rounds, at eight seats and with the largest deck.

_KEEPER = 32 + 64  # A key and its signature.
_MIN_PART = 48  # No true part is shorter, and millions of tiny ones would take minutes.

_FALSE_SCORE = Text("The score is not what the moves come to.")
_DAMAGED_START = Text("The file is not a Talong record, or its start is damaged.")
_CHANGED = Text("The record fails after its last step: it was changed after it was saved.")


class BadRecord(TalongError):
    """The file is not a true record of a match."""

    code = "bad_record"


def write(replica: Replica, keeper: Identity) -> bytes:
    charter = replica.log.charter
    parts = charter.data, *replica.log.steps, encode(closing_of(replica))
    return bind(parts, keeper, _format_of(charter))


def _format_of(charter: Charter) -> int:
    """The lowest that can hold the match, so that all who played it can read the file."""
    return min(charter.version, FORMAT)


def bind(parts: Iterable[bytes], keeper: Identity, file_format: int = 1) -> bytes:
    sized = b"".join(len(part).to_bytes(4, "big") + part for part in parts)
    content = MAGIC + bytes([file_format]) + sized
    return content + keeper.key + keeper.sign("record", hashlib.sha256(content).digest())


def check_size(size: int) -> None:
    if size > MAX_RECORD:
        raise BadRecord(Text("The file is far too large to be a record. Check the path."))


def summarize(data: bytes) -> Summary:
    """Read what a record says of itself, checking only that the file is as it was saved."""
    charter, steps, closing = _split(data)
    _check_keeper(data)
    if not isinstance(closing, FullClosing):  # Else only the steps tell who came to be a member.
        _check_may_keep(data, charter, closing)
    return _summary(charter, steps, closing)


def verify(data: bytes, progress: Progress | None = None) -> Verdict:
    """Check every signature, proof, move and score, as a spectator would have."""
    return in_batches(lambda: RecordReader(data).verify(progress))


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
        log = self._replica.log
        for number, halves in enumerate(ahead(self._well_signed, self.steps)):
            with _at(number):
                log.close(*(halves or log.read(self.steps[number])))
            if progress:
                progress(number + 1, len(self.steps))
        with _at(len(self.steps)):
            self._close()
        attendance = attendance_of(self._replica)
        _check_keeper(self._data)
        _check_may_keep(self._data, log.charter, self.closing)
        summary = _summary(self.charter, self.steps, self.closing)
        people = attendance.participants(_winners(summary)), attendance.departures()
        group = tuple(map(log.charter.name_of, log.group.members))
        branch = Branch(tuple(log.heads), log.firm_height, group)
        return Verdict(summary, len(self.steps), tuple(self._cheats), *people, branch)

    def _well_signed(self, step: bytes) -> Halves | None:
        """A step that is read early may fail only because its signer has yet to be seated."""
        try:
            return self._replica.log.read(step)
        except Malformed:
            return None

    def _close(self) -> None:
        replica, closing = self._replica, self.closing
        for signed in closing.results:
            if (note := read(replica.log.charter, signed)) and isinstance(note.body, Result):
                replica.admit(note)
        if tuple(note.signed for note in replica.results()) != closing.results:
            raise Malformed(Text("The result is not signed by enough players."))
        for evidence in closing.evidence:
            replica.hear(evidence)
        if len(replica.exclusions.charges) != len(closing.evidence):
            raise Malformed(Text("The evidence against a player is false."))
        if structs.replace(closing_of(replica), evidence=closing.evidence) != closing:
            raise Malformed(_FALSE_SCORE)


def _summary(charter: Charter, steps: list[bytes], closing: Closing) -> Summary:
    score = closing.score
    fields = score.players, score.finished, score.winners, score.totals, score.forfeit
    ids = score.digest.hex(), charter.id.hex(), charter.version
    summary = Summary(charter.name, charter.rules, *fields, *ids)
    if isinstance(closing, FullClosing):
        names = [person.name for person in closing.attendance.people]
        departures = closing.attendance.departures()
        _check_names(score, names, departures)
        participants = closing.attendance.participants(_winners(summary))
        return replace(summary, participants=participants, departures=departures)
    if sorted(score.players) != sorted(player.name for player in charter.players):
        raise BadRecord(_FALSE_SCORE)
    _check_names(score, score.players, ())
    with _at(0):
        departures, by_tie_break = read_departures(charter, steps, closing)
    summary = replace(summary, forfeit=score.forfeit or (score.finished and by_tie_break))
    participants = tuple(
        Participant(p.name, None, p.key is None, 0, 0, won=p.name in _winners(summary))
        for p in charter.players
    )
    return replace(summary, participants=participants, departures=departures)


def _winners(summary: Summary) -> list[str]:
    return [] if summary.forfeit else [summary.players[seat] for seat in summary.winners]


def _check_names(score: Score, names: Sequence[str], departures: Sequence[Departure]) -> None:
    """A closing that nobody has verified must still be safe to show."""
    seats = range(len(score.players))
    if (
        not all(name and name == clean(name, MAX_NAME) for name in names)
        or not {*score.players, *(out.name for out in departures)} <= set(names)
        or not all(seat in seats for seat in score.winners)
        or not all(out.seat is None or out.seat in seats for out in departures)
        or len(score.totals) not in (0, len(seats))
    ):
        raise BadRecord(_FALSE_SCORE)


def _split(data: bytes) -> tuple[Charter, list[bytes], Closing]:
    check_size(len(data))
    if not data.startswith(MAGIC) or data[len(MAGIC) : len(MAGIC) + 1] in (b"", b"\0"):
        raise BadRecord(_DAMAGED_START)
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
    if data[len(MAGIC)] != _format_of(charter):
        raise BadRecord(_DAMAGED_START)
    with _at(len(parts) - 2):
        kind = Closing if _format_of(charter) == 1 else FullClosing
        return charter, parts[1:-1], decode(parts[-1], kind)


def _check_keeper(data: bytes) -> None:
    content, key, signature = data[:-_KEEPER], data[-_KEEPER:-64], data[-64:]
    if not signed_by(key, "record", hashlib.sha256(content).digest(), signature):
        raise BadRecord(_CHANGED)


def _check_may_keep(data: bytes, charter: Charter, closing: Closing) -> None:
    """Anybody may keep a finished match, but only a player can vouch that there was no more."""
    if not (closing.score.finished or charter.knows(data[-_KEEPER:-64])):
        raise BadRecord(_CHANGED)


@contextmanager
def _at(step: int) -> Iterator[None]:
    try:
        yield
    except TalongError as error:
        text = Text("The record fails at step {step}. {cause}", step=step, cause=error.text)
        raise BadRecord(text) from error
