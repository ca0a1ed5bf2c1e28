"""Crashes, leavers and partitions, each placed on purpose. `test_storm` places them by chance."""

import pytest

from engine import Card, IllegalMove, Move
from protocol import (
    Away,
    Back,
    Chat,
    Dealt,
    Ended,
    Impatient,
    Left,
    Moved,
    Outnumbered,
    Scored,
    Started,
    Turn,
    verify,
)
from protocol.game.move_step import Play
from protocol.game.steps import Blind, Commit, Open, Reveal, Share, Shuffle
from tests.support.invariants import audit
from tests.support.simulator import QUICK_PESTEN, World

pytestmark = pytest.mark.usefixtures("quick_checks")

# So few cards in the stock that it is soon reshuffled.
SHORT_STOCK = QUICK_PESTEN.with_setting("lowest_rank=9", "hand_size=6")


def in_play(log):
    return bool(log.script.match and log.script.match.moved)


def at(kind, playing=None):
    return lambda log: isinstance(log.spec, kind) and playing in (None, in_play(log))


def rebuilding(kind):
    return lambda log: at(kind, playing=True)(log) and log.script.dealer.stock_is_lost


MOMENTS = {
    "commit": at(Commit),
    "open": at(Open),
    "shuffle": at(Shuffle, playing=False),
    "deal": at(Share, playing=False),
    "first move": at(Play, playing=False),
    "move": at(Play, playing=True),
    "draw": at(Share, playing=True),
    "reshuffle": at(Shuffle, playing=True),
    "rebuild: shuffle": rebuilding(Shuffle),
    "rebuild: blind": rebuilding(Blind),
    "rebuild: open": rebuilding(Share),
    "reveal": at(Reveal),
    "result": lambda log: log.spec is None,
}


def playing(**terms):
    world = World(**{"seed": 2, "people": 3, "rules": SHORT_STOCK} | terms).start()
    assert world.run(lambda: all(len(m.seen(Moved)) >= 2 for m in world.machines))
    return world


def reach(moment, victim):
    """A world in which the victim has just come to this moment, and the others who will stay."""
    rebuild = moment.startswith("rebuild")
    world = World(seed=2, people=4, rules=SHORT_STOCK).start()
    machine, stay = world.machines[victim], list(world.machines)
    if rebuild:
        assert world.run(lambda: in_play(machine.log))
        stay.pop().tell("leave")
    assert world.run(lambda: MOMENTS[moment](machine.log))
    return world, machine, [other for other in stay if other is not machine]


def hand(machine):
    return next(e.view.hand for e in reversed(machine.events) if hasattr(e, "view"))


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_crash_at_any_step_loses_nothing(moment):
    world, victim, others = reach(moment, victim=1)
    before = [event for event in victim.events if isinstance(event, Started | Dealt | Moved)]
    victim.crash()
    world.after(2, victim.boot)
    assert not world.finish([victim, *others]).forfeit
    after = [event for event in victim.events if isinstance(event, Started | Dealt | Moved)]
    assert after[: len(before)] == before
    assert victim.seat not in [left.seat for left in victim.seen(Left)]
    audit(world)


@pytest.mark.parametrize("how", ["leave", "vanish"])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_rest_finish_after_the_host_departs_at_any_step(moment, how):
    world, host, others = reach(moment, victim=0)
    host.tell("leave") if how == "leave" else host.crash()
    result = world.finish(others)
    seat = others[0].seen(Started)[0].players.index(host.name)
    # From the reveal on, its last signature may be on its way already.
    if moment not in ("reveal", "result"):
        assert result.totals[seat] is None
        why = [left.why for left in others[0].seen(Left) if left.seat == seat]
        assert why == ["left" if how == "leave" else "overdue"]
    audit(world)


def test_those_who_stay_keep_their_hands_and_the_round():
    world = playing()
    for machine in world.machines:
        machine.plays = False
    world.wait(0.5)
    leaver, *others = world.machines
    hands = [hand(machine) for machine in others]
    leaver.tell("leave")
    world.wait(1)
    assert leaver.peer.settled
    assert [machine.seen(Left)[0].view.hand for machine in others] == hands
    assert [len(machine.seen(Dealt)) for machine in others] == [1, 1]
    assert isinstance(others[0].log.spec, Play)


