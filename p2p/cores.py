"""The threads that the protocol borrows for its proofs."""

import functools
import os
from concurrent.futures import ThreadPoolExecutor

from protocol import lend_cores

_MAX_CORES = 4


@functools.cache
def use_all_cores() -> None:
    """Spread the proofs of this whole process over the cores: the protocol starts no thread."""
    if helpers := min(_MAX_CORES, os.cpu_count() or 1) - 1:
        lend_cores(ThreadPoolExecutor(helpers, "talong-deck"))
