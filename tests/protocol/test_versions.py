"""A program that speaks a newer version still reads all that an older one wrote."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import protocol
from engine import Rules
from protocol import (
    VERSION,
    Charter,
    Identity,
    Malformed,
    Moved,
    Player,
    WrongVersion,
    check_version,
)
from tests.support.simulator import QUICK_PESTEN, World

READER = """
import pickle, sys
from protocol import VERSION, Charter, Identity, Moved, Peer, check_version, verify

record, charter, seed, journal = pickle.load(sys.stdin.buffer)
for version in range(1, VERSION + 1):
    check_version(version)
charter = Charter.read(charter)
events = Peer(charter, Identity(seed), journal, 0.0).poll(0.0).events
moves = sum(isinstance(event, Moved) for event in events)
print(VERSION, charter.version, verify(record).summary.finished, moves)
"""


def sign(rules=QUICK_PESTEN, **version):
    host = Identity(bytes(32))
    players = [Player("Host", host.key), Player("Bot", None)]
    return Charter.sign(
        host, name="T", rules=rules, players=players, turn_time=0, grace=0, **version
    )


def test_another_version_says_who_must_upgrade():
    with pytest.raises(WrongVersion, match="Upgrade yours") as refusal:
        check_version(VERSION + 1)
    assert refusal.value.code == "wrong_version"
    with pytest.raises(WrongVersion, match="Its players must upgrade"):
        check_version(0)


def test_a_charter_is_of_the_first_version_unless_another_that_we_speak_is_asked_for():
    assert sign().version == 1
    with pytest.raises(WrongVersion):
        sign(version=VERSION + 1)


def test_a_charter_refuses_rules_of_a_format_above_its_version():
    newer = mock.patch.object(Rules, "from_data", return_value=mock.Mock(format=2))
    with newer, pytest.raises(Malformed, match="too new"):
        sign()


def test_raising_the_version_breaks_no_record_or_journal(tmp_path):
    source = Path(protocol.__file__).parent
    codec = shutil.copytree(source, tmp_path / "protocol") / "wire" / "codec.py"
    raised = codec.read_text().replace(f"\nVERSION = {VERSION}", f"\nVERSION = {VERSION + 1}")
    codec.write_text(raised)
    world = World(seed=9, people=2).start()
    host = world.machines[0]
    assert world.run(lambda: len(host.seen(Moved)) == 2)
    record = (Path(__file__).parents[1] / "vectors" / "finished.talong").read_bytes()
    stored = pickle.dumps((record, world.charter.data, host.identity.seed, host.disk))
    said = subprocess.check_output([sys.executable, "-c", READER], input=stored, cwd=tmp_path)
    assert said.decode().split() == [str(VERSION + 1), str(VERSION), "True", "2"]
