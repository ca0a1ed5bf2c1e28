"""`verify` and `resume` show how far they have come, and Ctrl-C does not wait for them."""

import signal
import sys
import threading

import pytest

from p2p.game import loading
from protocol.log.chain import Log
from tests.support.run_cli import Process, talong
from tests.vectors.index import vector


@pytest.fixture
def kept_seat():
    with Process("play", "--bots", 1) as player:
        player.until("turn")


@pytest.mark.parametrize("at_terminal", [True, False])
def test_verify_counts_to_a_hundred_on_a_terminal_only(tmp_path, monkeypatch, at_terminal):
    (path := tmp_path / "match.talong").write_bytes(vector("finished"))
    monkeypatch.setattr("cli.stdio.output.is_terminal", lambda _: at_terminal)
    answer = talong("verify", path)
    assert answer.status == 0
    assert ("\rChecking the record: 100%" in answer.err) if at_terminal else not answer.err


@pytest.mark.usefixtures("kept_seat")
def test_resume_shows_its_progress(monkeypatch):
    monkeypatch.setattr(loading, "EVERY_S", 0)
    assert "Checking the saved match: 0%" in talong("resume", "--plain", "--auto").out


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot send itself Ctrl-C")
@pytest.mark.usefixtures("kept_seat")
def test_ctrl_c_stops_resume_after_the_step_at_hand(monkeypatch):
    """That step lasts until the signal has been acted on, so no timing comes into it."""
    steps, cancelled = [], threading.Event()
    close, cancel = Log.close, loading.LoadingReport.cancel

    def interrupted(log, *halves):
        steps.append(log.height)
        if len(steps) == 1:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        assert cancelled.wait(60)
        close(log, *halves)

    with monkeypatch.context() as patch:
        patch.setattr(Log, "close", interrupted)
        patch.setattr(loading.LoadingReport, "cancel", lambda it: (cancel(it), cancelled.set()))
        answer = talong("resume", "--json", "--auto")
    assert (answer.status, steps) == (130, [0])
    assert "talong resume" in answer.err
    assert talong("resume", "--json", "--auto").named("end")
