"""PROTOCOL.md says enough for a second reader to agree with the vectors and the kept records."""

import json
from pathlib import Path

import pytest

from tests.vectors.checker import Refused, Verdict, check

VECTORS = Path(__file__).parent
FIXTURES = VECTORS.parent / "fixtures"

INDEX = json.loads((VECTORS / "index.json").read_text())
GOOD = [name for name, entry in INDEX.items() if entry["ok"]]
BAD = [
    name
    for name, entry in INDEX.items()
    if entry.get("layer") in ("framing", "signatures", "chain")
]
KEPT = json.loads((FIXTURES / "index.json").read_text())
RECORDS = sorted(
    path.relative_to(FIXTURES).as_posix() for path in FIXTURES.glob("format-1/*.talong")
)


def vector(name):
    return (VECTORS / f"{name}.talong").read_bytes()


@pytest.mark.parametrize("name", GOOD)
def test_a_good_vector_has_its_digest(name):
    entry = INDEX[name]
    assert check(vector(name)) == Verdict(entry["finished"], bytes.fromhex(entry["digest"]))


@pytest.mark.parametrize("name", RECORDS)
def test_a_kept_record_has_its_digest(name):
    assert check((FIXTURES / name).read_bytes()).digest.hex() == KEPT[name]["digest"]


@pytest.mark.parametrize("name", BAD)
def test_a_bad_vector_is_refused_at_its_layer_and_step(name):
    with pytest.raises(Refused) as caught:
        check(vector(name))
    assert caught.value.layer == INDEX[name]["layer"]
    assert INDEX[name]["step"] in (None, caught.value.step)
