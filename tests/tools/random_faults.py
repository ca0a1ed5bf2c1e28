"""Games under random faults. `python -m tests.tools.random_faults FIRST LAST` runs some seeds."""

import sys
from collections import Counter

from protocol import Left, Started
from tests.support.invariants import audit
from tests.support.simulator import QUICK_PESTEN, QUICK_VANDATTA, World, shared_checks


def storm(seed):
    """Play one game through its faults, heal the network, and demand an end."""
    people = 2 + seed % 4
    rules = QUICK_PESTEN if seed % 3 else QUICK_VANDATTA
    world = World(seed, people, int(seed % 7 == 0), rules, grace=(0.5, 2.0, 5.0)[seed // 4 % 3])
    rng = world.rng
    slowest = rng.choice((0.005, 0.05, 0.3))
    world.delay = lambda: rng.uniform(0.001, slowest)
    world.thinking = lambda: rng.uniform(0.01, 0.3)
    world.copies = lambda: rng.choices((0, 1, 2), (1, 96, 3))[0]
    players = list(world.start().machines)
    if seed % 5 == 0:
        world.add_spectator()
    for _ in range(rng.randint(2, 10)):
        _wait_for_a_bad_moment(world, slowest)
        _strike(world, players)
    world.wait(rng.uniform(0, 3))

    world.copies = lambda: 1
    world.heal()
    for machine in players:
        machine.dies_on_writing = False
        machine.boot()
    done = world.run(lambda: all(machine.state != "playing" for machine in players))
    assert done, f"seed {seed} is stuck: {[machine.state for machine in players]}"
    world.wait(1.5)
    audit(world)
    return world


def _wait_for_a_bad_moment(world, slowest):
    rng = world.rng
    if rng.random() < 0.5:
        world.wait(rng.expovariate(1 / (0.3 + 5 * slowest)))
        return
    # A regroup is over in moments, so chance alone would seldom strike during one.
    start = len(world.wire)
    voting = lambda: any(b"\xa4vote" in frame[:24] for _, frame in world.wire[start:][-8:])  # noqa: E731
    world.run(voting, world.charter.grace + 1)
    world.wait(rng.uniform(0, 2 * slowest))


def _strike(world, players):
    rng = world.rng
    victim = rng.choice(players)
    fault = rng.choices(
        ("split", "resplit", "link", "heal", "crash", "torn", "boot", "leave", "go on"),
        (4, 4, 2, 4, 2, 2, 3, 1, 1),
    )[0]
    if fault in ("split", "resplit"):
        if fault == "resplit":
            world.cut.clear()
        world.split(rng.sample(players, rng.randint(1, len(players) // 2)))
    elif fault == "link":
        world.cut.add(frozenset(rng.sample(players, 2)))
        world.relink()
    elif fault == "heal":
        world.heal()
    elif fault == "crash":
        victim.crash()
    elif fault == "torn":
        victim.dies_on_writing = True
    elif fault == "leave":
        victim.tell("leave")
    else:
        for machine in players:
            machine.boot() if fault == "boot" else machine.tell("go_on")


def main(first, last):
    tally = Counter()
    with shared_checks():
        for seed in range(first, last):
            try:
                world = storm(seed)
            except Exception as error:
                tally["FAILED"] += 1
                print(f"seed {seed}: {error!r}", flush=True)
                continue
            events = [event for machine in world.machines for event in machine.ever]
            tally["games"] += 1
            tally["finished"] += any(machine.state == "ended" for machine in world.machines)
            tally["with a regroup"] += any(isinstance(event, Left) for event in events)
            tally["with a rewind"] += any(len(m.seen(Started)) > 1 for m in world.machines)
    print(dict(tally))
    return int(tally["FAILED"] > 0)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2])))
