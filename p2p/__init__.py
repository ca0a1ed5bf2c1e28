"""Tables on the network and on disk, with asyncio: find one, sit down, and get a `Session`."""

from p2p import orders
from p2p.addresses import is_address
from p2p.api import host, join, practice, put_away, resume, watch
from p2p.config import Sitter, Terms
from p2p.discovery.diagnosis import Diagnosis
from p2p.discovery.doctor import diagnose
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
    Lobby,
    Notice,
    Refused,
    SessionEvent,
    TimedOut,
)
from p2p.game.peer_thread import use_all_cores
from p2p.session import Session, SessionLike
from p2p.storage.home import Home, Interrupted
from p2p.turn_clock import TurnClock

__all__ = [
    "BadAddress",
    "CameLate",
    "Deserted",
    "Diagnosis",
    "Home",
    "Interrupted",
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
