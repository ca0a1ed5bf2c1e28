"""Firewalls, access points that drop broadcasts, cables with only IPv6, and VPNs."""

from tests.support.json_process import play_out
from tests.support.namespaces import SHORT, sit_down

DOCUMENTED = ("udp dport 21712", "tcp dport 21713-21721")
MDNS = ("ip daddr 224.0.0.251 udp dport 5353", "ip6 daddr ff02::fb udp dport 5353")


def listed(machine, *options):
    listing = machine.talong("tables", "--wait", 2, *options)
    listing.finish()
    return listing.all("table")


def cabled(lan, *ips, ipv6):
    machines = [lan.machine(plugged_in=False) for _ in ips]
    for number, (machine, ip) in enumerate(zip(machines, ips, strict=True), 1):
        machine.plug_in("eth0", ip, "main", ipv6=f"{ipv6}{number}")
    return machines


def test_a_match_in_play_is_found_by_broadcast_alone_through_the_documented_firewall(lan):
    *machines, onlooker = lan.machines(3)
    for machine in (*machines, onlooker):
        machine.deny_incoming(*DOCUMENTED)
    players = sit_down(machines, *SHORT)
    spectator = onlooker.talong("watch")
    spectator.wait_for("deal")
    assert play_out(players)["digest"] == spectator.wait_for("end")["digest"]


def test_a_guest_whose_firewall_lets_in_nothing_but_mdns_finishes_a_game(lan):
    host, guest = lan.machines(2)
    guest.deny_incoming(*MDNS)
    play_out(sit_down([host, guest], *SHORT))
    assert guest.counted("input") > 0


def test_a_guest_who_hears_only_mdns_finds_a_host_who_does_not_hear_it(lan):
    host, guest = lan.machines(2)
    host.deny_incoming(*DOCUMENTED)
    guest.deny_incoming(*MDNS)
    host.talong("host", "--table", "Kitchen").wait_for("lobby")
    listed(guest, "--wait", 4)  # outlasts what a new table announces unasked
    assert [table["table"] for table in listed(guest)] == ["Kitchen"]


def test_a_game_is_found_watched_and_finished_on_a_network_that_drops_broadcasts(lan):
    lan.drop_broadcasts()
    host, guest, onlooker = lan.machines(3)
    onlooker.filter("input", f"ip saddr {{ {host.ip}, {guest.ip} }} udp dport 21712 counter")
    players = sit_down([host, guest], *SHORT)
    onlooker.talong("watch").wait_for("deal")
    play_out(players)
    assert onlooker.counted("input") == 0


def test_two_machines_with_only_link_local_ipv6_finish_a_game_and_resume_it(lan):
    machines = cabled(lan, None, None, ipv6="fe80::")
    host, guest = sit_down(machines, *SHORT)
    assert host.all("lobby")[0]["address"] == "[fe80::1]:21713"
    guest.kill()
    play_out([host, machines[1].talong("resume")])


def test_a_link_local_address_is_joined_as_the_lobby_shows_it_from_a_machine_with_two_cables(lan):
    host, guest = lan.machine(plugged_in=False), lan.machine(plugged_in=False)
    host.plug_in("eth0", None, "main", ipv6="fe80::1")
    guest.plug_in("eth0", None, "other", ipv6="fe80::2")
    guest.plug_in("eth1", None, "main", ipv6="fe80::3")
    guest.filter("output", 'oifname "eth0" meta l4proto tcp reject with tcp reset')
    address = host.talong("host").wait_for("lobby")["address"]
    guest.talong("join", address).wait_for("lobby")


def test_a_table_heard_in_every_way_is_listed_once_at_its_ipv4_address(lan):
    host, guest = cabled(lan, "10.7.0.1", "10.7.0.2", ipv6="fe80::")
    guest.filter("input", "ip6 saddr fe80::1 udp dport 5353 counter")
    host.talong("host").wait_for("lobby")
    assert [table["address"] for table in listed(guest)] == ["10.7.0.1:21713"]
    assert guest.counted("input") > 0


def test_mdns_keeps_to_the_chosen_interface(lan):
    lan.drop_broadcasts()
    host, near, far = lan.machine(), lan.machine(), lan.machine(plugged_in=False)
    host.plug_in("eth1", "10.7.1.1", "other", ipv6="fe80::1")
    far.plug_in("eth0", "10.7.1.3", "other", ipv6="fe80::3")
    far.talong("host", "--table", "Far").wait_for("lobby")
    host.talong("host", "--table", "Near", "--interface", "eth0").wait_for("lobby")
    # With a second program listening on eth1, the system hands its packets to the first as well.
    host.talong("watch", "Nothing", "--interface", "eth1", "--wait", 90)
    here, near_by, far_off = (
        machine.talong("tables", "--wait", 3, *options)
        for machine, options in ((host, ("--interface", "eth0")), (near, ()), (far, ()))
    )
    for listing, name in ((here, "Near"), (near_by, "Near"), (far_off, "Far")):
        listing.finish()
        assert [table["table"] for table in listing.all("table")] == [name]


def test_behind_a_full_tunnel_vpn_the_address_of_the_lan_is_handed_out(lan):
    host, guest = lan.machine(plugged_in=False), lan.machine()
    host.plug_in("tun0", "10.8.0.2", "other")
    host.plug_in("eth0", host.ip, "main")
    host.shell("ip route add default via 10.8.0.1")
    table = host.talong("host", *SHORT, "--seats", 2)
    address = table.wait_for("lobby")["address"]
    assert address == "10.7.0.1:21713"
    report = host.talong("doctor").wait_for("doctor")
    assert report["join"] == f"talong join {address}"
    assert "tun0 looks like a VPN" in str(report["findings"])
    play_out([table, guest.talong("join", address)])
