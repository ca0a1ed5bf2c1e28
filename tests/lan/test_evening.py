"""Real processes stop for the night, and crash while a latecomer is being seated."""

import pytest

from tests.support.json_process import in_turn, play_out
from tests.support.namespaces import SHORT, sit_down


def test_an_adjourned_match_is_finished_at_new_addresses(lan):
    machines = lan.machines(2)
    players = sit_down(machines, *SHORT, "--grace", 1)
    in_turn(players).move()
    for player in players:
        player.send(adjourn=True)
    for number, (machine, player) in enumerate(zip(machines, players, strict=True)):
        assert player.wait_for("adjourned")["record"]
        player.finish()
        machine.readdress(f"10.7.0.{100 + number}")
    first = machines[0].talong("resume")
    first.wait_for("outnumbered")
    end = play_out([first, machines[1].talong("resume")])
    assert None not in end["totals"]


@pytest.mark.parametrize("victim", [0, 1, 2], ids=["the host", "a guest", "the latecomer"])
def test_a_crash_while_the_players_change_loses_no_seat(lan, victim):
    machines = lan.machines(3)
    players = sit_down(machines[:2], *SHORT, "--rounds", 2)
    players.append(machines[2].talong("join", "--late", "--name", "Late"))
    players[0].wait_for("seat_request", name="Late")
    players[0].send(admit="Late")
    for player in players:
        player.wait_for("spectators", admitted=["Late"])
    for player in players:
        player.play_on(until="round")
    players[victim].wait_for("round")
    players[victim].kill()
    players[victim] = machines[victim].talong("resume")
    end = play_out(players)
    assert len(end["totals"]) == 3
    assert None not in end["totals"]
    machines[0].talong("verify", end["record"]).wait_for("verify", ok=True, finished=True)
    assert not any(list(machine.home.glob("seats/*")) for machine in machines)
