"""The mesh on its own, with a stand-in for the peer; and hostile links to a real game."""

import asyncio
import socket

import pytest

import p2p
from p2p import limits
from p2p.addresses import Address
from p2p.environment import Clock
from p2p.game.mesh import Mesh
from p2p.game.peer_thread import PeerThread
from p2p.transport.link import LinkLost
from p2p.transport.listener import Listener
from p2p.transport.messages import Place, Places
from protocol import Charter, Identity, Player
from tests.support.loopback import SHORT, Cable, broadcasts, fail, play_out, until

IDENTITIES = sorted((Identity(bytes([n]) * 32) for n in range(3)), key=lambda each: each.key)
LOW, MIDDLE, HIGH = KEYS = [identity.key for identity in IDENTITIES]
CHARTER = Charter.sign(
    IDENTITIES[0],
    name="Attic",
    rules=SHORT,
    players=[Player(f"P{number}", key) for number, key in enumerate(KEYS)],
    turn_time=0,
    grace=0,
)


class Node:
    """A mesh, and what it tells the peer."""

    def __init__(self):
        self.links = set()
        self.losses = 0
        self.frames = []

    async def listen(self, room, key):
        self.endpoint = room.endpoint(identity=IDENTITIES[KEYS.index(key)])
        await self.endpoint.listen(Listener(self.endpoint.network, [0]), room.folder)
        self.address = Address("127.0.0.1", self.endpoint.port)
        self._room = room
        return self

    def start(self, addresses):
        self.mesh = Mesh(self.endpoint, CHARTER, addresses, self)
        self._room.cleanup.callback(self.mesh.close)

    def linked(self, key):
        self.links.add(key)

    def unlinked(self, key):
        self.links.remove(key)
        self.losses += 1

    async def receive(self, key, frame, if_malformed):
        self.frames.append(frame)

    async def reaches(self, key, other, frame):
        while frame not in other.frames:
            self.mesh.send([(key, frame)])
            await asyncio.sleep(0.01)


@pytest.fixture
def no_discovery(room):
    """Another program keeps the port, so no query is heard."""
    with socket.socket(type=socket.SOCK_DGRAM) as selfish:
        selfish.bind(("127.0.0.1", room.discovery_port))
        yield


async def test_when_both_dial_at_once_a_link_survives(room):
    low, high = [await Node().listen(room, key) for key in (LOW, HIGH)]
    low.start({HIGH: high.address})
    high.start({LOW: low.address})
    await low.reaches(HIGH, high, b"up")
    await high.reaches(LOW, low, b"down")
    assert low.losses == high.losses == 0


async def test_members_learn_each_others_addresses_from_one_that_knows_both(room, no_discovery):
    low, middle, high = [await Node().listen(room, key) for key in KEYS]
    low.start({})
    middle.start({LOW: low.address})
    high.start({LOW: low.address})
    await middle.reaches(HIGH, high, b"direct")
    assert high.mesh.book.proven[MIDDLE] == middle.address


@broadcasts
async def test_a_member_is_found_by_key_when_a_stranger_has_its_old_address(room):
    _, old_address, arrivals = await room.listener()
    low, high = [await Node().listen(room, key) for key in (LOW, HIGH)]
    low.start({HIGH: old_address})
    high.start({})
    await low.reaches(HIGH, high, b"found")
    assert arrivals.empty()


async def test_a_doubtful_link_is_replaced_before_it_is_given_up(room, no_discovery):
    room.set_timings(silence=600)
    low, high = [await Node().listen(room, key) for key in (LOW, HIGH)]
    cable = Cable(room, high.address)
    low.start({HIGH: await cable.open()})
    high.start({})
    await low.reaches(HIGH, high, b"before")
    cable.swallowing = True
    await low.reaches(HIGH, high, b"after")
    assert low.losses == high.losses == 0


@pytest.mark.parametrize(("own", "other"), [(LOW, 2), (HIGH, 0)], ids=["lower key", "higher key"])
async def test_one_key_cannot_pile_up_links(room, own, other):
    node = await Node().listen(room, own)
    node.start({})
    links = [await room.call(node.address, "play", identity=IDENTITIES[other]) for _ in range(6)]
    await asyncio.wait([link.gone for link in links[: -limits.MAX_LINKS_PER_KEY]])
    assert not links[-1].gone.done()


async def test_only_a_key_in_the_charter_may_play_and_only_a_member_gives_addresses(room):
    node = await Node().listen(room, LOW)
    node.start({})
    with pytest.raises(p2p.NetworkError, match="Another table"):
        await room.call(node.address, "play")
    spectator = await room.call(node.address, "watch")
    spectator.send(Places((Place(HIGH, *node.address),)))
    spectator.send_game([b"done"])
    await until(lambda: node.frames)
    assert node.mesh.book.of(HIGH) == []


async def test_a_spectator_who_sends_garbage_is_dropped_and_the_game_goes_on(room):
    seats = await room.table(2)
    link = await room.call(seats[0].address, "watch")
    link.send_game([b"\xc1 garbage"] * 5000)
    with pytest.raises(LinkLost):
        while True:
            await link.receive()
    await play_out(*seats)


async def test_a_sender_waits_once_it_has_its_share_of_the_queue(room):
    peer_thread = PeerThread(None, None, Clock())  # It runs no batch, as if the peer were busy.
    queued = 0

    async def send():
        nonlocal queued
        while True:
            queued += 1
            await peer_thread.receive(LOW, b"frame", fail)

    sending = asyncio.create_task(send())
    await until(lambda: queued)
    await peer_thread.receive(HIGH, b"frame", fail)
    sending.cancel()
    assert queued == limits.MAX_WAITING_FRAMES
