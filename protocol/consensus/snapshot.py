"""All that a peer must remember at the end of a round, so that resuming can start from there."""

from collections.abc import Sequence
from typing import Self

import msgspec

from protocol.consensus.replica import Replica
from protocol.errors import BadJournal
from protocol.log.chain import LogNotes
from protocol.wire.codec import MAX_FRAME, Message, decode, encode
from protocol.wire.journal_items import Lasting, Snapshot
from protocol.wire.messages import BoundLeave, Count, Hash, Signed

_START = encode(Snapshot(b""))[:-2]  # Up to the length of its notes.


class PeerNotes(Message):
    """`heads` are those that the leave `notices` name, by their height."""

    log: LogNotes
    lasting: tuple[Lasting, ...]
    notices: tuple[Signed, ...]
    heads: dict[Count, Hash]

    @classmethod
    def of(cls, replica: Replica, lasting: Sequence[Lasting]) -> Self:
        notices = replica.exclusions.notices.values()
        heads = {n.body.step: n.body.previous for n in notices if isinstance(n.body, BoundLeave)}
        return cls(replica.log.notes(), tuple(lasting), tuple(n.signed for n in notices), heads)

    @classmethod
    def read(cls, item: bytes) -> Self:
        try:
            return msgspec.msgpack.decode(decode(item, Snapshot).notes, type=cls)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise BadJournal from error

    def as_item(self) -> Snapshot | None:
        """None if it is too large to be read back."""
        data = msgspec.msgpack.encode(self)
        return Snapshot(data) if len(data) <= MAX_FRAME // 2 else None


def is_snapshot(item: bytes) -> bool:
    """Can a `Peer` start from this journal item, and read the `earlier` ones later?"""
    return item.startswith(_START)
