"""Signed messages whose signatures have been checked. Nothing else gets past this module."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from protocol.wire.charter import Charter
from protocol.wire.codec import Malformed, decode, encode
from protocol.wire.identity import Identity, digest, signed_by
from protocol.wire.messages import Body, Signed

B_co = TypeVar("B_co", bound=Body, covariant=True)
B = TypeVar("B", bound=Body)


@dataclass(frozen=True)
class Note(Generic[B_co]):
    signed: Signed
    body: B_co

    @property
    def member(self) -> int:
        return self.signed.member

    def differs_from(self, other: "Note[Body]") -> bool:
        """Compare the signed bytes alone: one body can have many signatures and envelopes."""
        return self.signed.body != other.signed.body


def sign(charter: Charter, identity: Identity, body: B) -> Note[B]:
    data = encode(body)
    signature = identity.sign(_label(body), charter.id + data)
    return Note(Signed(charter.keys.index(identity.key), data, signature), body)


def read(charter: Charter, signed: Signed) -> Note[Body] | None:
    """Return the note, or nothing for bytes that this table's member did not sign."""
    try:
        body: Body = decode(signed.body, Body)
        key = charter.keys[signed.member]
    except (Malformed, IndexError):
        return None
    genuine = signed_by(key, _label(body), charter.id + signed.body, signed.signature)
    return Note(signed, body) if genuine else None


def short_name(signed: Signed) -> bytes:
    """What a `Have` calls this message."""
    return digest("holds", bytes([signed.member]), signed.body)[:16]


def _label(body: Body) -> str:
    return str(body.__struct_config__.tag)
