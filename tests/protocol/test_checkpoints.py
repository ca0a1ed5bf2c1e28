"""A seat that resumes checks only the round in play, and is told the whole match as it was."""

from unittest import mock

import pytest
from msgspec.structs import replace

from engine import TalongError
from protocol import Dealt, Left, Moved, Passed, Peer, Scored, Shuffling, Started, Turn
from protocol.log.chain import Log
from protocol.wire.codec import decode, encode
from protocol.wire.journal_items import Checkpoint, Chose, JournalItem
from tests.support.simulator import QUICK_PESTEN, World

pytestmark = pytest.mark.usefixtures("quick_checks")

RULES = QUICK_PESTEN.with_setting("rounds=4")


def in_round(number, world):
    def dealt():
        return any(event.view.round == number for event in world.machines[0].seen(Dealt))

    assert world.run(dealt)
    world.wait(0.05)
    return world


def is_checkpoint(data):
    return isinstance(decode(data, JournalItem), Checkpoint)


def resumed(machine, journal):
    """What a peer with this journal tells and writes, and how many steps it checks."""
    with mock.patch.object(Log, "append", autospec=True, side_effect=Log.append) as append:
        peer = Peer(machine.charter, machine.identity, journal, 0.0, name=machine.name)
    output = peer.poll(0.0)
    return output.events, output.journal, append.call_count


def assert_checkpoints_change_nothing(machine):
    events, _, checked = resumed(machine, machine.disk)
    in_full, _, steps = resumed(machine, [d for d in machine.disk if not is_checkpoint(d)])
    assert events == in_full and checked < steps == machine.log.height
    return events


@pytest.mark.parametrize("version", [1, 2])
def test_only_the_round_in_play_is_checked_again(version):
    world = in_round(4, World(seed=5, people=2, bots=1, rules=RULES, version=version).start())
    for machine in world.machines:
        events = assert_checkpoints_change_nothing(machine)
        story = [event for event in machine.events if isinstance(event, Moved | Scored | Dealt)]
        assert story == [event for event in events if isinstance(event, Moved | Scored | Dealt)]
        assert not any(isinstance(event, Shuffling) for event in events[:-1])
        assert sum(isinstance(event, Turn) for event in events) <= 1
        skipped = [checkpoint.steps for checkpoint in machine.log.history.checkpoints]
        assert len(skipped) == 3
        assert resumed(machine, machine.disk)[2] == machine.log.height - sum(skipped)
        machine.crash()
    assert None not in world.start().finish().totals


@pytest.mark.parametrize("effect", ["pass_hands=7,8,9", "pass_card=7,8,9"])
def test_cards_that_changed_hands_are_told_again(effect):
    world = in_round(2, World(seed=5, rules=RULES.with_setting(effect)).start())
    events = assert_checkpoints_change_nothing(world.machines[1])
    assert any(isinstance(event, Passed) and event.got for event in events)


def test_a_leaver_and_a_latecomer_are_told_again():
    world = in_round(1, World(seed=5, rules=RULES).start())
    host, _, leaver = world.machines
    leaver.tell("leave")
    late = in_round(2, world).add_spectator("Late")
    assert world.run(lambda: late.seen(Scored))
    late.tell("ask_for_seat", True)
    world.wait(0.05)
    host.tell("admit", "Late")
    in_round(4, world)
    for machine in (host, late):
        events = assert_checkpoints_change_nothing(machine)
        assert [type(e) for e in events if isinstance(e, Left | Started)] == [
            Started,
            Left,
            Started,
        ]


def test_a_journal_without_checkpoints_gains_them():
    machine = in_round(3, World(seed=5, rules=RULES, version=1).start()).machines[0]
    old = [data for data in machine.disk if not is_checkpoint(data)]
    written = [data for data in resumed(machine, old)[1] if is_checkpoint(data)]
    assert sorted(written) == sorted(filter(is_checkpoint, machine.disk)) and len(written) == 2
    assert not any(map(is_checkpoint, resumed(machine, old + written)[1]))


def test_a_checkpoint_counts_for_its_own_steps_alone_and_must_make_sense():
    machine = in_round(2, World(seed=5, rules=RULES).start()).machines[0]
    (checkpoint,) = machine.log.history.checkpoints
    rest = [data for data in machine.disk if not is_checkpoint(data)]
    elsewhere = replace(checkpoint, end=bytes(32))
    assert resumed(machine, [*rest, encode(elsewhere)])[2] == machine.log.height
    for notes in (b"", checkpoint.notes[:-9], checkpoint.notes.replace(b"\x91", b"\x90", 1)):
        with pytest.raises(TalongError):
            resumed(machine, [*rest, encode(replace(checkpoint, notes=notes))])


def test_reading_a_journal_reports_progress_and_can_be_stopped():
    machine = in_round(2, World(seed=5, rules=RULES).start()).machines[0]
    progress = mock.Mock(side_effect=[None, None, InterruptedError])
    with pytest.raises(InterruptedError):
        Peer(machine.charter, machine.identity, machine.disk, 0.0, progress=progress)
    assert progress.call_args_list == [mock.call(n, len(machine.disk)) for n in range(3)]


def test_a_saved_move_that_cannot_be_read_is_asked_for_again():
    world = World(seed=1, rules=RULES)
    for machine in world.machines:
        machine.plays = False
    in_round(1, world.start())
    turn = world.machines[0].log.script.turn
    mover = next(machine for machine in world.machines if machine.seat == turn.seat)
    peer = Peer(mover.charter, mover.identity, [*mover.disk, encode(Chose(turn, ":S"))], 0)
    assert [e.view.turn for e in peer.poll(0).events if isinstance(e, Turn)] == [turn.seat]
