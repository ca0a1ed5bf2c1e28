"""The release and this version at one table, each way round.

These need the release installed, so pytest collects them only by name. `.ci/play-with-release`
installs it and runs `TALONG_RELEASE=its/bin/talong pytest tests/compatibility/mixed_tables.py`.
"""

import functools
import os

import pytest

from tests.support.json_process import in_turn, play_out
from tests.support.namespaces import SHORT, Lan

RELEASE = os.environ["TALONG_RELEASE"]


class Computer:
    """A machine on the LAN with one version of Talong."""

    def __init__(self, lan, version):
        self._machine = lan.machine()
        self._program = [RELEASE] if version == "release" else None

    def talong(self, *arguments, **env):
        if self._program:
            env["PYTHONPATH"] = ""  # Or the release would import this version's source.
        return self._machine.talong(*arguments, program=self._program, env=env)


@pytest.fixture(params=[("release", "current"), ("current", "release")], ids="-hosts-".join)
def versions(request, tmp_path):
    """Two makers of computers: with the host's version, and with the other."""
    with Lan(tmp_path) as lan:
        yield [functools.partial(Computer, lan, version) for version in request.param]


def finish_and_verify(versions, of_same, of_other, left=()):
    """Plays to the end. Each version must find the table's digest in the other's records."""
    end = play_out([*of_same, *of_other])
    assert not end["forfeit"]
    assert [seat for seat, total in enumerate(end["totals"]) if total is None] == list(left)
    for computer, players in zip(versions, (of_other, of_same), strict=True):
        for player in players:
            verifier = computer().talong("verify", player.wait_for("end")["record"])
            assert verifier.wait_for("verify", ok=True, finished=True)["digest"] == end["digest"]
            verifier.finish()


@pytest.mark.parametrize("found_by", ["broadcast", "address"])
@pytest.mark.parametrize("game", ["pesten", "vandatta"])
def test_a_match_is_played_to_the_end(versions, game, found_by):
    same, other = versions
    host = same().talong("host", game, "--seats", 3, "--bots", 1, "--rounds", 2, "--auto")
    address = [host.wait_for("lobby")["address"]] if found_by == "address" else []
    guest = other().talong("join", *address, "--auto")
    finish_and_verify(versions, [host], [guest])
    assert host.wait_for("start", game=game)["words"] == guest.wait_for("start")["words"]


def test_a_locked_table_lets_in_only_the_right_password(versions):
    same, other = versions
    right, wrong = {"TALONG_PASSWORD": "smörgås"}, {"TALONG_PASSWORD": "smorgas"}
    host = same().talong("host", *SHORT, "--seats", 2, "--password", **right)
    computer = other()
    assert "password" in computer.talong("join", "--password", **wrong).finish(3)
    finish_and_verify(versions, [host], [computer.talong("join", "--password", **right)])


def test_a_spectator_of_the_other_version_follows_from_mid_round(versions):
    same, other = versions
    host, guest = same().talong("host", *SHORT, "--seats", 2), other().talong("join")
    in_turn([host, guest]).move()
    spectator = other().talong("watch")
    spectator.wait_for("move")
    finish_and_verify(versions, [host], [guest, spectator])


def test_a_table_of_one_version_can_be_watched_unless_it_plays_a_newer_protocol(versions):
    same, other = versions
    host, guest = same().talong("host", *SHORT, "--seats", 2), same().talong("join")
    in_turn([host, guest]).move()
    spectator = other().talong("watch")
    if host.wait_for("start").get("version", 1) > 1:
        assert "Upgrade yours" in spectator.finish(3)
    else:
        spectator.wait_for("move")
        finish_and_verify(versions, [host, guest], [spectator])


def test_chat_goes_both_ways(versions):
    same, other = versions
    players = [same().talong("host", *SHORT, "--seats", 2), other().talong("join")]
    in_turn(players)
    for speaker, listener, text in [(*players, "hallå"), (*reversed(players), "één")]:
        speaker.send(chat=text)
        listener.wait_for("chat", text=text)


def test_a_killed_guest_resumes_with_the_same_hand(versions):
    same, other = versions
    computer = other()
    host, guest = same().talong("host", *SHORT, "--seats", 2), computer.talong("join")
    in_turn([host, guest]).move()
    guest.wait_for("move")
    guest.kill()
    host.wait_for("away", seat=guest.seat)
    resumed = computer.talong("resume")
    host.wait_for("back", seat=guest.seat)
    assert resumed.wait_for("deal")["hand"] == guest.wait_for("deal")["hand"]
    finish_and_verify(versions, [host], [resumed])


def test_guests_of_both_versions_go_on_without_the_host(versions):
    same, other = versions
    host = same().talong("host", *SHORT, "--seats", 3, "--grace", 1)
    guests = [same().talong("join"), other().talong("join")]
    in_turn([host, *guests])
    for guest in guests:
        guest.wait_for("deal")
    host.kill()
    finish_and_verify(versions, guests[:1], guests[1:], left=[host.seat])
