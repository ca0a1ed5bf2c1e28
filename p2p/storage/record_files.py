"""Reading a record file, whoever wrote it and however large it is."""

import os
from pathlib import Path

from protocol.records.file import MAX_RECORD, check_size


def read(path: Path) -> bytes:
    """Raises `OSError`, or `BadRecord` at once for a file past the limit."""
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size  # A pipe has none.
        check_size(size)
        # Asked for the limit outright, Python would set that much memory aside for each file.
        return file.read((size or MAX_RECORD) + 1)
