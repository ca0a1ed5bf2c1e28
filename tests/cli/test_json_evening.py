"""An evening's inputs and events under `--json`, between real processes on the loopback."""

import pytest

from tests.support.json_process import Process, in_turn, play_out
from tests.support.run_cli import LOOPBACK, next_seed, talong, unique_name

SHORT = ("--set", "hand_size=2", "--turn-time", 0)


@pytest.fixture
def run(tmp_path):
    started = []

    def run(name, *arguments):
        line = (*arguments, "--name", name, *LOOPBACK)
        started.append(Process(*line, home=tmp_path / name, seed=next_seed()))
        return started[-1]

    yield run
    for process in started:
        process.kill()


@pytest.fixture
def table(run):
    def table(names, *terms, flags=()):
        opening = ("host", "--table", unique_name(), "--seats", len(names), *SHORT, *terms)
        host = run(names[0], *opening, *flags)
        table.address = host.wait_for("lobby")["address"]
        players = [host, *(run(name, "join", table.address, *flags) for name in names[1:])]
        for player in players:
            player.wait_for("deal")
        return players

    return table


def test_a_pause_a_latecomer_and_a_seat_that_plays_itself(table, run):
    host, guest = players = table("AB", "--rounds", 2)
    assert guest.all("lobby")[0]["ready"] == [True, True]
    guest.send(pause=True)
    host.wait_for("paused", on=True, seat=guest.seat)
    host.send(pause=False)
    guest.wait_for("paused", on=False, seat=host.seat)

    refused = talong("join", table.address, "--json", *LOOPBACK)
    assert (refused.status, refused.events[-1]["code"]) == (3, "turned_down_started")
    assert "--late" in refused.events[-1]["message"]
    late = run("C", "join", table.address, "--late")
    host.wait_for("seat_request", name="C")
    late.send(chat="room for me?")
    guest.wait_for("chat", name="C")
    guest.send(admit="C")
    assert guest.wait_for("error")["code"] == "not_host"
    host.send(admit="C")
    guest.wait_for("spectators", admitted=["C"])

    guest.send(sit_out=True)
    for player in players:
        player.wait_for("sitting_out", on=True, seat=guest.seat)
    end = play_out([host, late])
    assert guest.wait_for("end")["digest"] == end["digest"]
    first, again = host.all("start")
    totals = dict(zip(again["players"], again["totals"], strict=True))
    before = dict(zip(first["players"], host.all("round")[0]["totals"], strict=True))
    assert totals == before | {"C": min(before.values())}
    assert [scored["round"] for scored in host.all("round")] == [1, 2]
    assert len(host.all("end")) == 1
    assert talong("verify", end["record"]).status == 0


def test_an_adjourned_match_is_finished_another_day(table, run):
    players = table("AB", "--rounds", 1)
    in_turn(players)
    for player in players:
        player.send(adjourn=True)
    for player in players:
        assert player.wait_for("adjourned")["totals"] == [0, 0]
        assert player.finish() == ""
        assert talong("verify", player.all("adjourned")[0]["record"]).status == 0
    assert not play_out([run(name, "resume") for name in "AB"])["forfeit"]


def test_two_of_three_vote_a_seat_out(table):
    *voters, staller = table("ABC", "--rounds", 1)
    voters[0].send(remove=staller.seat)
    staller.wait_for("votes", seat=staller.seat, voters=["A"], needed=2)
    voters[1].send(remove=staller.seat)
    voters[0].wait_for("left", seat=staller.seat, why="removed")
    staller.finish(3)
    assert play_out(voters)["totals"][staller.seat] is None


def test_scripts_that_stay_play_a_second_match_under_other_rules(table):
    host, guest = players = table("AB", "--rounds", 1, flags=["--stay", "--auto"])
    over = max(player.wait_for("end")["at"] for player in players)
    host.wait_for("lobby", after=host.all("end")[0]["at"])
    host.send(terms={"game": "crazy-eights", "rules": {"hand_size": 2, "rounds": 1}})
    assert "rules" in guest.wait_for("lobby", game="crazy-eights")["changed"]
    for player in players:
        player.send(ready=True)
    assert guest.wait_for("start", after=over)["game"] == "crazy-eights"


def test_hands_that_pass_are_told_after_their_move(run):
    ranks = '["3","4","5","6","9","10","Q","K"]'
    player = run("A", "play", "--bots", 2, "--rounds", 1, "--set", f"pass_hands={ranks}", "--auto")
    passed = player.wait_for("passed")
    assert player.events[player.events.index(passed) - 1]["event"] == "move"
    assert len(passed["hand"]) == passed["counts"][player.seat]
    player.finish()
