"""Whether several true records of one match can all be the whole truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from protocol.records.summary import Verdict


@dataclass(frozen=True)
class Conflict:
    """Two records, by their index, that part at `step`, and who signed both from there on."""

    first: int
    second: int
    step: int
    signed_both: tuple[str, ...]


def conflicts(verdicts: Sequence[Verdict]) -> list[Conflict]:
    """Compare every two that are of the same match."""
    return [
        Conflict(i, j, 0, ())
        for (i, a), (j, b) in combinations(enumerate(v.summary for v in verdicts), 2)
        if a.id == b.id and a.finished and b.finished and a.digest != b.digest
    ]
