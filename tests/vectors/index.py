"""The vectors and the kept records, by their paths, each with what is expected of it."""

import json
from pathlib import Path

VECTORS = Path(__file__).parent
FIXTURES = VECTORS.parent / "fixtures"


def _load(folder):
    return json.loads((folder / "index.json").read_text(encoding="utf-8"))


INDEX = _load(VECTORS) | {f"version-2/{n}": e for n, e in _load(VECTORS / "version-2").items()}
SOUND = [name for name, expected in INDEX.items() if expected["ok"]]
FALSE = [name for name, expected in INDEX.items() if not expected["ok"]]
KEPT = _load(FIXTURES)


def vector(name):
    return (VECTORS / f"{name}.talong").read_bytes()
