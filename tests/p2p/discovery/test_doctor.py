import dataclasses
import socket

import pytest

import p2p
from p2p.discovery.doctor import Diagnosis, InterfaceCheck, TableCheck, advise
from tests.support.loopback import LOOPBACK, broadcasts

WIFI = InterfaceCheck("wlan0", "192.168.1.20", "192.168.1.255", up=True, echo=True)
SEEN = p2p.Sighting(bytes(32), "Attic", "pesten", "192.168.1.7:21713", (), 4, False, False, 1)


def report(*interfaces, tables=(), platform="linux"):
    facts = Diagnosis(interfaces, 21712, True, 21713, True, tables)
    diagnosis = advise(facts, WIFI.address, platform)
    return "\n".join(map(str, [*diagnosis.findings, *diagnosis.advice, diagnosis.join]))


@broadcasts
async def test_the_doctor_hears_its_own_broadcast_and_reaches_a_table(room):
    host = await room.host()
    diagnosis = await p2p.diagnose(LOOPBACK, environment=room.environment())
    assert [(each.address, each.echo) for each in diagnosis.interfaces] == [("127.0.0.1", True)]
    assert (diagnosis.discovery_open, diagnosis.table_port_free) == (True, False)
    assert [table.reachable for table in diagnosis.tables] == [True]
    assert diagnosis.join == f"talong join {host.address}"


async def test_the_doctor_finds_a_program_that_keeps_the_discovery_port(room):
    with socket.socket(type=socket.SOCK_DGRAM) as selfish:
        selfish.bind(("127.0.0.1", room.discovery_port))
        diagnosis = await p2p.diagnose(LOOPBACK, environment=room.environment())
    assert any("Another program holds UDP" in str(finding) for finding in diagnosis.findings)


@pytest.mark.parametrize(
    ("platform", "remedy"),
    [("linux", "ufw allow 21712/udp"), ("darwin", "Local Network"), ("win32", "Private")],
)
def test_with_no_table_in_sight_the_remedy_fits_the_system(platform, remedy):
    text = report(WIFI, platform=platform)
    assert remedy in text
    assert "Guest and hotel Wi-Fi" in text
    assert text.endswith("talong join 192.168.1.20")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "utun3"}, "looks like a VPN"),
        ({"echo": False}, "did not come back"),
        ({"address": "169.254.3.4"}, "no address from a router"),
        ({"up": False}, "No network is in use"),
    ],
)
def test_a_likely_cause_on_this_machine_is_named(change, cause):
    assert cause in report(dataclasses.replace(WIFI, **change))
    assert cause not in report(WIFI)


def test_a_table_in_reach_needs_no_remedy_unless_its_version_differs():
    text = report(WIFI, tables=(TableCheck(SEEN, reachable=True),))
    assert "firewall" not in text
    assert text.endswith("talong join 192.168.1.7:21713")
    newer = TableCheck(dataclasses.replace(SEEN, version=99), reachable=True)
    assert "Upgrade yours" in report(WIFI, tables=(newer,))
