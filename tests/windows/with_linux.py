"""Talong, installed for Windows and run by Wine, alone and at a table with Linux.

`.ci/wine` installs it and runs this file, which the suite passes over.
"""

import os
import subprocess
import sys

import pytest

from tests.support.json_process import play_out
from tests.support.namespaces import SHORT, Lan
from tests.support.pty_window import Window

# With no time to linger, closing a connection resets it.
RESET = """
import contextlib, socket, struct, sys
for _ in range(5):
    with contextlib.suppress(OSError), socket.create_connection((sys.argv[1], 21713)) as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
"""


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


def test_connections_that_are_reset_at_once_leave_the_port_open(machines):
    windows, linux = machines
    host = on_windows(windows, "host", *SHORT, "--seats", 2)
    host.wait_for("lobby")
    subprocess.run([*linux.prefix, sys.executable, "-c", RESET, windows.ip], check=True)
    play_out([host, linux.talong("join", windows.ip)])


def test_a_console_of_80_by_24_is_large_enough(machines, tmp_path):
    windows, _ = machines
    window = Window(tmp_path, program=[*windows.prefix, "wine", "talong"], **wine_settings())
    try:
        # Wine draws no escape sequences, but a window that is too small shows in taking no keys.
        window.until(lambda: window.press("q") or window.process.poll() is not None, "Q to quit")
        assert window.status() == 0
    finally:
        window.close()


def wine_settings():
    return {name: value for name, value in os.environ.items() if name.startswith("WINE")}
