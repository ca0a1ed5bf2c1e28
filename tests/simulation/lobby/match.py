"""A match that began in a lobby, in the form in which `guarantees.check` reads one."""

from tests.support.simulator import Hearer


class Seat(Hearer):
    """All that was done under one key. A guest who never got the charter has no `peer`."""

    gone_home, lies, records, voted_against = False, None, (), ()

    def __init__(self, match, identity, program):
        super().__init__()
        self.identity, self.key, self.lasting = identity, identity.key, identity
        self.program, self.name = program, program.name
        self.peer = None
        self.disk = self.resigned = self.went_on = False
        self.shown = None  # The program's events until it took the charter.
        self._match = match

    @property
    def state(self):
        return self.peer.state if self.peer else "down"

    def take(self, peer, lasting):
        if self.shown is None:  # The first peer may be a resumed program's, which saw no lobby.
            self.shown = list(self.program.events)
        self.peer, self.lasting = peer, lasting or self.lasting
        self.start_over()

    def note(self, output):
        self.hear(output)
        self.disk |= bool(output.journal)
        self._match.wire += [(self, frame) for _, frame in output.frames]


class Match:
    """`owners` gives the identity and the program behind each key of the evening."""

    def __init__(self, charter, owners):
        self.charter = charter
        self.wire = []
        self.disturbed = False
        self._owners = owners
        self._seats = {}
        for key in charter.keys:
            self.seat_of(key)

    @property
    def machines(self):
        return list(self._seats.values())

    honest = machines  # A host that lies in the lobby plays its cards honestly.

    @property
    def host(self):
        return self._seats[self.charter.keys[0]]

    def seat_of(self, key):
        if key not in self._seats:
            self._seats[key] = Seat(self, *self._owners[key])
        return self._seats[key]
