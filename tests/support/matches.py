"""Things that happen at a simulated table of protocol 2, for making stored files of them."""

from protocol import Dealt, Scored, SeatRequested


def until(world, kind, count=1):
    """Play until every machine has been told of that many such events."""
    assert world.run(lambda: all(len(m.seen(kind)) >= count for m in world.machines if m.peer))
    return world


def with_latecomers(world, *names, seats=0):
    """Start the table, admit these during the first round, and play until they have cards."""
    host, thinking = world.machines[0], world.thinking
    world.thinking = lambda: 3.0
    until(world.start(), Dealt)
    for name in names:
        world.add_spectator(name).tell("ask_for_seat", True)
        assert world.run(lambda name=name: SeatRequested(name) in host.seen(SeatRequested))
        host.tell("admit", name, seats=seats)
    world.thinking = thinking
    return until(world, Dealt, 2)


def adjourned_after_a_round(world):
    until(world.start(), Scored)
    for machine in world.machines:
        machine.plays = False
    until(world, Dealt, 2)
    for machine in world.machines:
        machine.tell("adjourn", True)
    assert world.run(lambda: all(machine.state == "adjourned" for machine in world.machines))
    return world
