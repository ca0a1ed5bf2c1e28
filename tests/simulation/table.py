"""One match of an evening: machines that act as the program does, on a network that can fail."""

import itertools
import math
from collections import defaultdict
from contextlib import suppress

from engine import IllegalMove, choose_move
from protocol import Malformed, Moved, OrderRefused, Reading, Started
from tests.simulation import nothing_lost
from tests.simulation.reach import History, Situation
from tests.simulation.witness import Witness
from tests.support.simulator import Machine, World

TICK_S = 1 / 32  # Frames arrive on the tick, so that several share a poll, as on a real machine.
_SETTLE_S = 1.3  # A heartbeat, and its way there.


class Laptop(Witness, Machine):
    def __init__(self, world, identity, name):
        super().__init__(world, identity, name)
        self.moves = 0
        self._turn_began = None, 0.0
        self.stopped = False  # Has it adjourned, or stopped with all the others?
        self.is_put_away = False  # It is a phone's seat, and its player does nothing.
        self._asleep_until = self.started_at = 0.0

    @property
    def is_asleep(self):
        return self.world.now < self._asleep_until

    @property
    def is_awake(self):
        return self.state == "playing" and not self.is_asleep

    @property
    def last_news_at(self):
        return max(self.news_at, self._asleep_until, self.started_at)

    @property
    def players(self):
        return self.latest[Started].players if Started in self.latest else ()

    def vote_out(self, name):
        """One who has come back holds the name with another key, and so as another machine."""
        if self.order("remove", seat := self.players.index(name), True):
            self.deeds.voted_against.add(self.log.script.players[seat].key)

    def boot(self):
        if self.peer is None:
            self.latest, self._asleep_until, self.stopped = {}, 0.0, False
            self.started_at, self.was_resumed = self.world.now, bool(self.disk)
        if not self.gone_home:
            super().boot()
            if self.is_put_away:
                self.tell("step_away", True)

    def put_away(self, on):
        self.is_put_away = on
        self.tell("step_away", on)

    def sleep(self, seconds):
        if self.peer:
            self._asleep_until = self.world.now + seconds
            super().sleep(seconds)
            self.world.note_situation()
            self.world.after(seconds, self.world.relink)

    def wake(self, when):
        super().wake(max(when, self._asleep_until))

    def close(self):
        """End the program in good order, which saves the record so far."""
        if self.peer and (record := self.peer.record()):
            self.records.append(record)
        self.crash()

    def restore(self, backup):
        """Put an earlier journal in the place of this one."""
        self.crash()
        self.disk, self._copy, self._read = list(backup), None, 0
        self.deeds.copied = True

    def order(self, method, *args, **options):
        """Say whether the peer took the player's order."""
        if self.state != "playing" or self.is_put_away:
            return False
        self.deeds.resigned |= method == "leave"
        if method == "go_on":
            self.deeds.went_on_at.append(self.world.now)
        self.world.pause_ended |= method == "pause" and not args[0]
        try:
            self.tell(method, *args, **options)
        except OrderRefused:
            return False
        if method == "leave" and not self.peer.charter.knows(self.key):
            self.world.after(0.001 if self.peer.settled else 1.1, self._go_home)
        self.world.note_situation()
        return True

    def _go_home(self):
        """A spectator's program ends, unless it has been seated and has a notice to give."""
        if not (self.peer and self.peer.charter.knows(self.key)):
            self.gone_home = True
            self.close()

    def _poll(self, when):
        written, before = len(self.disk), (self.state, self.saw_a_pause)
        super()._poll(when)
        self.note_written(self.disk[written:], self.world.now)
        self.was_dropped |= self.state == "dropped"
        if before != (self.state, self.saw_a_pause):
            self.world.note_situation()
        if self.state == "superseded":  # The program ends, and its links with it.
            self.world.after(0.1, self._end, self.peer)

    def _end(self, peer):
        if peer is self.peer:
            self.close()

    def _carry_out(self, output):
        if output.events or output.recap:
            self.note_events(output, self.world.now)
            self.moves += sum(isinstance(event, Moved) for event in output.events)
        for event in output.events:
            if isinstance(event, Moved) and event.view.rules.catch:
                self._think_of_catching(event)
        super()._carry_out(output)
        self.world.notice(self, output)

    def _think_of_catching(self, moved):
        """Often after a play that leaves one card, called or not, and at times after any."""
        rng = self.world.rng
        if rng.random() < (0.5 if moved.view.counts[moved.seat] == 1 else 0.03):
            self.world.after(rng.choice((0, rng.uniform(0, 0.2))), self._catch, moved.seat)

    def _catch(self, seat):
        with suppress(IllegalMove):
            self.order("catch", seat)

    def _has_time(self, view):
        """When a turn's time has run out, the machine plays for its player."""
        if self._turn_began[0] is not view:
            self._turn_began = view, self.world.now
        return self.world.now - self._turn_began[1] < (self.charter.turn_time or math.inf)

    def _move(self, peer, view):
        if peer is not self.peer:
            return
        reading = Reading in self.latest and self.latest[Reading].seats
        own_turn = view.seat == self.latest.get(Started, view).seat
        if self.is_paused or reading or (self.is_put_away and own_turn and self._has_time(view)):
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
        self.passed_over = set()  # Pairs with no link, since another copy of one of them has it.
        self.disturbed = False  # Has any machine or link failed?
        self.pause_ended = False  # Has anybody asked for that?
        self.history = History(_SETTLE_S)
        self.facts = set()
        self.notice = lambda machine, output: None
        self.watched = {}  # What to call when a frame has reached a machine.
        self._arriving = defaultdict(list)
        self._routes = {}
        self.after(1, self._look_at_the_screens)

    @property
    def honest(self):
        return [machine for machine in self.machines if not machine.lies]

    @property
    def seated(self):
        return [machine for machine in self.machines if machine.is_seated]

    @property
    def is_over(self):
        return all(m.gone_home or m.state not in ("playing", "down") for m in self.machines)

    @property
    def pause_stands(self):
        return not self.pause_ended and len(self.honest) == len(self.machines)

    def add_copy(self, original, journal):
        """A second machine with the same seat. It has no link until it is started."""
        copy = Laptop(self, original.identity, original.name)
        copy.lasting, copy.attended, copy.lies = original.lasting, original.attended, original.lies
        copy.deeds = original.deeds
        self.passed_over |= {frozenset((copy, other)) for other in self.machines}
        self.machines.append(copy)
        copy.restore(journal)
        return copy

    def heal(self):
        self.silent.clear()
        super().heal()

    def relink(self):
        """Old links go first, since a key's link may be moving from one copy to the other."""
        pairs = {frozenset(pair): pair for pair in itertools.combinations(self.machines, 2)}
        down = self.cut | self.passed_over
        wanted = {pair for pair, (a, b) in pairs.items() if a.peer and b.peer} - down
        for pair in [pair for pair in self._links if pair not in wanted]:
            del self._links[pair]
            self._tell_both("unlinked", *pairs[pair])
        # A new link takes a handshake, which neither silence nor a sleeper allows.
        new = wanted - self._links.keys() - self.silent
        for pair in [p for p in pairs if p in new and not any(m.is_asleep for m in p)]:
            self._links[pair] = object()
            self._tell_both("linked", *pairs[pair])
        self._routes = {}
        for pair, link in self._links.items():
            a, b = pairs[pair]
            self._routes[a, b.key], self._routes[b, a.key] = (b, pair, link), (a, pair, link)
        self.note_situation()

    def note_situation(self):
        members = [m for m in self.machines if m.peer and m.peer.charter.knows(m.key)]
        for machine in self.machines:
            machine.stopped |= machine.state == "adjourned" or (machine.attended and not members)
        situation = Situation(
            awake=frozenset(machine for machine in self.machines if machine.is_awake),
            links=frozenset(self._links.keys() - self.silent),
            paused=frozenset(m for m in self.machines if m.saw_a_pause and self.pause_stands),
            stopped=frozenset(machine for machine in self.machines if machine.stopped),
            spectators=frozenset(self.machines) - set(members),
            lingering=frozenset(m for m in self.machines if m.peer and m.state != "playing"),
        )
        self.history.note(self.now, situation)

    def send(self, sender, key, frame):
        self.wire.append((sender, frame))
        route = self._routes.get((sender, key))
        if route is None or route[1] in self.silent:
            return
        luck = self.rng.random()
        for _ in range(0 if luck < self.loss else 2 if luck < 2 * self.loss else 1):
            tick = int(self.now / TICK_S) + 1 + int(self.rng.random() * self.slowest)
            if tick not in self._arriving:
                self.at(tick * TICK_S, self._arrive, tick)
            self._arriving[tick].append((sender, frame, *route))

    @staticmethod
    def _tell_both(what, a, b):
        a.tell(what, b.key)
        b.tell(what, a.key)

    def _look_at_the_screens(self):
        nothing_lost.waits_are_explained(self, self.now)
        nothing_lost.pause_has_lasted(self)
        self.after(1, self._look_at_the_screens)

    def _arrive(self, tick):
        for sender, frame, receiver, pair, link in self._arriving.pop(tick):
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
