"""Who is here, who is away, and who has kept the table waiting too long.

These are one peer's opinions, from its own clock. They lead to a regroup, never to a charge.
"""

from collections.abc import Collection

from protocol.wire.messages import NO_CHOICES, Choices, Heartbeat, HeartbeatWithChoices, Stance

HEARTBEAT_S = 1.0
SILENCE_S = 4.0  # Without a sign of life for this long, a member is away.
PATIENCE_S = 10.0  # The least time for work that needs no person: an old laptop shuffles slowly.
ASLEEP_S = 3.0  # A gap this long in our own running says nothing about the others.

_UNHEARD = Stance((), 0, None, None, impatient=False, ended=False)


class Presence:
    def __init__(self, grace: float, now: float) -> None:
        self.away: dict[int, float] = {}  # Since when.
        self.late: set[int] = set()
        self.expected: set[int] = set()  # Not linked with since this peer resumed.
        self._grace = grace
        self._latest: dict[int, Heartbeat] = {}
        self._heard: dict[int, float] = {}
        self._owed: tuple[set[int], float] = set(), 0.0  # By whom, and the time that they have.
        self._owed_since = now
        self._head = b""
        self._head_since = now
        self._now = now

    def stance(self, member: int) -> Stance:
        return self._latest[member].stance if member in self._latest else _UNHEARD

    def choices(self, member: int) -> Choices:
        latest = self._latest.get(member)
        return latest.choices if isinstance(latest, HeartbeatWithChoices) else NO_CHOICES

    def expect_all_back(self) -> None:
        self.expected = set(self._heard)

    def meet(self, member: int) -> None:
        """Only a link shows that a member is back: anybody can replay an old heartbeat."""
        self.expected.discard(member)

    def hear(self, member: int, heartbeat: Heartbeat, now: float) -> bool:
        """Take a sign of life, and say whether it is news."""
        self.advance(now)
        known = self._latest.get(member)
        if member not in self._heard or (known and known.tick >= heartbeat.tick):
            return False
        self._latest[member], self._heard[member] = heartbeat, now
        if self.away.pop(member, None) is not None:
            self._forgive()
        return True

    def lose(self, member: int, now: float) -> None:
        self.advance(now)
        if member in self._heard:
            self.away.setdefault(member, now)

    def advance(self, now: float) -> None:
        gap, self._now = now - self._now, now
        if gap > ASLEEP_S:
            self._heard = dict.fromkeys(self._heard, now)
            self.restart_clocks()
        for member, heard in self._heard.items():
            if now - heard >= SILENCE_S:
                self.away.setdefault(member, heard)

    def restart_clocks(self) -> None:
        self.away = dict.fromkeys(self.away, self._now)
        self._forgive()

    def follow(self, head: bytes, others: Collection[int]) -> None:
        if head != self._head:
            self._head, self._head_since = head, self._now
            self._heard = {member: self._heard.get(member, self._now) for member in others}
            self.away = {member: since for member, since in self.away.items() if member in others}
            self._forgive()

    def _forgive(self) -> None:
        """Start all clocks on work anew: the table has moved, or somebody could not be asked."""
        self._owed_since = self._now
        self.late.clear()

    @property
    def waited(self) -> float:
        """Seconds since the last step closed."""
        return self._now - self._head_since

    @property
    def now(self) -> float:
        return self._now

    def patience(self, thinking_s: float = 0.0) -> float:
        return max(thinking_s + max(self._grace, SILENCE_S), PATIENCE_S)

    def wait_for(self, debtors: set[int], thinking_s: float) -> None:
        """Note whom the open step waits for. They are late once that has gone on too long.

        A mover who now owes only its seal gets a new clock: its thinking was no delay.
        """
        allowed_s = self.patience(thinking_s)
        if (debtors, thinking_s) != self._owed:
            self._owed, self._owed_since = (debtors, thinking_s), self._now
        elif self._now - self._owed_since >= allowed_s:
            self.late |= debtors

    def wait_left(self, member: int) -> float:
        return max(0.0, self.away[member] + self._grace - self._now)

    def overdue(self) -> set[int]:
        return {member for member in self.away if not self.wait_left(member)}

    def deadline(self) -> float:
        waits = (self.wait_left(member) for member in self.away)
        return self._now + min((wait for wait in waits if wait), default=HEARTBEAT_S)
