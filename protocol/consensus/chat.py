"""Chat, from members and spectators alike: each line once, and no faster than people write."""

from collections.abc import Collection

from protocol.events import Chat
from protocol.outbox import Outbox
from protocol.wire.messages import Say, Tick
from protocol.wire.sanitize import MAX_CHAT, clean

LINES_PER_MINUTE = 60
# A slow link hands lines over in a heap, so more are heard at once than may be said at once.
_HEAP_S = 90.0


class ChatRoom:
    def __init__(self, outbox: Outbox) -> None:
        self._tell = outbox.tell
        self._latest: dict[bytes, tuple[Tick, float]] = {}  # And until when their lines last.

    def hear(self, key: bytes, name: str, say: Say, now: float, *, spectator: bool) -> bool:
        """Tell the line, and say whether it is one to pass on."""
        tick, busy_until = self._latest.get(key, ((0, 0), now))
        if say.tick <= tick or busy_until - now >= _HEAP_S:
            return False
        self._latest[key] = say.tick, max(busy_until, now) + 60 / LINES_PER_MINUTE
        if text := clean(say.text, MAX_CHAT):
            self._tell(Chat(name, text, spectator))
        return True

    def forget(self, keys: Collection[bytes]) -> None:
        for key in keys:
            self._latest.pop(key, None)
