"""A seat that resumes plays on from its last snapshot, and reads the rounds before it meanwhile."""

from unittest import mock

import msgspec
import pytest
from msgspec.structs import replace

from protocol import (
    BadJournal,
    Left,
    Peer,
    Reading,
    Scored,
    Started,
    Turn,
    encode,
    is_snapshot,
    verify,
)
from protocol.consensus.snapshot import PeerNotes
from protocol.log.chain import Log
from protocol.wire.journal_items import Snapshot
from protocol.wire.messages import Have
from tests.protocol.test_checkpoints import RULES, in_round
from tests.support.simulator import World

pytestmark = pytest.mark.usefixtures("quick_checks")


@pytest.fixture(scope="module")
def in_second_round():
    return in_round(2, World(seed=5, rules=RULES).start()).machines[0]


def with_match(notes, match):
    return encode(
        Snapshot(msgspec.msgpack.encode(replace(notes, log=replace(notes.log, match=match))))
    )


def resumed(machine, journal=None, **how):
    return Peer(machine.charter, machine.identity, journal or machine.disk, 0.0, **how)


def outputs_until_retold(peer):
    outputs = [peer.poll(0.0)]
    while not outputs[-1].retold.done:
        assert outputs[-1].wake_at == 0.0
        outputs.append(peer.poll(0.0))
    assert peer.poll(0.0).retold is None
    return outputs


def assert_snapshots_change_nothing(machine):
    whole, quick = resumed(machine), resumed(machine, earlier=())
    expected, outputs = whole.poll(0.0), outputs_until_retold(quick)
    retold = [event for output in outputs for event in output.retold.events]
    assert retold + [event for output in outputs for event in output.events] == expected.events
    assert outputs[0].journal == expected.journal
    assert quick.record() == whole.record()
    return outputs[0].recap


@pytest.mark.parametrize("version", [1, 2])
def test_the_seat_is_told_the_same_and_finishes_the_match(version):
    world = in_round(3, World(seed=5, people=2, bots=1, rules=RULES, version=version).start())
    for machine in world.machines:
        (started,) = assert_snapshots_change_nothing(machine)
        assert (started.round, started.totals) == (3, machine.seen(Scored)[-1].totals)
        machine.crash()
    ended = world.start().finish()
    assert verify(world.machines[0].peer.record()).summary.digest == ended.digest


def test_a_leaver_and_a_latecomer_are_remembered():
    world = in_round(1, World(seed=5, people=4, rules=RULES).start())
    host, _, first, second = world.machines
    first.tell("leave")
    late = in_round(2, world).add_spectator("Late")
    late.tell("ask_for_seat", True)
    world.wait(0.05)
    host.tell("admit", "Late")
    in_round(3, world)
    second.tell("leave")
    in_round(4, world)
    for machine in (host, late):
        started, *gone = assert_snapshots_change_nothing(machine)
        assert isinstance(started, Started) and "Late" in started.players
        assert (
            {started.players[left.seat] for left in gone if isinstance(left, Left)}
            == {
                name
                for name, total in zip(started.players, started.totals, strict=True)
                if total is None
            }
            >= {"P3"}
        )


def test_the_turn_is_offered_before_any_earlier_round_is_read():
    world = World(seed=5, people=2, rules=RULES).start()
    assert world.run(lambda: len(world.machines[0].seen(Scored)) == 3)
    for machine in world.machines:
        machine.plays = False
    machine = in_round(4, world).machines[0]
    last = max(n for n, item in enumerate(machine.disk) if is_snapshot(item))
    earlier = iter(machine.disk[:last])
    with mock.patch.object(Log, "append", autospec=True, side_effect=Log.append) as append:
        peer = resumed(machine, machine.disk[last:], earlier=earlier)
    assert append.call_count == machine.log.height - PeerNotes.read(machine.disk[last]).log.height
    peer.linked(world.machines[1].key, 0.0)
    assert any(isinstance(event, Turn) for event in peer.poll(0.0).events)
    assert len(list(earlier)) == last


def test_a_spectator_gets_the_whole_match_from_seats_that_have_just_resumed():
    world = in_round(3, World(seed=5, people=2, rules=RULES).start())
    for machine in world.machines:
        machine.crash()
    spectator = world.start().add_spectator()
    world.finish()
    assert spectator.seen(Scored) == world.machines[0].seen(Scored)


def test_a_journal_without_snapshots_is_read_whole():
    machine = in_round(2, World(seed=5, rules=RULES, version=1).start()).machines[0]
    old = [item for item in machine.disk if not is_snapshot(item)]
    output = resumed(machine, old[20:], earlier=old[:20]).poll(0.0)
    assert (output.events, output.retold) == (resumed(machine).poll(0.0).events, None)


def test_a_snapshot_must_follow_from_the_steps_before_it(in_second_round):
    machine = in_second_round
    (at,) = (n for n, item in enumerate(machine.disk) if is_snapshot(item))
    before, notes = machine.disk[:at], PeerNotes.read(machine.disk[at])
    won = replace(notes.log.match, totals=(0, 500, 500))
    for earlier, item in (
        (before, with_match(notes, won)),
        (before, encode(Snapshot(b"\x90"))),
        (before[: at // 2], machine.disk[at]),
        ([*before, b"\xc1"], machine.disk[at]),
    ):
        with pytest.raises(BadJournal):
            outputs_until_retold(resumed(machine, [item], earlier=earlier))


@pytest.mark.parametrize(
    "change",
    [
        {"members": (0,), "shuffles": 1},
        {"size": 2**31},
        {"publics": b"", "nonces": ()},
        {"commitments": {}},
        {"shuffles": 9},
        {"cards": b""},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_next_deck_that_no_steps_could_have_made_is_refused(in_second_round, change):
    machine = in_second_round
    notes = PeerNotes.read(next(filter(is_snapshot, machine.disk)))
    match = replace(notes.log.match, next_deck=replace(notes.log.match.next_deck, **change))
    with pytest.raises(BadJournal):
        resumed(machine, [with_match(notes, match)], earlier=())


def test_seats_that_resume_still_wait_for_one_who_reads_the_score_sheet():
    world = World(seed=2, rules=RULES).start()
    assert world.run(lambda: world.machines[0].seen(Scored))
    for machine in world.machines:
        machine.plays = False
    world.wait(1)
    turn = world.machines[0].seen(Turn)[-1].view.turn
    reader, *others = sorted(world.machines, key=lambda machine: machine.seat != turn)
    reader.tell("read_scores", True)
    for machine in others:
        machine.crash()
    world.start().wait(60)
    assert reader.state == "playing"
    assert [machine.seen(Reading) for machine in others] == [[Reading((turn,))]] * 2


def test_one_who_keeps_asking_for_answers_cannot_stop_the_retelling(in_second_round):
    peer, stranger = resumed(in_second_round, earlier=()), bytes(32)
    peer.linked(stranger, 0.0)
    for tick in range(100):
        peer.receive(stranger, encode(Have(bytes(32), 0, bytes(32), 0, ())), tick / 100)
        assert peer.poll(tick / 100).frames
    assert not peer.is_retelling
