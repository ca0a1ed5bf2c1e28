"""What `talong doctor` says on networks that are built to have one fault each."""


def told(doctor):
    report = doctor.wait_for("doctor")
    return "\n".join([*report["findings"], *report["advice"], report["join"]])


def test_a_firewalled_host_is_not_said_to_be_reachable_at_either_end(lan):
    host, guest = lan.machines(2)
    host.deny_incoming()
    host.talong("host", "--table", "Kitchen").wait_for("lobby")
    at_host, at_guest = map(told, [host.talong("doctor"), guest.talong("doctor")])

    assert "Kitchen is open on this machine" in at_host
    assert "answers and can be reached" not in at_host
    assert "ufw allow 21712/udp" in at_host
    assert at_host.endswith("talong join 10.7.0.1:21713")

    assert "Kitchen is heard but cannot be connected to" in at_guest
    assert "ufw allow 21713/tcp" in at_guest
    assert "21712" not in at_guest
    assert at_guest.endswith("talong join 10.7.0.1:21713")


def test_a_cable_with_no_router_is_a_network_that_needs_no_remedy(lan):
    host, ipv4, ipv6 = (lan.machine(plugged_in=False) for _ in range(3))
    host.plug_in("eth0", "169.254.7.1", "main", ipv6="fe80::1")
    ipv4.plug_in("eth0", "169.254.7.2", "main")
    ipv6.plug_in("eth0", None, "main", ipv6="fe80::3")
    host.talong("host", "--table", "Kitchen").wait_for("lobby")
    by_ipv4, by_ipv6 = (
        doctor.wait_for("doctor") for doctor in [ipv4.talong("doctor"), ipv6.talong("doctor")]
    )
    for report in (by_ipv4, by_ipv6):
        assert report["findings"][1:] == ["Kitchen answers and can be reached."]
        assert report["advice"] == ["To join Kitchen by its address:"]
    assert by_ipv4["join"] == "talong join 169.254.7.1:21713"
    assert by_ipv6["join"].startswith('talong join "[fe80::1%')


def test_with_no_table_the_advice_follows_from_what_was_tested(lan):
    alone, walled = lan.machine(plugged_in=False), lan.machine()
    walled.deny_incoming("udp dport 21712", "tcp dport 21713-21721")
    doctors = [alone.talong("doctor"), walled.talong("doctor")]
    doctors.append(walled.talong("doctor", "--interface", "lo"))
    unplugged, ports_open, kept_in = map(told, doctors)
    assert "No network is in use" in unplugged
    assert "the others type" not in unplugged
    assert "No table answered" in ports_open
    assert "firewall" not in ports_open
    assert ports_open.endswith("talong join 10.7.0.2")
    assert "leave --interface out" in kept_in
    assert "No network is in use" not in kept_in


def test_no_firewall_is_blamed_for_a_table_on_another_subnet(lan):
    host, guest = lan.machines(2)
    guest.readdress("10.7.9.2")
    guest.shell("echo 0 | tee /proc/sys/net/ipv4/conf/*/rp_filter")
    host.talong("host", "--table", "Kitchen").wait_for("lobby")
    report = told(guest.talong("doctor"))
    assert "its address is on another subnet" in report
    assert "firewall" not in report
