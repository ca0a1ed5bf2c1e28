"""The key that a name keeps from table to table."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from p2p import StorageError
from p2p.storage.lasting_keys import load_or_make
from protocol import Identity


def key(folder, name):
    return load_or_make(folder, name, Identity.fresh).key


def test_a_name_keeps_its_key_however_it_is_written_and_has_it_to_itself(tmp_path):
    assert key(tmp_path, "Åsa") == key(tmp_path, " a\u030aSA ")
    assert len({key(tmp_path, name) for name in ("Åsa", "Asa", "../Åsa", "CON", "")}) == 5
    assert key(tmp_path / "another home", "Åsa") != key(tmp_path, "Åsa")


def test_two_windows_that_start_together_get_one_key(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(key, [tmp_path] * 4, ["Åsa"] * 4))) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mode bits")
def test_only_the_owner_can_read_a_key(tmp_path):
    key(tmp_path / "keys", "Åsa")
    (path,) = tmp_path.glob("keys/*.key")
    assert (path.stat().st_mode & 0o777, path.parent.stat().st_mode & 0o777) == (0o600, 0o700)


def test_a_damaged_key_is_refused_and_never_replaced(tmp_path):
    key(tmp_path, "Åsa")
    (path,) = tmp_path.glob("*.key")
    data = path.read_bytes()
    flipped = [data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :] for at in range(len(data))]
    for damaged in (b"", data[:-1], data + b"\n", *flipped):
        path.write_bytes(damaged)
        with pytest.raises(StorageError, match="damaged or from a newer"):
            key(tmp_path, "Åsa")
        assert path.read_bytes() == damaged
