"""Real peers under a fake clock, network and disk. One seed decides everything, and replays it."""

import heapq
import itertools
import random
from contextlib import ExitStack, contextmanager, suppress
from contextvars import Context
from functools import lru_cache
from unittest import mock

from engine import GAMES, IllegalMove, choose_move
from protocol import VERSION, BotTurn, Charter, Ended, Identity, Peer, Player, Started, Turn, deck
from protocol.consensus.replica import Replica
from protocol.outbox import Outbox
from protocol.wire import signed
from protocol.wire.codec import decode
from protocol.wire.journal_items import JournalItem
from protocol.wire.messages import Steps

# A short deck and small hands: all the same steps, at a fraction of the cryptography.
QUICK_PESTEN = GAMES["pesten"].with_setting("lowest_rank=7", "jokers=1", "hand_size=3", "rounds=1")
QUICK_VANDATTA = GAMES["vandatta"].with_setting("lowest_rank=8", "hand_size=3")


def remembered(work):
    # In a context of its own, since a check that joins a batch has no answer yet.
    cached = lru_cache(maxsize=2048)(lambda *args: Context().run(work, *args))
    return lambda *args: cached(*(tuple(a) if isinstance(a, list) else a for a in args))


@contextmanager
def shared_checks(remember=remembered):
    """Let all the peers in this process share the answers of the pure, slow functions."""
    checks = [(deck, f"check_{name}") for name in ("shuffle", "shares", "blind", "none", "key")]
    with ExitStack() as stack:
        for module, name in [*checks, (deck, "shuffle"), (signed, "signed_by")]:
            stack.enter_context(mock.patch.object(module, name, remember(getattr(module, name))))
        yield


class Hearer:
    """A seat's events in the order that they happened, also those that are retold late."""

    def __init__(self):
        self.ever = []
        self.start_over()

    def start_over(self):
        self.events = []  # Since the last start of the program.
        self._live = 0

    def hear(self, output):
        for story in (self.events, self.ever):
            if output.retold:
                at = len(story) - self._live
                story[at:at] = output.retold.events
            story += output.events
        self._live += len(output.events)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


class Machine(Hearer):
    def __init__(self, world, identity, name):
        super().__init__()
        self.world, self.identity, self.name = world, identity, name
        self.charter = world.charter
        self.key = identity.key
        self.disk = []
        self.peer = None
        self.plays = True
        self.lasting = Identity(identity.derive("lasting"))
        self.attended = False
        self.tamper = lambda key, frame: [frame]
        self.dies_on_writing = False
        self._wake_at = None
        self._copy, self._read = None, 0

    @property
    def state(self):
        return self.peer.state if self.peer else "down"

    @property
    def member(self):
        return self.log.charter.keys.index(self.key)

    @property
    def seat(self):
        return self.seen(Started)[-1].seat

    @property
    def log(self):
        """The log as this machine's disk has it."""
        self._copy = self._copy or Replica(self.charter, self.identity, Outbox(journals=False))
        for data in self.disk[self._read :]:
            if isinstance(item := decode(data, JournalItem), Steps):
                self._copy.extend(item.steps)
        self._read = len(self.disk)
        return self._copy.log

    def boot(self):
        if self.peer is None:
            self.start_over()
            who = {"name": self.name, "lasting": self.lasting, "attended": self.attended}
            who["run"] = self.world.rng.randbytes(16)
            now = self.world.now
            self.peer = Peer(self.charter, self.identity, self.disk, now, earlier=(), **who)
            self.wake(self.world.now)
            self.world.relink()

    def crash(self):
        self.peer, self._wake_at, self.dies_on_writing = None, None, False
        self.world.relink()

    def sleep(self, seconds):
        self._wake_at = None
        self.wake(self.world.now + seconds)

    def tell(self, method, *args, **options):
        if self.peer:
            getattr(self.peer, method)(*args, self.world.now, **options)
            self.wake(self.world.now)

    def wake(self, when):
        if self._wake_at is None or when < self._wake_at:
            self._wake_at = when
            self.world.at(when, self._poll, when)

    def _poll(self, when):
        if self.peer is None or when != self._wake_at:
            return
        self._wake_at = None
        output = self.peer.poll(self.world.now)
        if self.dies_on_writing and output.journal:
            self.disk += output.journal[: self.world.rng.randint(0, len(output.journal))]
            self.crash()
            return
        self._carry_out(output)

    def _carry_out(self, output):
        self.disk += output.journal
        self.hear(output)
        for key, frame in output.frames:
            for sent in self.tamper(key, frame):
                self.world.send(self, key, sent)
        for event in output.events:
            if isinstance(event, Turn | BotTurn) and event.view.turn == event.view.seat:
                self.world.after(self.world.thinking(), self._move, self.peer, event.view)
        self.wake(max(output.wake_at, self.world.now + 1e-4))

    def _move(self, peer, view):
        if self.plays and peer is self.peer:
            with suppress(IllegalMove):  # A regroup may have changed the table meanwhile.
                self.tell("move", view.seat, choose_move(view, "normal", self.world.rng))


