"""`verify` checks shuffles in batches and signatures ahead, and finds what it would without."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from protocol import BadRecord, deck, replay, verify
from protocol.deck import BadProof, batching, parallel, shuffle_proof
from protocol.deck.curve import BASE, secret_times
from protocol.game.steps import Shuffle
from protocol.records.file import RecordReader
from tests.support.simulator import World
from tests.vectors.forge import Forge
from tests.vectors.index import FIXTURES, INDEX, KEPT, vector


@pytest.fixture
def helpers(monkeypatch):
    with ThreadPoolExecutor(2) as pool:
        monkeypatch.setattr(parallel, "_helpers", pool)
        yield


def outcome(check, record):
    try:
        return check(record)
    except BadRecord as error:
        return str(error)


def one_by_one(record):
    with mock.patch.object(parallel, "_helpers", None):
        return RecordReader(record).verify(None)


@pytest.mark.usefixtures("helpers")
@pytest.mark.parametrize("name", INDEX)
def test_every_vector_comes_out_the_same(name):
    assert outcome(verify, vector(name)) == outcome(one_by_one, vector(name))


@pytest.mark.usefixtures("helpers")
def test_a_signature_that_is_read_before_its_signer_is_seated_still_counts():
    name = "format-2/latecomer.talong"
    assert verify((FIXTURES / name).read_bytes()).summary.digest == KEPT[name]["digest"]


@pytest.mark.parametrize("terms", [batching.MAX_TERMS, 300])
@pytest.mark.parametrize("scalar", [1, 2], ids=["cards", "permutation"])
def test_a_false_shuffle_that_all_played_on_from_is_traced_to_its_author(
    monkeypatch, terms, scalar
):
    """All else in this record is sound, so only the batch can find it out."""
    world, write = World(seed=1).start(), Shuffle.write

    def spoil(spec, author):
        data = bytearray(write(spec, author))
        data[-32 * (scalar - 1) - 1] ^= author.member == 1
        return bytes(data)

    with (
        mock.patch.object(Shuffle, "write", spoil),
        mock.patch.object(shuffle_proof, "require_sum"),
    ):
        world.finish()
        forge = Forge(world)
        shuffles = (page for page, _ in forge.pages() if isinstance(page.spec, Shuffle))
        step = next(page.number for page in shuffles if page.spec.authors == (1,))
    monkeypatch.setattr(batching, "MAX_TERMS", terms)
    for check in (verify, replay):
        with pytest.raises(BadRecord, match=rf"step {step}\. P1 tampered with the deck"):
            check(forge.record)


def test_false_equations_cannot_cancel_out():
    def work():
        batching.require_sum(secret_times(5, BASE), [6], [BASE], "one too many")
        batching.require_sum(secret_times(5, BASE), [4], [BASE], "one too few")

    with pytest.raises(BadProof, match="one too many"):
        batching.in_batches(work)


def test_a_sound_record_is_read_once_and_leaves_no_batch_behind():
    with mock.patch.object(deck, "check_key", wraps=deck.check_key) as check_key:
        verify(vector("finished"))
    assert check_key.call_count == 2
    with pytest.raises(BadProof):
        batching.require_sum(BASE, [2], [BASE], "false")
