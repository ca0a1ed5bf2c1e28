"""Reading a journal back into a replica. A round that has a checkpoint is not checked again."""

from collections.abc import Callable, Iterator, Sequence

from protocol.consensus.replica import Replica
from protocol.wire.codec import decode
from protocol.wire.journal_items import Checkpoint, JournalItem
from protocol.wire.messages import Body, Entry, Evidence, Seal, Signed, Steps
from protocol.wire.signed import Verified, read

Progress = Callable[[int, int], None]


def restore(
    replica: Replica, stored: Sequence[JournalItem], progress: Progress | None
) -> list[object]:
    """Return the unsigned items, and then the signed ones that still matter."""
    unsigned = [item for item in stored if not isinstance(item, Signed)]
    return [*unsigned, *filter(None, replay(replica, stored, progress))]


def replay(
    replica: Replica, stored: Sequence[JournalItem], progress: Progress | None = None
) -> Iterator[Verified[Body] | None]:
    """Pause after each item that matters, and give it if it is a signed one."""
    replica.checkpoints = {item.start: item for item in stored if isinstance(item, Checkpoint)}
    for item in _skipping_rounds(replica, _counted(stored, progress)):
        note = None
        if isinstance(item, Steps):
            replica.extend(item.steps)
        elif isinstance(item, Evidence):
            replica.hear(item)
        elif isinstance(item, Signed) and (note := read(replica.log.charter, item)):
            replica.admit(note)
        yield note


def _counted(items: Sequence[JournalItem], progress: Progress | None) -> Iterator[JournalItem]:
    for done, item in enumerate(items):
        if progress:
            progress(done, len(items))
        yield item


def _skipping_rounds(replica: Replica, items: Iterator[JournalItem]) -> Iterator[JournalItem]:
    """Where a checkpoint starts, take its steps all at once, and give what else came with them."""
    while True:
        if checkpoint := replica.checkpoints.get(replica.log.head):
            steps, others = _gather(items, checkpoint.steps)
            if not steps:
                return
            replica.retrace(steps)
            yield from others
        elif (item := next(items, None)) is None:
            return
        else:
            yield item


def _gather(items: Iterator[JournalItem], count: int) -> tuple[list[bytes], list[JournalItem]]:
    steps: list[bytes] = []
    others: list[JournalItem] = []
    for item in items:
        if isinstance(item, Steps):
            steps += item.steps
            if len(steps) >= count:
                break
        elif not (isinstance(item, Signed) and isinstance(decode(item.body, Body), Entry | Seal)):
            others.append(item)
    return steps, others
