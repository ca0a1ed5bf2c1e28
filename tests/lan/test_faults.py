"""Real processes survive crashes, lost packets, partitions, new addresses and a full disk.

Each fault is made while the game stands still at somebody's turn, so none can come too late.
"""

import signal
import time

import pytest

from tests.support.json_process import in_turn, play_out
from tests.support.namespaces import SHORT, sit_down


def story(player):
    """What a player has been told of the match, less what `resume` does not tell again."""
    told = [e for e in player.events if e["event"] in ("start", "deal", "move", "drew")]
    return [{key: value for key, value in e.items() if key != "at"} for e in told]


def one_move(players):
    before = time.monotonic()
    in_turn(players).move()
    for player in players:
        player.wait_for("move", after=before)


def test_host_and_guest_each_resume_the_same_seat_and_hand_after_kill_9(lan):
    machines = lan.machines(3)
    players = sit_down(machines, *SHORT)
    for victim in (0, 1):
        one_move(players)
        in_turn(players)
        before, witness = players[victim], players[2]
        before.kill()
        witness.wait_for("away", seat=before.seat)
        players[victim] = after = machines[victim].talong("resume")
        witness.wait_for("back", seat=before.seat, after=after.began)
        one_move(players)
        assert story(after)[: len(story(before))] == story(before)
    play_out(players)
    assert not any(list(machine.home.glob("seats/*")) for machine in machines)


def test_all_resume_at_new_addresses_after_being_killed_in_mid_move(lan):
    machines = lan.machines(2)
    players = sit_down(machines, *SHORT)
    in_turn(players).move()
    for number, (machine, player) in enumerate(zip(machines, players, strict=True)):
        player.kill()
        machine.readdress(f"10.7.0.{100 + number}")
    play_out([machine.talong("resume") for machine in machines])


def test_the_rest_keep_their_hands_when_the_host_is_gone_and_it_is_told_on_return(lan):
    machines = lan.machines(3)
    long_enough = "--set", "hand_size=4", "--set", "others_draw={A = 1, K = 1}"
    host, *guests = players = sit_down(machines, *SHORT, *long_enough, "--grace", 1)
    one_move(players)
    in_turn(players)
    host.kill()
    for guest in guests:
        guest.wait_for("left", seat=host.seat)

    spectator = machines[0].talong("watch")
    spectator.wait_for("left", seat=host.seat)
    assert "gone on without you" in machines[0].talong("resume").finish(3)
    assert not list(machines[0].home.glob("seats/*"))

    end = play_out([*guests, spectator])
    assert end["totals"][host.seat] is None
    assert all(len(guest.all("deal")) == 1 for guest in guests)


def test_a_match_is_finished_though_a_tenth_of_all_packets_are_lost(lan):
    machines = lan.machines(3)
    for machine in machines:
        machine.filter("input", "numgen random mod 10 0 counter drop")
    play_out(sit_down(machines, *SHORT, "--rounds", 3, each=["--auto"]))
    assert sum(machine.counted("input") for machine in machines) > 0


def test_a_partition_that_heals_costs_nobody_a_seat(lan):
    machines = lan.machines(3)
    players = sit_down(machines, *SHORT)
    in_turn(players)
    machines[2].move_to("other")
    in_turn(players).move()
    players[0].wait_for("away", seat=players[2].seat)
    players[2].wait_for("away", seat=players[0].seat)
    machines[2].move_to("main")
    assert None not in play_out(players)["totals"]
    assert players[0].all("back", seat=players[2].seat)


def test_a_player_who_wakes_from_sleep_plays_on(lan):
    awake, asleep = players = sit_down(lan.machines(2), *SHORT)
    in_turn(players)
    asleep.popen.send_signal(signal.SIGSTOP)
    awake.wait_for("away", seat=asleep.seat)
    asleep.popen.send_signal(signal.SIGCONT)
    assert None not in play_out(players)["totals"]


def test_in_a_lasting_partition_the_larger_side_finishes_and_the_smaller_waits(lan):
    machines = lan.machines(3)
    *larger, alone = players = sit_down(machines, *SHORT, "--grace", 1)
    one_move(players)
    machines[2].move_to("other")
    alone.play_on()
    assert play_out(larger)["totals"][alone.seat] is None

    assert alone.wait_for("outnumbered")
    assert not alone.all("left")
    assert not alone.all("end")
    alone.send(leave=True)
    alone.finish()


@pytest.mark.parametrize("moved", [[0], [0, 1]], ids=["the host", "both"])
def test_play_goes_on_when_addresses_change(lan, moved):
    machines = lan.machines(2)
    players = sit_down(machines, *SHORT)
    in_turn(players)
    for number in moved:
        machines[number].readdress(f"10.7.0.{100 + number}")
    assert None not in play_out(players)["totals"]


def test_a_full_disk_stops_a_player_who_resumes_once_there_is_room(lan):
    machines = lan.machines(2)
    cramped = machines[1]
    cramped.home.mkdir()
    cramped.shell(f"mount -t tmpfs -o size=2m tmpfs {cramped.home}")
    players = sit_down(machines, *SHORT, "--rounds", 3)
    cramped.shell(f"cat /dev/zero > {cramped.home}/filling || true")
    for player in players:
        player.play_on()
    assert "The disk is full" in players[1].finish(3)

    cramped.shell(f"rm {cramped.home}/filling")
    assert None not in play_out([players[0], cramped.talong("resume")])["totals"]
