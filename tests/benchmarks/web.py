"""One `talong web` with eight pages in headless Chromium, all at one table of Pesten.

The server and all eight pages share this machine's cores, where each phone would have its own.
So a tap is timed twice: while all the pages draw, and while only one does.
"""

import asyncio
import secrets
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from statistics import median

import psutil

from tests.benchmarks.report import Row, Unavailable, duration, under
from tests.support.browser import CHROMIUM, Phone, chromium
from tests.support.json_process import Process
from tests.support.web_client import PageClient, next_tap

SEATS, PLAYS, RETURNS = 8, 40, 5
SETTLE_SECONDS = 0.6  # after a tap, nothing is asked of the pages while they show it

_LOADED_BYTES = """() => performance.getEntries()
    .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"""
# Notes when the view with a new card on the pile arrives, and when its first frame is painted.
_WATCH_THE_PILE = """() => {
    const note = () => {
        const told = window.toldAt;
        const painted = () => (window.shownAt ??= [told, Date.now()]);
        requestAnimationFrame(() => scheduler.postTask(painted, {priority: "user-blocking"}));
    };
    const parse = JSON.parse;
    JSON.parse = (text) => ((window.toldAt = Date.now()), parse(text));
    const changes = {subtree: true, childList: true, attributes: true, characterData: true};
    new MutationObserver(note).observe(document.querySelector(".pile"), changes);
}"""
_TAP = """() => {
    const selectors = [".footer .primary", ".choices button", ".playable", ".actions .primary"];
    const next = selectors.map((each) => document.querySelector(each)).find(Boolean);
    const at = Date.now();
    next?.click();
    return next && at;
}"""
_STOP_DRAWING = "() => { document.body.style.display = 'none'; }"
_HAND_IS_LIVE = "() => document.querySelector('#app:not([inert]) .hand')"
_TAKE_SHOWN = "() => { const at = window.shownAt; window.shownAt = null; return at; }"


def web() -> Iterator[Row]:
    """The page's size, a tap's way to seven other browsers, memory, and the way back to a seat."""
    if not CHROMIUM:
        raise Unavailable("no chromium on the PATH")
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        server = Process("web", "--interface", "127.0.0.1", "--port", 0, home=home)
        try:
            url = server.wait_for("web")["url"]
            host = Phone(browser, url).enter("Host")
            kilobytes = host.page.evaluate(_LOADED_BYTES) / 1000
            yield Row(
                "The page's first load", f"{kilobytes:.0f} kB", "", "under 150 kB", kilobytes < 150
            )
            yield from _taps(_seat_all(browser, url, host))
            megabytes = psutil.Process(server.popen.pid).memory_info().rss / 1e6
            what = "`talong web`'s memory with eight seats"
            yield Row(what, f"{megabytes:.0f} MB", "", "under 200 MB", megabytes < 200)
            for what, interrupt in (("a reload", _reload), ("a lost network's return", _reconnect)):
                seconds = max(interrupt(host) for _ in range(RETURNS))
                what = f"From {what} until the hand is back, at worst"
                yield Row(what, duration(seconds), "", "under 1 s", seconds < 1)
        finally:
            server.kill()


def undrawn() -> Iterator[Row]:
    """A tap's way to seven other pages that draw nothing, and so leave the cores to the server."""
    with tempfile.TemporaryDirectory() as home:
        serving = Process("web", "--interface", "127.0.0.1", "--port", 0, home=home)
        try:
            seconds = median(asyncio.run(_play_undrawn(serving.wait_for("web")["url"])))
        finally:
            serving.kill()
    what = "From a tap until the last of seven pages that draw nothing is told of it"
    yield under(what, seconds, 0.1)


async def _play_undrawn(url) -> list[float]:
    async with AsyncExitStack() as stack:
        host, *guests = pages = [PageClient(url) for _ in range(SEATS)]
        for page in pages:
            stack.push_async_callback(page.close)
        await (await host.open()).tap("Continue", "Host")
        await host.tap("Host a table")
        await host.choose("Seats", str(SEATS))
        await host.tap("Open the table")
        for number, guest in enumerate(guests):
            await (await guest.open()).tap("Sit down at table Host", f"Guest {number}")
        delays = []
        while len(delays) < PLAYS:
            await asyncio.sleep(SETTLE_SECONDS)
            for page in pages:
                if page.view.get("dialog"):
                    await page.tap("Continue")
                elif tap := next_tap(page.view):
                    delays += await _time_a_tap(page, tap, [p for p in pages if p is not page])
        return delays


async def _time_a_tap(page, tap, others) -> list[float]:
    """Empty if it put no card on the pile."""
    pile, began = page.view["table"]["pile"], asyncio.get_running_loop().time()
    await page.send(tap)
    await asyncio.sleep(SETTLE_SECONDS)
    told = [
        next((at for at, view in other.seen if at > began and view["table"]["pile"] != pile), None)
        for other in others
    ]
    return [max(told) - began] if all(told) else []


def _seat_all(browser, url, host):
    table = secrets.token_hex(4)
    host.tap("Host a table")
    host.choose("Seats", str(SEATS))
    host.page.get_by_label("Table name").fill(table)
    host.tap("Open the table")
    phones = [host]
    for number in range(1, SEATS):
        phones.append(phone := Phone(browser, url))
        phone.page.get_by_role("button", name=table).wait_for()
        phone.enter(f"Guest {number}")
    for phone in phones:
        phone.page.locator(".held").first.wait_for()
        phone.page.evaluate(_WATCH_THE_PILE)
    return phones


def _reload(phone) -> float:
    return _until_hand(phone, lambda: phone.page.reload(wait_until="commit"))


def _reconnect(phone) -> float:
    phone.context.set_offline(True)
    phone.page.locator("#app[inert]").wait_for()
    return _until_hand(phone, lambda: phone.context.set_offline(False))


def _until_hand(phone, cause) -> float:
    began = time.perf_counter()
    cause()
    phone.page.wait_for_function(_HAND_IS_LIVE)
    return time.perf_counter() - began


def _taps(phones) -> Iterator[Row]:
    plays = _play(phones)
    what = "From a tap until the last of seven other browsers"
    yield under(f"{what} is told of it, while all eight draw", median(map(_last_told, plays)), 0.1)
    drawn = median(max(painted for _, painted in play.values()) for play in plays)
    yield under(f"{what} has drawn it, while all eight draw", drawn, 0.1)
    drawing, *others = phones
    for phone in others:
        phone.page.evaluate(_STOP_DRAWING)
    plays = [play for play in _play(phones) if drawing in play]
    drawn = median(_last_told(play) + play[drawing][1] - play[drawing][0] for play in plays)
    yield under(f"{what} is told of it, plus the time to draw it, while one draws", drawn, 0.1)


def _last_told(play) -> float:
    return max(told for told, _ in play.values())


def _play(phones) -> list[dict[Phone, list[float]]]:
    """For each tap that put a card on the pile: when each other page knew, and had drawn it."""
    plays = []
    while len(plays) < PLAYS:
        for phone in phones:
            if not (tapped := phone.page.evaluate(_TAP)):
                continue
            time.sleep(SETTLE_SECONDS)
            shown = {each: each.page.evaluate(_TAKE_SHOWN) for each in phones}
            del shown[phone]
            if all(shown.values()) and min(shown.values())[0] >= tapped:
                plays.append({each: [(at - tapped) / 1000 for at in shown[each]] for each in shown})
    return plays
