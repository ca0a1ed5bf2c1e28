"""Everything that this member signs, and the journal that keeps it from ever signing twice."""

from protocol.wire.charter import Charter
from protocol.wire.codec import Message, encode
from protocol.wire.identity import Identity
from protocol.wire.messages import Count, Evidence, Signed, Steps, Tick, Vote
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import B, Note, sign


class Woke(Message, tag="woke"):
    """The peer was started. Counting these makes its statuses rise across restarts."""


class Pledged(Message, tag="pledged"):
    group: Group


class Chose(Message, tag="chose"):
    """A move as the player chose it, to be made again if its step does not close."""

    turn: tuple[Count, Count, Count]
    move: str


Item = Woke | Pledged | Chose | Signed | Evidence | Steps


class Notary:
    def __init__(self, charter: Charter, identity: Identity) -> None:
        self.identity = identity
        self.member = charter.keys.index(identity.key)
        self.pledge = Pledge(())
        self.vote: Vote | None = None
        self.restarts = 0
        self._charter = charter
        self._ticks = 0
        self._unwritten: list[bytes] = []

    def sign(self, body: B) -> Note[B]:
        """The caller must `keep` whatever binds this member before it is sent."""
        return sign(self._charter, self.identity, body)

    def tick(self) -> Tick:
        self._ticks += 1
        return self.restarts, self._ticks

    def commit_to(self, group: Group) -> None:
        self.pledge = self.pledge.adding(group)
        self.keep(Pledged(group))

    def keep(self, item: Item) -> None:
        self._unwritten.append(encode(item))

    def hand_over(self) -> list[bytes]:
        items, self._unwritten = self._unwritten, []
        return items
