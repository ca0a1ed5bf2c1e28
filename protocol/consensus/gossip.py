"""Who is sent what.

A member sends its own messages down every link, and passes on another's only to those who say that
they have no link to its author. Whatever is lost anyway, a `Have` brings back within a heartbeat.
"""

from collections.abc import Callable, Collection
from typing import Any

from protocol.consensus.replica import Replica
from protocol.wire.charter import Charter
from protocol.wire.codec import MAX_FRAME, encode
from protocol.wire.messages import MAX_BATCH, MAX_HOLDS, Evidence, Frame, Have, Placed, Steps
from protocol.wire.signed import Note

BATCH_BYTES = MAX_FRAME // 8
FORK_STEPS = 16  # How far back to start for a peer whose head is not in our log.


class Gossip:
    def __init__(
        self, charter: Charter, me: int | None, links_of: Callable[[int], Collection[int]]
    ) -> None:
        self.links: dict[bytes, Have | None] = {}  # What each has last said that it has.
        self._charter = charter
        self._me = me
        self._links_of = links_of
        self._outbox: list[tuple[bytes, bytes]] = []

    def member_at(self, key: bytes) -> int | None:
        return self._charter.keys.index(key) if key in self._charter.keys else None

    def linked_members(self) -> set[int]:
        return {member for member, key in enumerate(self._charter.keys) if key in self.links}

    def spread(self, news: Note[Any] | Evidence | Steps) -> None:
        if self._me is None:
            return
        keys = [key for key in self.links if self._needs(self.member_at(key), news)]
        self.send(keys, news.signed if isinstance(news, Note) else news)

    def _needs(self, member: int | None, news: Note[Any] | Evidence | Steps) -> bool:
        if isinstance(news, Evidence):
            return True
        if isinstance(news, Steps):
            return member is None  # Members close steps for themselves.
        if member is None:
            return not isinstance(news.body, Placed)
        if news.member == self._me:
            return True
        return news.member != member and news.member not in self._links_of(member)

    def announce(self, replica: Replica) -> None:
        log = replica.log
        holds = tuple(name for name, _ in replica.holds(open_step=True))[:MAX_HOLDS]
        head, ballot = log.page.previous, log.group.ballot
        self.send(self.links, Have(self._charter.id, log.page.number, head, ballot, holds))

    def answer(self, key: bytes, have: Have, replica: Replica) -> None:
        """Send a peer what its `Have` shows that it lacks."""
        if key not in self.links or self._me is None:
            return
        self.links[key] = have
        log = replica.log
        height = log.heights.get(have.head)
        if have.table != self._charter.id:
            self.show_charter(key)
        elif height == log.page.number:
            for name, frame in replica.holds(open_step=self.member_at(key) is not None):
                if name not in have.holds:
                    self.send([key], frame)
        elif height is not None:
            self.send([key], _batch(log.steps, height, at_least=1))
        elif have.ballot < log.group.ballot:
            first = max(0, min(have.height, log.page.number) - FORK_STEPS)
            self.send([key], _batch(log.steps, first, at_least=2 * FORK_STEPS))

    def show_charter(self, key: bytes) -> None:
        """To one who holds another charter from our host, ours is evidence."""
        self.send([key], Evidence((), self._charter.data))

    def send(self, keys: Collection[bytes], frame: Frame) -> None:
        if keys:
            data = encode(frame)
            self._outbox += [(key, data) for key in keys]

    def hand_over(self) -> list[tuple[bytes, bytes]]:
        frames, self._outbox = self._outbox, []
        return frames


def _batch(steps: list[bytes], first: int, *, at_least: int) -> Steps:
    batch: list[bytes] = []
    size = 0
    for step in steps[first : first + MAX_BATCH]:
        size += len(step) + 8
        if size > (MAX_FRAME - 16 if len(batch) < at_least else BATCH_BYTES):
            break
        batch.append(step)
    return Steps(tuple(batch))
