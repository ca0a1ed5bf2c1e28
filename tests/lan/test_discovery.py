"""Real processes find each other and finish a match, on networks of several shapes."""

import pytest

from tests.support.json_process import play_out
from tests.support.namespaces import SHORT, sit_down


@pytest.mark.parametrize("game", [("pesten", "--rounds", 1), ("vandatta",)], ids=lambda g: g[0])
def test_four_machines_find_the_table_by_broadcast_and_agree_on_the_result(lan, game):
    machines = lan.machines(4)
    assert "default" not in machines[0].shell("ip route")
    players = sit_down(machines, *game, each=["--auto"])
    end = play_out(players)
    assert sorted(player.seat for player in players) == [0, 1, 2, 3]
    assert players[1].all("lobby")[0]["address"] == f"{machines[0].ip}:21713"
    check = machines[0].talong("verify", end["record"])
    assert check.wait_for("verify", ok=True)["digest"] == end["digest"]


def test_two_players_share_a_machine_that_has_only_loopback(lan):
    machine = lan.machine(plugged_in=False)
    play_out(sit_down([machine, machine], *SHORT, each=["--auto"]))
    assert len(list(machine.home.glob("records/*"))) == 2
    assert not list(machine.home.glob("seats/*"))


def test_a_guest_who_can_only_dial_out_plays_and_two_such_are_relayed(lan):
    first, *walled = lan.machines(3)
    for machine in walled:
        machine.filter("input", "tcp flags == syn counter drop", "udp dport { 21712, 5353 } drop")
    play_out(sit_down([first, *walled], *SHORT))
    assert any(machine.counted("input") for machine in walled)


def test_a_host_is_found_on_each_interface_though_one_is_down_and_one_refuses_to_send(lan):
    host, near, far = lan.machine(plugged_in=False), lan.machine(), lan.machine(plugged_in=False)
    host.plug_in("down0", "10.8.0.1", "other")
    host.shell("ip link set down0 down")
    host.plug_in("shut0", "10.9.0.1", "other")
    host.filter("output", 'oifname "shut0" counter drop')
    host.plug_in("eth0", host.ip, "main")
    host.plug_in("eth1", "10.7.1.1", "other")
    far.plug_in("eth0", "10.7.1.3", "other")

    players = sit_down([host, near, far], *SHORT)
    assert players[1].all("lobby")[0]["address"] == "10.7.0.1:21713"
    assert players[2].all("lobby")[0]["address"] == "10.7.1.1:21713"
    play_out(players)
    assert host.counted("output") > 0


def test_nothing_is_sent_or_accepted_outside_the_chosen_interface(lan):
    host, outsider = lan.machines(2)
    # The kernel's own reset of a connection to a closed port is not ours.
    host.filter("output", 'oifname "eth0" tcp flags rst accept', 'oifname "eth0" counter')
    table = host.talong("host", *SHORT, "--seats", 2, "--interface", "lo")
    table.wait_for("lobby", address="127.0.0.1:21713")

    listing, joiner = outsider.talong("tables"), outsider.talong("join", host.ip, "--wait", 0)
    assert "No table is open" in joiner.finish(3)
    listing.popen.wait()
    assert not listing.all("table")

    play_out([table, host.talong("join", "--interface", "127.0.0.1")])
    assert host.counted("output") == 0
