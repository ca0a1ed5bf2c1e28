"""The step in which cards change hands, all at once, so that a leaver cannot stop it halfway."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine import Text
from protocol import deck
from protocol.deck import EncryptedCard, Point
from protocol.game.steps import Author, Foul, StepSpec
from protocol.wire.codec import Message, decode, encode


class Transfer(NamedTuple):
    """What one seat gives to another. A host has one for each of its bots too."""

    member: int
    giver: Point
    cards: Sequence[EncryptedCard]
    receiver: Point


class _Payload(Message):
    proofs: tuple[bytes, ...]


@dataclass(frozen=True)
class Pass(StepSpec[list[tuple[EncryptedCard, ...]]]):
    transfers: Sequence[Transfer]

    charge = Text("{name} tried to change a card while it was passed on.")

    def write(self, author: Author) -> bytes:
        secret = author.secret(self.deal)
        proofs = tuple(
            deck.pass_cards(secret, each.cards, each.receiver, author.place, author.entropy)
            for each in self._of(author.member)
        )
        return encode(_Payload(proofs))

    def _check(self, member: int, payload: bytes, place: bytes) -> list[tuple[EncryptedCard, ...]]:
        proofs, due = decode(payload, _Payload).proofs, self._of(member)
        if len(proofs) != len(due):
            raise Foul(self.charge)
        return [
            deck.check_passed(each.giver, each.cards, each.receiver, proof, place)
            for each, proof in zip(due, proofs, strict=True)
        ]

    def _of(self, member: int) -> list[Transfer]:
        return [each for each in self.transfers if each.member == member]
