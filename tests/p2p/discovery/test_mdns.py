"""Beacons as DNS-SD records. Nothing is sent here: tests/lan has mDNS on the wire."""

from ipaddress import ip_network
from itertools import compress

import pytest
import zeroconf
from msgspec.structs import replace

from p2p import limits
from p2p.addresses import Address
from p2p.discovery.mdns import SERVICE, from_service, rounds_to_ask, to_service
from p2p.discovery.scan import Sightings
from p2p.transport.adapters import Interface
from p2p.transport.interfaces import Network
from p2p.transport.messages import Beacon
from protocol import MAX_NAME, MAX_TABLE_NAME, encode
from tests.support.loopback import LOOPBACK

BEACON = Beacon(1, b"h" * 32, b"h" * 32, 21713, "Kitchen", "pesten", ("P1",), 4, False, False)
OWN = (
    Interface("eth0", "10.0.0.2", ip_network("10.0.0.0/24"), up=True),
    Interface("eth0", "fe80::2%7", ip_network("fe80::/64"), up=True, index=7),
)


def heard(text, *ips):
    service = zeroconf.ServiceInfo(
        SERVICE, f"a.{SERVICE}", properties=text, parsed_addresses=[*ips]
    )
    return from_service(service, OWN)


def test_the_longest_beacon_comes_through_whole():
    title, name = "\U0001f0a1" * MAX_TABLE_NAME, "\U0001f0a1" * MAX_NAME
    longest = replace(BEACON, name=title, game=title, players=(name,) * 8)
    text = to_service(longest, []).text
    assert heard(text, "10.0.0.1") == [(longest, ("10.0.0.1", 21713))]


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"\xff",
        b"\x02b0",
        {"b0": b"\xc1"},
        {"b0": encode(BEACON)[:-1]},
        {"b0": encode(BEACON) + b"!"},
    ],
)
def test_a_record_that_holds_no_beacon_is_ignored(text):
    assert heard(text, "10.0.0.1") == []


@pytest.mark.parametrize("ip", ["10.0.1.1", "127.0.0.1", "224.0.0.1", "2001:db8::1", "fe80::1"])
def test_an_address_that_is_not_known_to_be_on_our_link_is_ignored(ip):
    assert heard(to_service(BEACON, []).text, ip) == []


def test_a_table_has_only_a_few_addresses():
    many = [f"10.0.0.{number}" for number in range(3, 200)]
    assert len(heard(to_service(BEACON, []).text, *many)) == limits.MAX_MDNS_ADDRESSES


def test_a_flood_of_records_does_not_push_out_a_table_that_broadcasts():
    sightings = Sightings()
    for port in (1, 2):
        sightings.add(BEACON, Address("10.0.0.1", port), now=0)
    for number in range(4 * limits.MAX_SIGHTINGS):
        stray = replace(BEACON, table=number.to_bytes(32), name="Stray")
        sightings.add(stray, Address(f"fe80::{number:x}%7", 1), now=0, by_mdns=True)
    tables = sightings.tables(now=0)
    assert tables[0].table == "Kitchen"
    assert len(tables) <= 1 + limits.MAX_SIGHTINGS


def test_a_seeker_who_hears_nothing_asks_ever_more_seldom():
    assert list(compress(range(60), rounds_to_ask())) == [0, 1, 2, 3, 4, 6, 10, 18, 34, 50]


def test_a_game_on_loopback_has_no_link_for_mdns():
    assert Network(LOOPBACK).links() == []
