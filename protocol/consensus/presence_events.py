"""Turns changes in who is here into events, each told once."""

from collections.abc import Collection

from protocol.consensus.failure_detector import Presence
from protocol.events import Away, Back, Impatient, Outnumbered
from protocol.log.chain import Log
from protocol.outbox import Outbox


class PresenceEvents:
    def __init__(self, presence: Presence, outbox: Outbox) -> None:
        self._presence = presence
        self._tell = outbox.tell
        self._away: set[int] = set()
        self._impatient: set[int] = set()
        self._missing: tuple[str, ...] = ()

    def tell(self, log: Log, leaving: Collection[int], *, outnumbered: bool) -> None:
        presence, script, name_of = self._presence, log.script, log.charter.name_of
        staying = [member for member in log.group.members if member not in leaving]

        # A seat can have changed only if somebody is away, or was.
        concerned = range(len(script.players)) if presence.away or self._away else ()
        seats = {seat for seat in concerned if script.owner(seat) in staying}
        away = {seat for seat in seats if script.owner(seat) in presence.away}
        for seat in sorted(away - self._away):
            self._tell(Away(seat, presence.wait_left(script.owner(seat))))
        for seat in sorted((self._away & seats) - away):
            self._tell(Back(seat))

        impatient = {member for member in staying if presence.stance(member).impatient}
        for member in sorted(impatient - self._impatient):
            self._tell(Impatient(name_of(member)))

        missing = tuple(name_of(m) for m in staying if outnumbered and m in presence.away)
        if missing != self._missing:
            self._tell(Outnumbered(missing))

        self._away, self._impatient, self._missing = away, impatient, missing
