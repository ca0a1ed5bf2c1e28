"""How long a seat has waited for others, and what is due when that has gone on too long."""

from collections.abc import Iterable

from p2p.limits import Timings
from protocol import GameEvent, Missing, Outnumbered, Started


class LongWaits:
    """A seat is *alone* when it reaches nobody, and *stuck* when play cannot go on by itself."""

    def __init__(self, timings: Timings, grace: float, now: float, *, resumed: bool) -> None:
        self._timings = timings
        self._grace = grace
        self._now = self._in_company_at = self._free_at = self._looked_around_at = now
        self._just_resumed = resumed
        self._outnumbered = self._needs_a_person = False

    def follow(self, events: Iterable[GameEvent], now: float, *, alone: bool) -> None:
        self._now = now
        if not (self._outnumbered or self._needs_a_person):
            self._free_at = now
        if not alone:
            self._in_company_at, self._just_resumed = now, False
        for event in events:
            match event:
                case Started():
                    self._outnumbered = self._needs_a_person = False
                case Outnumbered(missing):
                    self._outnumbered = bool(missing)
                case Missing(names, go_on):
                    self._needs_a_person = bool(names) and go_on != "after_grace"

    @property
    def stuck_too_long(self) -> bool:
        return self._now - self._free_at > max(self._timings.outnumbered, self._grace)

    @property
    def deserted(self) -> bool:
        """Has it been alone for so long that the others may have gone for good?"""
        patience = max(self._timings.deserted, 0 if self._just_resumed else self._grace)
        return self._now - self._in_company_at > patience

    @property
    def nobody_to_watch(self) -> bool:
        return self._now - self._in_company_at > max(self._timings.host_silent, self._grace)

    def take_look_around(self) -> bool:
        """Is it time, again, to look for a record that says how the match ended?"""
        last = max(self._in_company_at, self._looked_around_at)
        if due := self._now - last > self._timings.look_around:
            self._looked_around_at = self._now
        return due
