"""Checking a saved match tells how far it has come, and stops when the player does."""

import itertools
import threading

import pytest

from p2p import Loading
from p2p.environment import Clock
from p2p.game import loading
from protocol import Ended, Started, Turn
from protocol.log.chain import Log
from tests.support.loopback import in_turn, play_out, until


class StillClock(Clock):
    seconds = 0.0

    def now(self):
        return self.seconds


async def interrupted_seat(room):
    await (await in_turn(await room.practice())).close()


async def seat_whose_match_was_finished(room):
    """The journal stops at the first turn, and a record in the same home has the rest."""
    room.set_timings(look_around=0)
    seats = await room.table(2)
    journals = {path: path.read_bytes() for path in room.folder.glob("seats/*.journal")}
    await play_out(*seats)
    for seat in seats:
        await seat.close()
    for path, data in journals.items():
        path.write_bytes(data)


def before_each_step(monkeypatch, action):
    close = Log.close

    def closing(log, *halves):
        action(log)
        close(log, *halves)

    monkeypatch.setattr(Log, "close", closing)


@pytest.mark.parametrize("step_seconds", [0, loading.EVERY_S])
async def test_progress_is_told_only_if_the_journal_takes_over_a_second(
    room, monkeypatch, step_seconds
):
    await interrupted_seat(room)
    clock = StillClock()
    before_each_step(monkeypatch, lambda _: setattr(clock, "seconds", clock.seconds + step_seconds))
    seat = await room.resume("P1", clock=clock)
    await seat.next(Turn)
    told = seat.all(Loading)
    assert bool(told) == bool(step_seconds)
    assert seat.seen[: len(told) + 1] == [*told, *seat.all(Started)]
    assert all(a.done < b.done < b.total for a, b in itertools.pairwise(told))


async def test_progress_is_told_of_another_players_record(room, monkeypatch):
    await seat_whose_match_was_finished(room)
    monkeypatch.setattr(loading, "EVERY_S", 0)
    seat = await room.resume("P1")
    await seat.next(Started)
    await seat.next(Loading)
    await seat.next(Ended)


@pytest.mark.parametrize("of_a_record", [False, True], ids=["journal", "record"])
async def test_closing_stops_the_check_after_one_step_and_keeps_the_seat(
    room, monkeypatch, of_a_record
):
    """The first step lasts until the session is being closed, so no timing comes into it."""
    await (seat_whose_match_was_finished if of_a_record else interrupted_seat)(room)
    steps, cancelled, cancel = [], threading.Event(), loading.LoadingReport.cancel

    def hold(log):
        if (log.script._identity is None) == of_a_record:
            steps.append(log.height)
            assert cancelled.wait(60)

    with monkeypatch.context() as patch:
        before_each_step(patch, hold)
        patch.setattr(loading.LoadingReport, "cancel", lambda it: (cancel(it), cancelled.set()))
        seat = await room.resume("P1")
        await until(lambda: steps)
        await seat.close()
    assert steps == [0]
    await (await room.resume("P1")).next(Ended if of_a_record else Turn)
