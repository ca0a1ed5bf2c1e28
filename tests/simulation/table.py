"""One match of an evening: machines that act as the program does, on a network that can fail."""

from collections import defaultdict
from contextlib import suppress

from engine import IllegalMove, choose_move
from protocol import Malformed, Missing, Moved, OrderRefused, Paused, Reading, Started
from tests.support.simulator import Machine, World

TICK_S = 1 / 32  # Frames arrive on the tick, so that several share a poll, as on a real machine.


class Laptop(Machine):
    """Also remembers what its player has done, for the checks to compare the logs with."""

    def __init__(self, world, identity, name):
        super().__init__(world, identity, name)
        self.lies = None  # The name of its lie, if it runs a modified program.
        self.resigned = self.went_on = self.gone_home = False
        self.voted_against = set()
        self.records = []  # Those that it saved before the end.
        self.latest = {}  # The last event of each kind.
        self.moves = 0
        self._asleep_until = 0.0

    @property
    def is_seated(self):
        """Is it playing as a member, as far as it knows?"""
        return self.state == "playing" and self.key in self.peer.members

    @property
    def go_on(self):
        missing = self.latest.get(Missing)
        return missing.go_on if missing and missing.names else None

    @property
    def is_paused(self):
        return Paused in self.latest and self.latest[Paused].on

    @property
    def players(self):
        return self.latest[Started].players if Started in self.latest else ()

    def name_of(self, other):
        charter = self.peer.charter
        return charter.name_of(charter.keys.index(other.key)) if charter.knows(other.key) else None

    def vote_out(self, name):
        """One who has come back holds the name with another key, and so as another machine."""
        if self.order("remove", seat := self.players.index(name), True):
            key = self.log.script.players[seat].key
            self.voted_against |= {other for other in self.world.machines if other.key == key}

    def boot(self):
        if self.peer is None:
            self.latest, self._asleep_until = {}, 0.0
        if not self.gone_home:
            super().boot()

    def sleep(self, seconds):
        if self.peer:
            self._asleep_until = self.world.now + seconds
            super().sleep(seconds)

    def wake(self, when):
        super().wake(max(when, self._asleep_until))

    def close(self):
        """End the program in good order, which saves the record so far."""
        if self.peer and (record := self.peer.record()):
            self.records.append(record)
        self.crash()

    def order(self, method, *args, **options):
        """Say whether the peer took the player's order."""
        if self.state != "playing":
            return False
        self.resigned |= method == "leave"
        self.went_on |= method == "go_on"
        try:
            self.tell(method, *args, **options)
        except OrderRefused:
            return False
        if method == "leave" and not self.peer.charter.knows(self.key):
            self.world.after(0.001 if self.peer.settled else 1.1, self._go_home)
        return True

    def _go_home(self):
        """A spectator's program ends, unless it has been seated and has a notice to give."""
        if not (self.peer and self.peer.charter.knows(self.key)):
            self.gone_home = True
            self.close()

    def _carry_out(self, output):
        for event in (*output.recap, *output.events):
            if isinstance(event, Started):
                self.latest = {}
            self.latest[type(event)] = event
            self.moves += isinstance(event, Moved)
        super()._carry_out(output)
        self.world.notice(self, output)

    def _move(self, peer, view):
        if peer is not self.peer:
            return
        if self.is_paused or (Reading in self.latest and self.latest[Reading].seats):
            self.world.after(0.25, self._move, peer, view)
            return
        with suppress(IllegalMove):  # A regroup may have changed the table meanwhile.
            self.tell("move", view.seat, choose_move(view, "easy", self.world.rng))


class Table(World):
    machine_class = Laptop

    def __init__(self, *args, **terms):
        super().__init__(*args, **terms)
        self.slowest = 1  # In ticks.
        self.loss = 0.0  # The share of frames that are lost, and of those that come twice.
        self.silent = set()  # Pairs whose link stays up and carries nothing.
        self.disturbed = False  # Has any machine or link failed?
        self.notice = lambda machine, output: None
        self.watched = {}  # What to call when a frame has reached a machine.
        self._arriving = defaultdict(list)
        self._routes = {}

    @property
    def honest(self):
        return [machine for machine in self.machines if not machine.lies]

    @property
    def seated(self):
        return [machine for machine in self.machines if machine.is_seated]

    @property
    def is_over(self):
        return all(m.gone_home or m.state not in ("playing", "down") for m in self.machines)

    def heal(self):
        self.silent.clear()
        super().heal()

    def send(self, sender, key, frame):
        self.wire.append((sender, frame))
        if (route := self._routes.get((sender, key))) is None:
            receiver = next(machine for machine in self.machines if machine.key == key)
            route = self._routes[sender, key] = receiver, frozenset((sender, receiver))
        receiver, pair = route
        if (link := self._links.get(pair)) is None or pair in self.silent:
            return
        luck = self.rng.random()
        for _ in range(0 if luck < self.loss else 2 if luck < 2 * self.loss else 1):
            tick = int(self.now / TICK_S) + 1 + int(self.rng.random() * self.slowest)
            if tick not in self._arriving:
                self.at(tick * TICK_S, self._arrive, tick)
            self._arriving[tick].append((link, pair, sender, receiver, frame))

    def _arrive(self, tick):
        for link, pair, sender, receiver, frame in self._arriving.pop(tick):
            if self._links.get(pair) is not link:
                continue
            try:
                receiver.peer.receive(sender.key, frame, self.now)
            except Malformed as error:
                assert sender.lies or receiver.lies, f"an honest frame was refused: {error}"
                self._hang_up(pair)
            receiver.wake(self.now)
            if self.watched and frame in self.watched:
                self.watched[frame](receiver)

    def _hang_up(self, pair):
        self.cut.add(pair)
        self.relink()
        self.cut.remove(pair)
        self.after(0.1, self.relink)
