"""The last part of a record: what its steps come to, so that it can be listed without a check."""

from typing import Annotated

from msgspec import Meta

from protocol.consensus.replica import Replica
from protocol.events import Why
from protocol.records.summary import Departure, Participant
from protocol.wire.codec import Message
from protocol.wire.messages import Count, Evidence, Hash, Key, Signatures
from protocol.wire.quorum import MAX_MEMBERS


class Score(Message):
    players: tuple[str, ...]
    finished: bool
    winners: tuple[int, ...]
    totals: tuple[int | None, ...]
    forfeit: bool
    digest: Hash


class _Attended(Message):
    name: str
    lasting: Key | None
    bot: bool
    rounds: Count
    round_wins: Count


class _Departed(Message):
    name: str
    seat: Count | None
    why: Why
    step: Count
    round: Count


class Attendance(Message):
    people: tuple[_Attended, ...]
    exits: tuple[_Departed, ...]

    def participants(self, winners: list[str]) -> tuple[Participant, ...]:
        return tuple(
            Participant(
                one.name,
                one.lasting.hex() if one.lasting else None,
                one.bot,
                one.rounds,
                one.round_wins,
                won=one.name in winners,
            )
            for one in self.people
        )

    def departures(self) -> tuple[Departure, ...]:
        return tuple(Departure(o.name, o.seat, o.why, o.step, o.round) for o in self.exits)


class Closing(Message, tag="closing"):
    score: Score
    results: Signatures
    evidence: Annotated[tuple[Evidence, ...], Meta(max_length=MAX_MEMBERS)]


class FullClosing(Closing, tag="closing"):
    """That of format 2."""

    attendance: Attendance


def closing_of(replica: Replica) -> Closing:
    results = tuple(note.signed for note in replica.results())
    evidence = tuple(charge.evidence for charge in replica.exclusions.charges.values())
    if replica.log.charter.version == 1:
        return Closing(_score(replica), results, evidence)
    return FullClosing(_score(replica), results, evidence, attendance_of(replica))


def attendance_of(replica: Replica) -> Attendance:
    log, script = replica.log, replica.log.script
    exits = [*log.exits, *(log.exit_of(cheat, "cheated") for cheat in replica.exclusions.charges)]
    return Attendance(
        tuple(
            _Attended(name, one.lasting, one.bot, one.rounds, one.round_wins)
            for name, one in script.people.items()
        ),
        tuple(
            _Departed(log.charter.name_of(member), script.seat_of(member), why, step, number)
            for member, why, step, number in exits
        ),
    )


def _score(replica: Replica) -> Score:
    log, script = replica.log, replica.log.script
    players = tuple(player.name for player in script.players or log.charter.players)
    if log.decision and replica.is_finished:
        over = log.decision.over
        # Readers of version 1 would refuse a forfeit by the tie-break as false.
        forfeit = over.forfeit if log.charter.version == 1 else log.forfeit
        return Score(players, True, over.winners, over.totals, forfeit, log.decision.digest)
    totals = script.match.totals if script.match else ()
    return Score(players, False, (), totals, False, log.head)
