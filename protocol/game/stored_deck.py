"""The next deck as a journal holds it."""

from typing import Self

from protocol import deck
from protocol.deck import EncryptedCard
from protocol.game.next_deck import NextDeck
from protocol.wire.codec import Message
from protocol.wire.messages import Count, Hash
from protocol.wire.quorum import Members


class StoredDeck(Message):
    number: Count
    deal: Hash
    members: Members
    size: Count
    commitments: dict[int, bytes]
    publics: bytes
    nonces: tuple[bytes, ...]
    shuffles: Count
    cards: bytes

    @classmethod
    def of(cls, fresh: NextDeck) -> Self:
        return cls(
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

    def load(self, members: tuple[int, ...], size: int) -> NextDeck:
        """It must be these members' deck of this size, as some step of its making left it."""
        publics, halves = deck.unpack_points(self.publics), deck.unpack_points(self.cards)
        if not (
            (self.members, self.size) == (members, size)
            and self.commitments.keys() in (set(), set(members))
            and len(publics) == len(self.nonces) in (0, len(self.commitments))
            and self.shuffles <= len(publics)
            and len(halves) == (2 * size if self.shuffles else 0)
        ):
            raise ValueError("no such deck was being made")
        return NextDeck(
            self.number,
            self.deal,
            self.members,
            self.size,
            self.commitments,
            dict(zip(self.members, publics, strict=False)),
            self.nonces,
            self.shuffles,
            tuple(map(EncryptedCard, halves[::2], halves[1::2])),
        )
