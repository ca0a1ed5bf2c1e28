"""From version 2 the next round's deck is made between this round's moves."""

import re

import pytest

from protocol import Cheated, Dealt, Left, Moved, Scored, SeatRequested, Turn, verify
from protocol.game.move_step import Play
from protocol.game.steps import Commit, Open, Reveal, Shuffle
from protocol.log.chain import Log
from protocol.records.file import RecordReader
from tests.support import cheating_peer
from tests.support.invariants import audit
from tests.support.simulator import QUICK_PESTEN, World

pytestmark = pytest.mark.usefixtures("quick_checks")

# No reshuffle comes in the first moves, and no round ends in them.
RULES = QUICK_PESTEN.with_setting("rounds=2", "hand_size=5", "lowest_rank=2")
LETTERS = {Commit: "c", Open: "o", Shuffle: "s", Play: "m", Reveal: "|"}


def specs(world, machine):
    log = Log(world.charter, None, lambda event: None)
    for step in RecordReader(machine.peer.record()).steps:
        yield log.spec
        log.append(step)


def outline(world):
    """The match's steps as letters, without those that only deal cards or seat people."""
    return "".join(LETTERS.get(type(spec), "") for spec in specs(world, world.machines[0]))


def with_a_deck_ready(**terms):
    world = World(seed=7, rules=RULES, turn_time=0, **terms).start()
    world.thinking = lambda: 3.0
    assert world.run(lambda: len(world.machines[0].seen(Moved)) == len(world.machines) + 3)
    return world


def test_one_step_follows_each_move_and_the_last_round_prepares_nothing():
    world = World(seed=7, rules=RULES).start()
    world.finish()
    assert re.fullmatch(r"cosssmcmomsmsmsm[ms]*\|m{5}[ms]*\|", outline(world))
    audit(world)


def test_version_1_makes_each_deck_when_it_is_needed():
    world = World(seed=7, rules=RULES, version=1).start()
    world.finish()
    assert re.fullmatch(r"(cosssm{5}[ms]*\|){2}", outline(world))


def test_what_a_short_round_leaves_undone_is_done_after_it():
    ranks = [*map(str, range(7, 11)), "J", "Q", "K", "A", "JOKER"]
    plain = "draw={}", "no_adding=[]", "skip=[]", "again=[]", "no_finish=[]"
    rules = QUICK_PESTEN.with_setting("rounds=2", "hand_size=2", f"wild={ranks}", *plain)
    world = World(seed=7, rules=rules).start()
    world.finish()
    assert outline(world) == "cosssmcmomsm|ssmmmm|"
    audit(world)


@pytest.mark.parametrize(
    ("kind", "forge", "reason"),
    [
        (Commit, cheating_peer.open_nothing, "did not commit"),
        (Open, cheating_peer.open_another_key, "false key"),
        (Shuffle, cheating_peer.duplicate_a_card, "tampered with the deck while shuffling"),
    ],
)
def test_a_cheat_on_the_next_deck_is_named_and_the_round_goes_on(kind, forge, reason):
    world = World(seed=7, rules=RULES).start()
    first, cheat, last = world.machines
    assert world.run(lambda: cheat.seen(Dealt))
    cheating_peer.rig(cheat, kind, forge)
    result = world.finish([first, last])
    assert result.totals[cheat.seat] is None
    for machine in (first, last):
        (event,) = machine.seen(Cheated)
        assert event.name == cheat.name and reason in str(event.reason)
        assert machine.events.index(event) < machine.events.index(machine.seen(Scored)[0])
        assert len(machine.seen(Dealt)) == 2
    assert [each.name for each in verify(first.peer.record()).cheats] == [cheat.name]


def test_a_deck_that_a_leaver_had_part_in_is_not_dealt():
    world = with_a_deck_ready()
    *staying, leaver = world.machines
    leaver.tell("leave")
    world.thinking = lambda: 0.01
    world.finish(staying)
    commits = [spec for spec in specs(world, staying[0]) if isinstance(spec, Commit)]
    assert [spec.authors for spec in commits] == [(0, 1, 2), (0, 1, 2), (0, 1)]
    assert len({spec.deal for spec in commits}) == 3
    audit(world)


def test_a_deck_that_a_latecomer_had_no_part_in_is_not_dealt():
    world = with_a_deck_ready(people=2)
    host, late = world.machines[0], world.add_spectator("Late")
    late.tell("ask_for_seat", True)
    assert world.run(lambda: host.seen(SeatRequested))
    host.tell("admit", "Late")
    world.thinking = lambda: 0.01
    world.finish()
    commits = [spec for spec in specs(world, host) if isinstance(spec, Commit)]
    assert [spec.authors for spec in commits] == [(0, 1), (0, 1), (0, 1, 2)]
    assert len({spec.deal for spec in commits}) == 3
    audit(world)


def test_a_turn_keeps_its_name_when_the_next_deck_is_begun_again():
    world = with_a_deck_ready(people=4)
    world.wait(1)
    host = world.machines[0]
    turn, turns = host.log.script.turn, len(host.seen(Turn))
    next(m for m in world.machines[1:] if m.seat != turn.seat).tell("leave")
    assert world.run(lambda: host.seen(Left) and isinstance(host.log.spec, Play))
    assert host.log.script.turn == turn and len(host.seen(Turn)) <= turns + 1
