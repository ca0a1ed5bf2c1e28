"""A front end that follows `Turn.ends_with` always knows whether its move would be taken."""

import pytest

from engine import IllegalMove
from protocol import Left, Moved, PeerStatus, Turn
from tests.support.simulator import World

pytestmark = pytest.mark.usefixtures("quick_checks")


def open_turn(events):
    turn = None
    for event in events:
        if turn is None or turn.ends_with(event):
            turn = event if isinstance(event, Turn) else None
    return turn


@pytest.mark.parametrize("moves", [0, 1])
def test_a_leaver_ends_another_s_turn_only_before_the_first_move(moves):
    world = World(seed=9).start()
    assert world.run(lambda: len(world.machines[0].seen(Moved)) == moves)
    for machine in world.machines:
        machine.plays = False
    world.wait(0.5)
    (mover,) = [m for m in world.machines if open_turn(m.events).view.turn == m.seat]
    turn = open_turn(mover.events)
    leaver = next(machine for machine in world.machines if machine is not mover)
    leaver.tell("leave")
    assert leaver.state is PeerStatus.LEFT
    assert world.run(lambda: mover.seen(Left))
    if moves:
        assert open_turn(mover.events) is turn
        mover.tell("move", mover.seat, turn.view.legal()[0])
        assert world.run(lambda: len(mover.seen(Moved)) == 2)
    else:
        assert open_turn(mover.events) is None
        with pytest.raises(IllegalMove) as refusal:
            mover.tell("move", mover.seat, turn.view.legal()[0])
        assert refusal.value.code == "not_your_turn"
        assert world.run(lambda: open_turn(mover.events))
        assert not open_turn(mover.events).view.present[leaver.seat]
