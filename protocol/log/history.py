"""What a log keeps of its closed steps: their bytes and heads, and the rounds that they scored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from protocol.log.open_step import OpenStep
from protocol.wire.codec import decode
from protocol.wire.journal_items import Checkpoint
from protocol.wire.messages import Step


class Earlier(NamedTuple):
    """The first `steps` of a log, which are slow to `read`. A few of their `heads` are at hand."""

    steps: int
    heads: Mapping[int, bytes]
    read: Callable[[], "History"]


@dataclass
class History:
    """The lists begin after the `earlier` steps, if there are any. The methods cover those too."""

    heads: list[bytes]  # Before each step, and after the last.
    steps: list[bytes] = field(default_factory=list)
    scored: list[bytes] = field(default_factory=list)  # A digest for each round.
    checkpoints: list[Checkpoint] = field(default_factory=list)
    # No closed entries say what was right at these heights.
    regrouped: dict[int, OpenStep] = field(default_factory=dict)
    earlier: Earlier | None = None

    @property
    def height(self) -> int:
        return self._first + len(self.steps)

    @property
    def _first(self) -> int:
        return self.earlier.steps if self.earlier else 0

    def head_at(self, height: int) -> bytes:
        if self.earlier and height < self._first:
            return self.earlier.heads.get(height) or self.earlier.read().head_at(height)
        return self.heads[height - self._first]

    def step_at(self, number: int) -> OpenStep | Step:
        """A place where a regroup closed is given as it stood."""
        if self.earlier and number < self._first:
            return self.earlier.read().step_at(number)
        return self.regrouped.get(number) or decode(self.steps[number - self._first], Step)

    def steps_from(self, number: int, count: int) -> list[bytes]:
        if self.earlier and number < self._first:
            steps = self.earlier.read().steps_from(number, count)
            return steps + self.steps[: count - len(steps)]
        return self.steps[number - self._first : number - self._first + count]

    def whole(self) -> "History":
        if self.earlier is None:
            return self
        before = self.earlier.read()
        return History(
            before.heads + self.heads[1:],
            before.steps + self.steps,
            before.scored + self.scored,
            before.checkpoints + self.checkpoints,
            before.regrouped | self.regrouped,
        )
