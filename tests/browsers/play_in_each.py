"""A round in each engine, with the network lost in the middle of a tap.

`.ci/browsers` installs them and runs this file in a network of its own. The suite passes over it.
"""

import contextlib
import subprocess

import pytest

from tests.browsers.engines import blink, eventually, gecko, webkit
from tests.support.browser import PLAY_BY_ITSELF, TAP_FAR_AWAY
from tests.support.json_process import Process
from tests.support.namespaces import SHORT

ADDRESS = "10.7.0.1"  # Loopback would be a secure context, which a phone's page is not.
SIGN_IN = """(() => {
    const [name, digits] = document.querySelectorAll("form input");
    [name.value, digits.value] = ["Bo", "2468"];
    document.querySelector("form button").click();
})()"""
READY = '[...document.querySelectorAll("button")].find((it) => it.textContent === "Ready")'
HAND = '[...document.querySelectorAll(".held")].map((it) => it.dataset.card)'
MOVE = 'document.querySelector(".playable, .own-turn .actions .primary")'
CONTACT = 'document.getElementById("contact").textContent'


@contextlib.contextmanager
def port_cut_off(port):
    rules = f"tcp dport {port} drop; tcp sport {port} drop"
    table = f"table inet cut {{ chain input {{ type filter hook input priority 0; {rules}; }}; }}"
    subprocess.run(["nft", "-f", "-"], input=table, text=True, check=True)
    try:
        yield
    finally:
        subprocess.run(["nft", "delete", "table", "inet", "cut"], check=True)


@pytest.fixture
def run(tmp_path):
    with contextlib.ExitStack() as running:

        def run(command, *arguments):
            line = command, *arguments, "--interface", ADDRESS
            process = Process(*line, home=tmp_path / command, seed=command)
            running.callback(process.kill)
            return process

        yield run


@pytest.mark.parametrize("engine", [blink, gecko, webkit])
def test_a_round_outlasts_a_lost_network(engine, run):
    host = run("host", *SHORT, "--seats", 2, "--name", "Anna")
    url = run("web", "--port", 8000).wait_for("web")["url"]
    host.wait_for("lobby")
    with engine(url) as evaluate:

        def shows(script):
            return eventually(lambda: evaluate(f"Boolean({script})"))

        def tap(element):
            evaluate(TAP_FAR_AWAY)
            evaluate(f"{element}.click()")

        assert evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
        shows('document.querySelector("form button")?.textContent === "Sit down"')
        evaluate(SIGN_IN)
        shows(READY)
        tap(READY)
        host.play_on()
        shows(MOVE)
        hand, moves = evaluate(HAND), len(host.all("move"))
        with port_cut_off(8000):
            tap(MOVE)
            shows(CONTACT)
        shows(f"!{CONTACT}")
        # The tap is lost, or arrives late and counts once.
        assert evaluate(HAND) == hand or len(host.all("move")) > moves
        shows('document.querySelector("video")')
        evaluate(f"({PLAY_BY_ITSELF})()")
        shows('document.querySelector(".cheer")')
    assert not host.wait_for("end")["forfeit"]
