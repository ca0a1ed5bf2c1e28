"""Headless Chromium, and a player's way through the page."""

import contextlib
import shutil

from playwright.sync_api import expect, sync_playwright

from tests.support.json_process import ROOT
from tests.support.patience import PATIENCE
from tests.support.web_client import DIGITS

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"width": 360, "height": 640}
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
# Before a tap, so that it is never taken for the second half of a double tap.
TAP_FAR_AWAY = "document.body.dispatchEvent(new MouseEvent('click', {bubbles: true, clientX: -99}))"
# It taps each thing once, and always in a new place.
PLAY_BY_ITSELF = """() => {
    const tapped = new Set();
    const play = () => {
        const next = [".choices button", ".playable", ".own-turn .actions .primary"]
            .map((selector) => document.querySelector(selector)).find(Boolean);
        if (!next || tapped.has(next.dataset.action)) return;
        tapped.add(next.dataset.action);
        next.dispatchEvent(new MouseEvent("click", {bubbles: true, clientX: 99 * tapped.size}));
    };
    new MutationObserver(play).observe(document.body, {subtree: true, attributes: true});
    play();
}"""

expect.set_options(timeout=PATIENCE * 1000)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


class Phone:
    """A browser of its own, with its own storage. `faults` are what its console complained of."""

    def __init__(self, browser, url, **options):
        usual = {"viewport": PHONE, "reduced_motion": "reduce", "locale": "en"}
        self.context = browser.new_context(**usual | options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", self._hear)
        if url:
            self.page.goto(url)

    def _hear(self, message):
        if message.type == "error" and "net::ERR_" not in message.text:
            self.faults.append(message.text)

    def enter(self, name, digits=DIGITS):
        """Answers “Who are you?”. With one table about, that sits down at it."""
        self.page.locator("input[type=text]").fill(name)
        self.page.locator("input[inputmode=numeric]").fill(digits)
        self.page.locator("form button").click()
        return self

    def tap(self, label):
        self.press(self.page.get_by_role("button", name=label).last)

    def press(self, button):
        self.page.evaluate(TAP_FAR_AWAY)
        button.click()

    def choose(self, label, option):
        self.page.get_by_role("combobox", name=label).first.select_option(label=option)

    def play_by_itself(self):
        self.page.evaluate(PLAY_BY_ITSELF)

    @property
    def hand(self):
        return self.page.locator(".held").evaluate_all("all => all.map(it => it.dataset.card)")

    def violations(self):
        """What axe-core finds wrong with the page as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [(each["id"], node["html"]) for each in found for node in each["nodes"]]
