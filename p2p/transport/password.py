"""Proving a shared password with SPAKE2, bound to the two keys of one link.

Nothing that is sent allows guessing offline, and the listener confirms last, so each guess costs
a stranger one of a few tries.
"""

import hashlib
import hmac
import unicodedata
from collections.abc import Callable

from p2p import limits
from p2p.rate_limit import TokenBucket

_MINUTE = 60


def hash_password(password: str | None) -> bytes | None:
    """What stands in for the password from here on. Keyboards differ in how they compose é."""
    if not password:
        return None
    text = unicodedata.normalize("NFKC", password).encode(errors="backslashreplace")
    return hashlib.sha256(b"talong/1/password" + text).digest()


class Exchange:
    """One side of one exchange. Pure Python and slow: make and finish it off the event loop."""

    def __init__(self, secret: bytes, dialler: bytes, listener: bytes, *, dialling: bool) -> None:
        import spake2  # slow to import, and most tables are open

        side = spake2.SPAKE2_A if dialling else spake2.SPAKE2_B
        self._spake = side(secret, idA=dialler, idB=listener)
        self.element: bytes = self._spake.start()

    def finish(self, theirs: bytes) -> tuple[bytes, bytes] | None:
        """The codes by which dialler and listener confirm, or None for a bad element."""
        try:
            key = self._spake.finish(theirs)
        except Exception:  # the library's errors for a bad point have no narrower base
            return None
        return hmac.digest(key, b"dialler", "sha256"), hmac.digest(key, b"listener", "sha256")


class Tries:
    """Wrong guesses. One address runs out long before the table does, so it locks out no other."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._table = TokenBucket(limits.TRIES_PER_TABLE, _MINUTE, now)
        self._by_ip: dict[str, TokenBucket] = {}

    def take(self, ip: str) -> bool:
        self._by_ip = {
            other: tries
            for other, tries in self._by_ip.items()
            if tries.left < limits.TRIES_PER_ADDRESS
        }
        own = self._by_ip.setdefault(ip, TokenBucket(limits.TRIES_PER_ADDRESS, _MINUTE, self._now))
        return own.left >= 1 and self._table.take() and own.take()

    def give_back(self, ip: str) -> None:
        """A right guess costs nothing."""
        self._table.give_back()
        if ip in self._by_ip:
            self._by_ip[ip].give_back()
