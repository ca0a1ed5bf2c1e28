"""Everything that this member signs. What binds it is journalled in the same call."""

from collections.abc import Iterable
from typing import TypeVar

from protocol.consensus.replica import Replica
from protocol.outbox import Outbox
from protocol.wire.identity import Identity
from protocol.wire.journal_items import Pledged, Woke
from protocol.wire.messages import Heartbeat, Regroup, Say, Tick, Unpledged, Vote
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import Verified, sign

G = TypeVar("G", Regroup, Vote)
U = TypeVar("U", bound=Unpledged)


class Signer:
    def __init__(
        self,
        identity: Identity,
        lasting: Identity | None,
        replica: Replica,
        outbox: Outbox,
        journal: Iterable[object],
    ) -> None:
        self.identity = identity
        self.lasting = lasting
        self.pledge = Pledge(())
        self.voted: bytes | None = None  # The head of its latest vote.
        self._replica = replica
        self._outbox = outbox
        self._restarts = self._ticks = 0
        for item in journal:
            match item:
                case Woke():
                    self._restarts += 1
                case Pledged(group=group):
                    self.pledge = self.pledge.adding(group)
                case Verified(body=Vote(head=head)):
                    self.voted = head
        outbox.keep(Woke())

    @property
    def member(self) -> int:
        assert self._replica.me is not None
        return self._replica.me

    def sign(self, body: U) -> Verified[U]:
        note = sign(self._replica.log.charter, self.identity, body)
        if not isinstance(body, Heartbeat | Say):
            self._outbox.keep(note.signed)
        return note

    def sign_for(self, group: Group, body: G) -> Verified[G]:
        """The pledge is written first, so that no crash frees a ballot for a second use."""
        if group not in self.pledge.signed:
            self.pledge = self.pledge.adding(group)
            self._outbox.keep(Pledged(group))
        if isinstance(body, Vote):
            self.voted = body.head
        note = sign(self._replica.log.charter, self.identity, body)
        self._outbox.keep(note.signed)
        return note

    def tick(self) -> Tick:
        self._ticks += 1
        return self._restarts, self._ticks