def test_a_departure_before_the_first_move_deals_again():
    world = World(seed=3)
    for machine in world.machines:
        machine.plays = False
    leaver, one, _ = world.start().machines
    assert world.run(lambda: one.seen(Dealt))
    leaver.tell("leave")
    assert world.run(lambda: len(one.seen(Dealt)) == 2)
    assert [dealt.view.round for dealt in one.seen(Dealt)] == [1, 1]
    assert one.seen(Dealt)[1].view.counts[leaver.seat] == 0


@pytest.mark.parametrize("how", ["leave", "vanish"])
def test_two_departures_at_once(how):
    world = playing(people=5, rules=QUICK_PESTEN)
    for machine in world.machines[:2]:
        machine.tell("leave") if how == "leave" else machine.crash()
    assert world.finish(world.machines[2:]).totals.count(None) == 2
    audit(world)


def test_the_last_player_wins_by_forfeit():
    world = playing()
    for machine in world.machines[:2]:
        machine.tell("leave")
    last = world.machines[2]
    result = world.finish([last])
    assert (result.winners, result.forfeit) == ((last.seat,), True)


def test_bots_count_as_one_with_their_host_and_go_with_it():
    world = playing(bots=3, rules=QUICK_PESTEN)
    host, *guests = world.machines
    world.split([host])
    assert world.finish(guests).totals.count(None) == 4
    assert host.state == "playing"
    assert host.seen(Outnumbered)[-1].missing == ("P1", "P2")


@pytest.mark.parametrize("plight", ["under a penalty", "the dealer", "has named a suit"])
def test_a_leaver_in_a_special_position(plight):
    world = World(seed=5, people=3, rules=QUICK_PESTEN.with_setting("rounds=3", "hand_size=5"))
    watcher = world.start().machines[0]

    def leaver():
        last = watcher.seen(Moved)[-1] if watcher.seen(Moved) else None
        if last and last.view.turn is not None:
            return {
                "under a penalty": last.view.turn if last.view.penalty else None,
                "the dealer": last.view.dealer,
                "has named a suit": last.seat if last.move.suit else None,
            }[plight]
        return None

    assert world.run(lambda: leaver() is not None)
    seat, before = leaver(), watcher.seen(Moved)[-1].view
    (machine,) = [machine for machine in world.machines if machine.seat == seat]
    machine.tell("leave")
    others = [other for other in world.machines if other is not machine]
    world.finish(others)
    after = others[0].seen(Left)[0].view
    assert (after.top, after.suit) == (before.top, before.suit)
    assert after.penalty == (0 if before.turn == seat else before.penalty)
    assert seat not in [dealt.view.dealer for dealt in others[0].seen(Dealt)[before.round :]]
    audit(world)


def test_a_move_that_was_sent_but_not_sealed_is_made_again_unchanged():
    world = playing()
    mover, other, lost = world.machines
    mover.plays = False
    assert world.run(lambda: mover.seen(Turn)[-1].view.turn == mover.seat)
    world.wait(0.1)
    lost.crash()
    moves, turns = len(mover.seen(Moved)), len(mover.seen(Turn))
    move = mover.seen(Turn)[-1].view.legal()[0]
    mover.tell("move", mover.seat, move)
    with pytest.raises(IllegalMove, match="already moved"):
        mover.tell("move", mover.seat, move)
    world.wait(1)
    mover.crash()
    mover.boot()
    assert len(other.seen(Moved)) == moves  # Nothing is shown before the step has closed.
    assert world.run(lambda: len(other.seen(Moved)) > moves)
    assert other.seen(Moved)[moves].move == move
    assert turns > 0 and not [t for t in mover.seen(Turn) if t.view.turn == mover.seat]


def test_an_illegal_or_untimely_move_is_refused_at_its_own_seat():
    world = World(seed=1)
    for machine in world.machines:
        machine.plays = False
    world.start().wait(1)
    turn = world.machines[0].seen(Turn)[0].view.turn
    for machine in world.machines:
        with pytest.raises(IllegalMove, match="hold" if machine.seat == turn else "not your turn"):
            machine.tell("move", machine.seat, Move("play", (Card.parse("2C"),)))


