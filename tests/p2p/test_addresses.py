from ipaddress import IPv4Network

import pytest

import p2p
from p2p.addresses import Address, resolve
from p2p.game.reconnect import AddressBook
from p2p.limits import MAX_RUMOURS
from p2p.transport.adapters import Interface
from p2p.transport.interfaces import Network


@pytest.mark.parametrize(
    "text",
    [
        *("10.0.0.2", "10.0.0.2:9", "999.1.1.1", "1.2.3", "http://10.0.0.2"),
        *("localhost", "pi.local", "pi.local.", "pi.home.arpa", "pi.fritz.box", "pi:9"),
        *("::1", "fe80::1%eth0", "[fe80::1%2]:9", "2001:db8:1:2:3:4:5:6"),
    ],
)
def test_what_is_meant_as_an_address(text):
    assert p2p.is_address(text)


@pytest.mark.parametrize(
    "text", ["Kitchen", "42", "3.14", "19:30", "19:30:00", "at 19:30", "St. Olof", ""]
)
def test_what_is_meant_as_a_name(text):
    assert not p2p.is_address(text)


async def test_an_address_has_the_table_port_unless_it_gives_another(room):
    assert await resolve(" 10.0.0.2 ") == ("10.0.0.2", 21713)
    assert await resolve("localhost:9") == ("127.0.0.1", 9)
    assert await resolve("fe80::1") == ("fe80::1", 21713)


@pytest.mark.parametrize("text", ["10.0.0.2:9", "[::1]:9", "[2001:db8::1]:9", "[fe80::1%1]:9"])
async def test_an_address_is_read_as_it_is_shown(room, text):
    assert str(await resolve(text)) == text


async def test_a_zone_from_another_machine_is_explained(room):
    with pytest.raises(p2p.BadAddress, match="Leave %nothing0 out"):
        await resolve("fe80::1%nothing0")


@pytest.mark.parametrize(
    "text",
    [
        *("999.1.1.1", "1.2.3", "1.2.3.4:0", "1.2.3.4:70000", "1.2.3.4:x", "224.0.0.1", "a b"),
        *(":::1", "::", "ff02::1", "[::1", "[::1]:0", "http://10.0.0.2", "a." * 200),
    ],
)
async def test_a_malformed_address_is_explained(room, text):
    with pytest.raises(p2p.BadAddress, match="not an address"):
        await resolve(text)


def test_an_unknown_interface_is_answered_with_the_known_ones():
    with pytest.raises(p2p.BadAddress, match=r"no interface nothing0\. It has: .*[lL]o"):
        Network(["nothing0"])


@pytest.mark.parametrize(
    ("ip", "mask", "targets"),
    [
        ("192.168.5.9", 22, ["192.168.7.255", "255.255.255.255"]),
        ("100.64.0.1", 32, ["255.255.255.255"]),
        ("127.0.0.1", 8, ["127.255.255.255"]),
    ],
)
def test_broadcast_addresses_follow_from_the_netmask(ip, mask, targets):
    assert Interface("any", ip, IPv4Network((ip, mask), strict=False), up=True).targets == targets


def test_rumours_are_few_and_never_push_out_a_proven_address():
    proven = Address("10.0.0.2", 1)
    book = AddressBook({b"key": proven})
    assert all(book.rumour(b"key", Address("10.0.0.3", port)) for port in range(1, 100))
    assert not book.rumour(b"key", Address("example.invalid", 1))
    assert book.of(b"key")[0] == proven
    assert len(book.of(b"key")) == 1 + MAX_RUMOURS
