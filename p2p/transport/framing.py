"""Cutting a stream into frames: a byte for the kind, four for the length, and the body."""

import struct
from enum import IntEnum

from engine import Text
from protocol import Malformed

HEADER = struct.Struct(">BI")


class FrameKind(IntEnum):
    HEARTBEAT = 0
    MESSAGE = 1  # one of `p2p.transport.messages`
    GAME = 2  # for the protocol's `Peer`


def frame(kind: FrameKind, body: bytes = b"") -> bytes:
    return HEADER.pack(kind, len(body)) + body


def take_frame(buffer: bytearray, limit: int) -> tuple[FrameKind, bytes] | None:
    """Remove the first frame, if all of it is there. A bad header is refused without waiting."""
    if len(buffer) < HEADER.size:
        return None
    kind, length = HEADER.unpack_from(buffer)
    if kind > FrameKind.GAME or length > (0 if kind == FrameKind.HEARTBEAT else limit):
        raise Malformed(Text("A frame is too long, or of an unknown kind."))
    end = HEADER.size + length
    if len(buffer) < end:
        return None
    body = bytes(buffer[HEADER.size : end])
    del buffer[:end]
    return FrameKind(kind), body
