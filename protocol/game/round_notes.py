"""What a reader notes of a round that it has checked, so that it need never check it again."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import msgspec

from protocol import deck
from protocol.deck import EncryptedCard
from protocol.game.next_deck import NextDeck
from protocol.game.seen_match import Answer
from protocol.wire.codec import Message


class _StoredDeck(Message):
    number: int
    deal: bytes
    members: tuple[int, ...]
    size: int
    commitments: dict[int, bytes]
    publics: bytes
    nonces: tuple[bytes, ...]
    shuffles: int
    cards: bytes


_Stored = tuple[Sequence[Answer], int, _StoredDeck | None]


class RoundNotes(NamedTuple):
    """`deals` and `next_deck` are as the round left them."""

    answers: Sequence[Answer]
    deals: int
    next_deck: NextDeck | None

    def to_bytes(self) -> bytes:
        stored = _store(self.next_deck) if self.next_deck else None
        return msgspec.msgpack.encode((self.answers, self.deals, stored))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        answers, deals, stored = msgspec.msgpack.decode(data, type=_Stored)
        return cls(answers, deals, _load(stored) if stored else None)


def _store(fresh: NextDeck) -> _StoredDeck:
    return _StoredDeck(
        fresh.number,
        fresh.deal,
        fresh.members,
        fresh.size,
        dict(fresh.commitments),
        deck.pack(fresh.publics.values()),
        fresh.nonces,
        fresh.shuffles,
        deck.pack(half for card in fresh.cards for half in card),
    )


def _load(stored: _StoredDeck) -> NextDeck:
    halves = deck.unpack_points(stored.cards)
    return NextDeck(
        stored.number,
        stored.deal,
        stored.members,
        stored.size,
        stored.commitments,
        dict(zip(stored.members, deck.unpack_points(stored.publics), strict=False)),
        stored.nonces,
        stored.shuffles,
        tuple(map(EncryptedCard, halves[::2], halves[1::2])),
    )
