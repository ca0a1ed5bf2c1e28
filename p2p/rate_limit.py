"""Holding others to a rate."""

import time
from collections.abc import Callable


class TokenBucket:
    """Allows `amount` at once, and as much again every `seconds`."""

    def __init__(
        self, amount: float, seconds: float, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._now = now
        self._amount = amount
        self._rate = amount / seconds
        self._left = amount
        self._counted_at = self._now()

    @property
    def left(self) -> float:
        now = self._now()
        self._left = min(self._amount, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left

    def take(self) -> bool:
        """Spend one, if there is one."""
        if self.left < 1:
            return False
        self._left -= 1
        return True

    def give_back(self) -> None:
        self._left += 1

    def borrow(self, cost: float) -> float:
        """Spend regardless, and return the seconds until any debt is paid off."""
        self._left = self.left - cost
        return max(0.0, -self._left / self._rate)
