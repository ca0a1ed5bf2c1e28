"""Tables on the network and on disk, with asyncio: find one, sit down, and get a `Session`."""

import importlib
from typing import TYPE_CHECKING

from p2p import orders
from p2p.addresses import is_address
from p2p.config import Sitter, Terms
from p2p.discovery.scan import Sighting, find_tables, scan
from p2p.errors import (
    BadAddress,
    NeedsPassword,
    NetworkError,
    StorageError,
    Unfinished,
    WrongPassword,
)
from p2p.events import (
    CameLate,
    Deserted,
    Loading,
    Lobby,
    Notice,
    Refused,
    SessionEvent,
    TimedOut,
)
from p2p.game.peer_thread import use_all_cores
from p2p.storage.home import Home, Interrupted
from p2p.turn_clock import TurnClock

__all__ = [
    "BadAddress",
    "CameLate",
    "Deserted",
    "Diagnosis",
    "Home",
    "Interrupted",
    "Loading",
    "Lobby",
    "NeedsPassword",
    "NetworkError",
    "Notice",
    "Refused",
    "Session",
    "SessionEvent",
    "SessionLike",
    "Sighting",
    "Sitter",
    "StorageError",
    "Terms",
    "TimedOut",
    "TurnClock",
    "Unfinished",
    "WrongPassword",
    "diagnose",
    "find_tables",
    "host",
    "is_address",
    "join",
    "orders",
    "practice",
    "put_away",
    "resume",
    "scan",
    "use_all_cores",
    "watch",
]

if TYPE_CHECKING:
    from p2p.api import host, join, practice, put_away, resume, watch
    from p2p.discovery.doctor import Diagnosis, diagnose
    from p2p.session import Session, SessionLike
else:
    # Imported on first use, so that a search for tables need not wait for them.
    _LATER = {
        "p2p.api": ("host", "join", "practice", "put_away", "resume", "watch"),
        "p2p.discovery.doctor": ("Diagnosis", "diagnose"),
        "p2p.session": ("Session", "SessionLike"),
    }

    def __getattr__(name):
        for module, names in _LATER.items():
            if name in names:
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module 'p2p' has no attribute {name!r}")
