"""The port stays a player's own, also on systems that would give it away."""

import asyncio
import contextlib
import errno
import os
import socket
import sys

import pytest

import p2p
from p2p.addresses import Address
from p2p.transport.interfaces import Network
from p2p.transport.listener import Listener, refuse_shared
from tests.support.loopback import LOOPBACK, until


async def test_the_port_answers_again_after_asyncio_has_given_up_on_it(room, monkeypatch):
    """What the proactor does when accepting fails is to close the socket that it was given."""
    loop, given = asyncio.get_running_loop(), []
    create_server = loop.create_server

    def noting(*arguments, sock, **options):
        given.append(sock)
        return create_server(*arguments, sock=sock, **options)

    monkeypatch.setattr(loop, "create_server", noting)
    endpoint, address, _ = await room.listener()
    given[0].close()
    await until(lambda: len(given) == 2)
    await room.call(address)
    await endpoint.close()
    assert given[0].fileno() == -1


def test_a_taken_port_is_refused_with_the_systems_own_reason():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(p2p.NetworkError) as error:
        Listener(Network(LOOPBACK), [taken.getsockname()[1]])
    assert "Unknown error" not in str(error.value)
    assert sys.platform == "win32" or os.strerror(errno.EADDRINUSE) in str(error.value)


def test_the_wildcard_does_not_share_a_port_with_one_address():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(OSError, match=str(errno.EADDRINUSE)):
            refuse_shared(["0.0.0.0"], port)
    refuse_shared(["127.0.0.1"], port)


async def test_a_link_is_made_over_ipv6(room):
    try:
        network = Network(["::1"], room.environment())
    except p2p.BadAddress:
        pytest.skip("this machine has no IPv6")
    host, guest = room.endpoint(), room.endpoint()
    guest.network = host.network = network
    await host.listen(Listener(network, [0]), room.folder)
    assert host.address == Address("::1", host.port)
    with contextlib.closing(await guest.connect(host.address)) as link:
        assert link.remote == host.address