class World:
    machine_class = Machine

    def __init__(
        self,
        seed=0,
        people=3,
        bots=0,
        rules=QUICK_PESTEN,
        grace=5.0,
        turn_time=20.0,
        version=VERSION,
    ):
        self.rng = random.Random(seed)
        self.now = 0.0
        self.delay = lambda: self.rng.uniform(0.001, 0.004)
        self.thinking = lambda: 0.01
        self.copies = lambda: 1
        self.cut = set()  # Pairs of machines that cannot reach each other.
        self.wire = []
        self._queue, self._order, self._links = [], itertools.count(), {}
        identities = [Identity(self.rng.randbytes(32)) for _ in range(people)]
        players = [Player(f"P{n}", identity.key) for n, identity in enumerate(identities)]
        players += [Player(f"Bot {n}", None) for n in range(bots)]
        self.charter = Charter.sign(
            identities[0],
            name="T",
            rules=rules,
            players=players,
            turn_time=turn_time,
            grace=grace,
            version=version,
        )
        self.machines = [self.machine_class(self, one, f"P{n}") for n, one in enumerate(identities)]

    def start(self):
        for machine in self.machines:
            machine.boot()
        return self

    def add_spectator(self, name="spectator", lasting=None):
        spectator = self.machine_class(self, Identity(self.rng.randbytes(32)), name)
        spectator.lasting = lasting or spectator.lasting
        self.machines.append(spectator)
        spectator.boot()
        return spectator

    def at(self, when, action, *args):
        heapq.heappush(self._queue, (when, next(self._order), action, args))

    def after(self, seconds, action, *args):
        self.at(self.now + seconds, action, *args)

    def run(self, until, seconds=600.0):
        """Run until the condition holds, and say whether it came to."""
        end = self.now + seconds
        while not until():
            if not self._queue or self._queue[0][0] > end:
                self.now = end
                return False
            self.now, _, action, args = heapq.heappop(self._queue)
            action(*args)
        return True

    def wait(self, seconds):
        self.run(lambda: False, seconds)

    def finish(self, machines=None):
        """Play to the end, and return the one result that these machines have."""
        machines = machines or self.machines
        ended = self.run(lambda: all(machine.seen(Ended) for machine in machines))
        assert ended, [machine.state for machine in self.machines]
        (result,) = {machine.seen(Ended)[0] for machine in machines}
        return result

    def split(self, some):
        self.cut |= {frozenset((a, b)) for a in some for b in self.machines if b not in some}
        self.relink()

    def heal(self):
        self.cut.clear()
        self.relink()

    def relink(self):
        for a, b in itertools.combinations(self.machines, 2):
            pair = frozenset((a, b))
            up = bool(a.peer and b.peer and pair not in self.cut)
            if up != (pair in self._links):
                if up:
                    self._links[pair] = object()
                else:
                    del self._links[pair]
                a.tell("linked" if up else "unlinked", b.key)
                b.tell("linked" if up else "unlinked", a.key)

    def send(self, sender, key, frame):
        receiver = next(machine for machine in self.machines if machine.key == key)
        self.wire.append((sender, frame))
        link = self._links.get(frozenset((sender, receiver)))
        for _ in range(self.copies() if link else 0):
            self.after(self.delay(), self._deliver, link, sender, receiver, frame)

    def _deliver(self, link, sender, receiver, frame):
        if self._links.get(frozenset((sender, receiver))) is link:
            receiver.tell("receive", sender.key, frame)
