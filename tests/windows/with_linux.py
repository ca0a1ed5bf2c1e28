"""Talong, installed for Windows and run by Wine, alone and at a table with Linux.

`.ci/wine` installs it and runs this file, which the suite passes over.
"""

import subprocess

import pytest

from tests.support.json_process import play_out
from tests.support.namespaces import SHORT, Lan


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    """Wine's server owns all its programs' sockets, so there can be only one Windows machine."""
    with Lan(tmp_path_factory.mktemp("lan")) as lan:
        windows, linux = lan.machines(2)
        windows.shell("wineserver --persistent >/dev/null 2>&1", "wine wineboot >/dev/null 2>&1")
        try:
            yield windows, linux
        finally:
            subprocess.run(["wineserver", "--kill"], check=True)


def on_windows(machine, *arguments):
    # Without PYTHONPATH it is the installed program that runs.
    return machine.talong(*arguments, program=["wine", "talong"], env={"PYTHONPATH": ""})


def test_a_game_alone_leaves_a_record_that_verifies(machines):
    windows, _ = machines
    end = play_out([on_windows(windows, "play", "vandatta", "--auto")])
    check = on_windows(windows, "verify", end["record"])
    assert check.wait_for("verify", ok=True)["digest"] == end["digest"]


def test_linux_finds_a_windows_host(machines):
    windows, linux = machines
    host = on_windows(windows, "host", *SHORT, "--seats", 2, "--name", "Åsa")
    host.wait_for("lobby", address=f"{windows.ip}:21713")
    guest = linux.talong("join", "--name", "Zoë")
    assert sorted(guest.wait_for("start")["players"]) == ["Zoë", "Åsa"]
    play_out([host, guest])


def test_windows_finds_a_linux_host(machines):
    windows, linux = machines
    host = linux.talong("host", *SHORT, "--seats", 2, "--name", "Zoë")
    host.wait_for("lobby")
    guest = on_windows(windows, "join", "--name", "Åsa")
    assert sorted(guest.wait_for("start")["players"]) == ["Zoë", "Åsa"]
    play_out([host, guest])
