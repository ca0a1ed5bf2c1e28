"""The card protocol, sans-I/O: bytes and `now` go in, bytes and events come out."""

from protocol.deck import lend_cores
from protocol.events import (
    Away,
    Back,
    BotTurn,
    Chat,
    Cheated,
    Dealt,
    Drew,
    Ended,
    Event,
    GameEvent,
    Impatient,
    Left,
    Moved,
    Outnumbered,
    Reshuffled,
    Scored,
    Shuffling,
    Started,
    Turn,
)
from protocol.outbox import Output
from protocol.peer import Peer
from protocol.records.file import MAX_RECORD, BadRecord, Summary, Verdict, summarize, verify
from protocol.records.replay import Scene, replay
from protocol.status import PeerStatus
from protocol.wire.charter import MAX_TABLE_NAME, Charter, Player
from protocol.wire.codec import (
    MAX_FRAME,
    VERSION,
    Malformed,
    Message,
    WrongVersion,
    check_version,
    decode,
    encode,
)
from protocol.wire.identity import Identity, signed_by
from protocol.wire.sanitize import MAX_CHAT, MAX_NAME, clean

__all__ = [
    "MAX_CHAT",
    "MAX_FRAME",
    "MAX_NAME",
    "MAX_RECORD",
    "MAX_TABLE_NAME",
    "VERSION",
    "Away",
    "Back",
    "BadRecord",
    "BotTurn",
    "Charter",
    "Chat",
    "Cheated",
    "Dealt",
    "Drew",
    "Ended",
    "Event",
    "GameEvent",
    "Identity",
    "Impatient",
    "Left",
    "Malformed",
    "Message",
    "Moved",
    "Outnumbered",
    "Output",
    "Peer",
    "PeerStatus",
    "Player",
    "Reshuffled",
    "Scene",
    "Scored",
    "Shuffling",
    "Started",
    "Summary",
    "Turn",
    "Verdict",
    "WrongVersion",
    "check_version",
    "clean",
    "decode",
    "encode",
    "lend_cores",
    "replay",
    "signed_by",
    "summarize",
    "verify",
]
