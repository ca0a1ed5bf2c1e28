"""Puts the virtual clock and network under `p2p`, and runs the peer without its thread."""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from ipaddress import ip_network
from queue import SimpleQueue
from types import SimpleNamespace
from unittest import mock

import p2p.api  # noqa: F401  # All modules must be loaded before names in them are replaced.
from p2p.cores import use_all_cores
from p2p.discovery import beacons, udp
from p2p.game.peer_thread import PeerThread
from p2p.lobby.redial import redial
from p2p.rate_limit import TokenBucket
from p2p.task_set import wait_for
from p2p.transport import adapters, listener
from p2p.transport.link import Link
from tests.simulation.lobby.network import Broadcaster
from tests.simulation.lobby.virtual_loop import running_program
from tests.simulation.patching import replaced

INTERFACE = "eth0"
_SUBNET = ip_network("10.0.0.0/24")
_UNIX_TIME = 1_800_000_000


class _Requests(SimpleQueue):
    """Never blocks. The event loop waits for `news` instead."""

    def __init__(self):
        self.news = asyncio.Event()

    def put(self, request):
        super().put(request)
        self.news.set()

    def get(self, timeout=None):
        return self.get_nowait()


class _InlinePeerThread(PeerThread):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self._requests = _Requests()

    async def run_batch(self, *args):
        if self._requests.empty():
            self._requests.news.clear()
            await wait_for(self._requests.news, self._wake_at - _now())
        return await super().run_batch(*args)


def _now():
    return asyncio.get_running_loop().time()


def _interfaces():
    return [adapters.Interface(INTERFACE, running_program.get().ip, _SUBNET, up=True)]


def _bind(ip, port, **_):
    return asyncio.get_running_loop().network.bind(ip, port)


async def _never(*_):
    await asyncio.Event().wait()


def _redial_in_order(endpoint, caller, host, keys, book):
    """The order of a set of keys differs from process to process."""
    return redial(endpoint, caller, host, sorted(keys), book)


def _link_number(link):
    """For a hash, so that a set of links has the same order on a replay."""
    return vars(link).setdefault("number", len(asyncio.get_running_loop().network.ends))


@contextmanager
def virtual_machine():
    replacements = [
        (time, SimpleNamespace(monotonic=_now, time=lambda: _UNIX_TIME + _now())),
        (adapters.all_interfaces, _interfaces),
        (adapters.interface_names, lambda: [INTERFACE]),
        (listener._bind, _bind),
        (udp.Broadcaster, Broadcaster),
        (beacons._import_mdns, _never),
        (PeerThread, _InlinePeerThread),
        (use_all_cores, lambda: None),
        (redial, _redial_in_order),
    ]
    with ExitStack() as stack:
        for original, replacement in replacements:
            stack.enter_context(replaced(original, replacement, packages="p2p"))
        stack.enter_context(mock.patch.object(TokenBucket.__init__, "__defaults__", (_now,)))
        stack.enter_context(mock.patch.object(Link, "__hash__", _link_number))
        stack.enter_context(mock.patch("os.fsync", lambda file: None))
        yield
