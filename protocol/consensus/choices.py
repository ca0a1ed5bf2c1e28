"""What the players have chosen, put together: to pause, to read, to adjourn, to vote one out.

Choices travel in heartbeats, so they need no step, and a member who is away makes none.
"""

from collections.abc import Callable

from msgspec.structs import replace

from protocol.consensus.failure_detector import Presence
from protocol.consensus.replica import Replica
from protocol.wire.messages import NO_CHOICES, Choices, PauseSwitch

READING_S = 180.0  # After a round. Past it, a score sheet that is left open holds no clock.
_FLIPS_AT_ONCE = 1000  # So that a liar cannot use up the switch's numbers, and jam it.
_MAX_FLIPS = (1 << 32) - 1


class TableChoices:
    def __init__(self, replica: Replica, presence: Presence) -> None:
        self.own = NO_CHOICES
        self._replica = replica
        self._presence = presence
        self._scored = 0
        self._reading_until = 0.0
        self._may_read = False
        self._has_offered_to_adjourn = False
        self._removes: tuple[int, ...] = ()  # The player's votes, also while they are held back.
        self._in_vain: tuple[bytes, float] | None = None  # At which head, and since when.

    def choose(self, **changes: object) -> None:
        self.own = replace(self.own, **changes)
        self._has_offered_to_adjourn |= self.own.adjourns

    def pause(self, on: bool, member: int) -> None:
        if on != self.is_paused:
            self.choose(pause=PauseSwitch(min(self.own.pause.flips + 1, _MAX_FLIPS), on, member))

    def vote_out(self, member: int, on: bool) -> None:
        others = {m for m in self._removes if m in self._replica.log.group.members} - {member}
        self._removes = tuple(sorted(others | {member} if on else others))
        self._in_vain = None
        self.choose(removes=self._removes)

    def hear(self, choices: Choices) -> None:
        """Of two who flip the switch at once, the one who restarts the clocks prevails."""
        ours, theirs = self.own.pause, choices.pause
        newer = (theirs.flips, not theirs.on) > (ours.flips, not ours.on)
        if newer and theirs.member < len(self._replica.log.charter.keys):
            self.choose(pause=replace(theirs, flips=min(theirs.flips, ours.flips + _FLIPS_AT_ONCE)))

    def advance(self, now: float) -> None:
        match = self._replica.log.script.match
        if (scored := match.round - 1 if match else 0) != self._scored:
            self._scored, self._reading_until = scored, now + READING_S
        self._may_read = now < self._reading_until
        if self._removes:
            self._show_or_hold_back_votes(now)

    def _show_or_hold_back_votes(self, now: float) -> None:
        """A pledge can forbid a removal until a regroup has closed that keeps the member.

        Nobody wishes for that one while the votes stand, so votes that are in vain give way to it.
        """
        presence, head = self._presence, self._replica.log.head
        since = self._in_vain[1] if self._in_vain and self._in_vain[0] == head else now
        spells = (now - since) // presence.patience()
        in_vain = self.voted_out and presence.away.keys() <= presence.overdue()
        if spells > 1 or not (spells or in_vain):
            since, spells = now, 0
        self._in_vain = head, since
        self.choose(removes=() if spells else self._removes)

    def of(self, member: int) -> Choices:
        return self.own if member == self._replica.me else self._presence.choices(member)

    @property
    def here(self) -> list[int]:
        absent = {*self._presence.away, *self._replica.exclusions.members}
        return [member for member in self._replica.log.group.members if member not in absent]

    def who(self, has_chosen: Callable[[Choices], bool]) -> list[int]:
        return [member for member in self.here if has_chosen(self.of(member))]

    @property
    def is_paused(self) -> bool:
        return self.own.pause.on

    @property
    def readers(self) -> list[int]:
        return self.who(lambda choices: choices.reading) if self._may_read else []

    @property
    def all_adjourn(self) -> bool:
        here = self.here
        return bool(here) and all(self.of(member).adjourns for member in here)

    @property
    def expected_back(self) -> set[int]:
        """Those who are not dropped unasked: they may have adjourned, trusting in our word."""
        members = self._replica.log.group.members if self._has_offered_to_adjourn else ()
        may_have_adjourned = {m for m in members if self.own.adjourns or self.of(m).adjourns}
        return self._presence.expected | may_have_adjourned

    @property
    def votes_needed(self) -> int:
        counted = set(self._replica.log.group.members) - self._replica.exclusions.members
        return len(counted) // 2 + 1

    @property
    def votes(self) -> dict[int, list[int]]:
        """For each member whom somebody would remove, who would."""
        votes: dict[int, list[int]] = {}
        for voter in self.here:
            for member in set(self.of(voter).removes) & set(self._replica.log.group.members):
                votes.setdefault(member, []).append(voter)
        return votes

    @property
    def voted_out(self) -> frozenset[int]:
        return frozenset(m for m, voters in self.votes.items() if len(voters) >= self.votes_needed)