def test_a_leaver_cannot_come_back_for_a_new_hand():
    world = playing()
    leaver, *others = world.machines
    leaver.tell("leave")
    world.wait(0.001)
    leaver.crash()
    leaver.boot()
    assert leaver.state == "left"
    assert world.finish(others).totals[others[0].seen(Left)[0].seat] is None


def test_the_smaller_side_waits_and_carries_on_when_the_network_heals():
    world = playing(people=4, rules=QUICK_PESTEN, grace=30)
    world.split(world.machines[2:])
    world.wait(20)
    small = world.machines[3]
    assert small.seen(Outnumbered) == [Outnumbered(("P0", "P1"))]
    assert [away.seconds for away in small.seen(Away)] == pytest.approx([30, 30], abs=0.1)
    world.heal()
    assert None not in world.finish().totals
    assert len(small.seen(Back)) == 2
    assert small.seen(Outnumbered)[-1].missing == ()


def test_the_smaller_side_signs_nothing_and_is_told_when_it_returns():
    world = playing(people=5, rules=QUICK_PESTEN)
    large, small = world.machines[:3], world.machines[3:]
    world.split(small)
    world.wait(1)
    written = [len(machine.disk) for machine in small]
    world.finish(large)
    assert [len(machine.disk) for machine in small] == written
    world.heal()
    world.wait(2)
    assert [machine.state for machine in small] == ["dropped", "dropped"]
    assert not small[0].seen(Ended)
    assert verify(small[0].peer.record()).summary.totals[small[0].seat] is None


def test_those_present_can_agree_to_go_on_sooner():
    world = playing(grace=600)
    one, two, lost = world.machines
    lost.crash()
    world.wait(1)
    one.tell("go_on")
    world.wait(5)
    assert two.seen(Impatient) == [Impatient("P0")]
    assert not one.seen(Left)
    two.tell("go_on")
    assert world.run(lambda: one.seen(Left), seconds=1)


@pytest.mark.parametrize(("turn_time", "dropped"), [(20, True), (0, False)])
def test_a_seat_that_does_not_move_is_overdue_after_turn_time_and_grace(turn_time, dropped):
    world = playing(turn_time=turn_time, grace=5)
    idle, other, _ = world.machines
    idle.plays = False
    world.wait(24)
    assert not other.seen(Left)
    world.wait(6)
    assert [left.why for left in other.seen(Left)] == ["overdue"] * dropped


def test_a_peer_that_stays_linked_but_withholds_its_seal_is_dropped():
    world = playing(rules=QUICK_PESTEN)
    one, two, mute = world.machines
    mute.tamper = lambda key, frame: [] if b"\xa4seal" in frame else [frame]
    assert world.finish([one, two]).totals[mute.seat] is None


def test_a_laptop_that_wakes_does_not_drop_those_who_waited_for_it():
    world = playing(people=2, grace=5)
    host, guest = world.machines
    world.split([host])
    world.wait(0.1)
    host.sleep(60)
    world.wait(61)
    world.heal()
    assert not world.finish().forfeit
    assert not guest.seen(Left)


def test_peers_without_a_link_play_and_chat_through_the_others():
    world = World(seed=4, people=4)
    a, b, c, d = world.machines
    world.cut = {frozenset(pair) for pair in [(a, c), (a, d), (b, d)]}
    world.start().wait(0.05)
    a.tell("chat", "hej\x1b[2J\u202e då")
    world.finish()
    assert world.now < 1  # So no step had to wait for a heartbeat.
    assert [machine.seen(Chat) for machine in world.machines] == [[Chat("P0", "hej[2J då")]] * 4
    assert not d.seen(Away)


def test_a_late_spectator_sees_the_whole_match_and_no_hand_before_it_is_scored():
    world = playing()
    spectator = world.add_spectator()
    world.finish()
    player = world.machines[0]
    assert spectator.seen(Scored) == player.seen(Scored)
    assert [e.move for e in spectator.seen(Moved)] == [e.move for e in player.seen(Moved)]
    assert not any(event.view.hand for event in spectator.events if hasattr(event, "view"))
    assert verify(spectator.peer.record()).summary.finished
    world.wait(0.1)
    assert all(machine.peer.settled for machine in world.machines)
