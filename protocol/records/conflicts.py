"""Whether several true records of one match can all be the whole truth."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from protocol.records.summary import Verdict


@dataclass(frozen=True)
class Conflict:
    """Two records, by their index, that part at `step`, and who signed the last step of both."""

    first: int
    second: int
    step: int
    signed_both: tuple[str, ...]


def conflicts(verdicts: Sequence[Verdict]) -> list[Conflict]:
    """Compare every two that are of the same match."""
    return [
        Conflict(i, j, step, tuple(name for name in a.branch.group if name in b.branch.group))
        for (i, a), (j, b) in combinations(enumerate(verdicts), 2)
        if a.summary.id == b.summary.id and (step := _fork(a, b)) is not None
    ]


def _fork(a: Verdict, b: Verdict) -> int | None:
    """Honest peers can part too: after one outcome, or by as little as a later regroup undoes."""
    pairs = enumerate(zip(a.branch.heads[1:], b.branch.heads[1:], strict=False))
    step = next((number for number, (ours, theirs) in pairs if ours != theirs), None)
    if step is None or a.summary.digest == b.summary.digest:
        return None
    undone = any(not v.summary.finished and step >= v.branch.firm_height for v in (a, b))
    return None if undone else step
