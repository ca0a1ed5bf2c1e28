"""The kinds of entry: how an author writes each, and how everybody checks it.

A task is a frozen statement of what one step expects. It can judge an entry at any later time.
"""

from abc import ABC, abstractmethod
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from engine import Card, IllegalMove, MalformedMove, Match, Move, Text
from protocol import deck
from protocol.deck import BadProof, Locked, Point, Secret
from protocol.wire.codec import Malformed, Message, decode, encode
from protocol.wire.identity import Identity

T = TypeVar("T")


class Foul(Exception):
    """A signed entry is invalid. `charge` says how, and waits for the sender's name."""

    def __init__(self, charge: Text) -> None:
        super().__init__(charge.template)
        self.charge = charge


@dataclass(frozen=True)
class Author:
    """What only the writer of an entry knows."""

    identity: Identity
    member: int
    place: bytes
    move: Move | None = None

    @property
    def entropy(self) -> bytes:
        return self.identity.derive("entropy", self.place)

    def secret(self, deal: bytes) -> Secret:
        return round_secret(self.identity, deal)

    def nonce(self, deal: bytes) -> bytes:
        return self.identity.derive("nonce", deal)


def round_secret(identity: Identity, deal: bytes) -> Secret:
    return Secret(identity.derive("round key", deal))


@dataclass(frozen=True)
class Task(ABC, Generic[T]):
    authors: tuple[int, ...]
    deal: bytes

    @property
    @abstractmethod
    def charge(self) -> Text:
        """What an author whose proof fails is charged with."""

    @abstractmethod
    def write(self, author: Author) -> bytes: ...

    @abstractmethod
    def _check(self, member: int, payload: bytes, place: bytes) -> T: ...

    def check(self, member: int, payload: bytes, place: bytes) -> T:
        if member not in self.authors:
            raise Foul(OUT_OF_TURN)
        try:
            return self._check(member, payload, place)
        except (BadProof, Malformed) as error:
            raise Foul(self.charge) from error

    def step(self) -> "Steps[dict[int, T]]":
        """Wait until a step has closed on this task, and return what each author gave."""
        return (yield self) if self.authors else {}


Steps = Generator[Task[Any], dict[int, Any], T]

OUT_OF_TURN = Text("{name} moved out of turn.")


@dataclass(frozen=True)
class Commit(Task[bytes]):
    charge = Text("{name} did not commit to a key.")

    def write(self, author: Author) -> bytes:
        owner = self.deal + bytes([author.member])
        return deck.commit(author.secret(self.deal), author.nonce(self.deal), owner)

    def _check(self, member: int, payload: bytes, place: bytes) -> bytes:
        if len(payload) != 32:
            raise Foul(self.charge)
        return payload


@dataclass(frozen=True)
class Open(Task[tuple[Point, bytes]]):
    commitments: Mapping[int, bytes]

    charge = Text("{name} showed a false key for the deck.")

    def write(self, author: Author) -> bytes:
        secret, nonce = author.secret(self.deal), author.nonce(self.deal)
        return deck.open_key(secret, nonce, author.place, author.entropy)

    def _check(self, member: int, payload: bytes, place: bytes) -> tuple[Point, bytes]:
        owner = self.deal + bytes([member])
        return deck.check_key(self.commitments[member], owner, payload, place)


@dataclass(frozen=True)
class Shuffle(Task[tuple[Locked, ...]]):
    cards: tuple[Locked, ...]
    key: Point

    charge = Text("{name} tampered with the deck while shuffling.")

    def write(self, author: Author) -> bytes:
        return deck.shuffle(self.cards, self.key, author.place, author.entropy)

    def _check(self, member: int, payload: bytes, place: bytes) -> tuple[Locked, ...]:
        return deck.check_shuffle(self.cards, self.key, payload, place)


@dataclass(frozen=True)
class Share(Task[tuple[Point, ...]]):
    cards: Mapping[int, Sequence[Locked]]
    publics: Mapping[int, Point]

    charge = Text("{name} tried to change a card while it was dealt.")

    def write(self, author: Author) -> bytes:
        secret = author.secret(self.deal)
        return deck.share(secret, self.cards[author.member], author.place, author.entropy)

    def _check(self, member: int, payload: bytes, place: bytes) -> tuple[Point, ...]:
        return deck.check_shares(self.publics[member], self.cards[member], payload, place)


@dataclass(frozen=True)
class Blind(Task[tuple[Locked, ...]]):
    cards: tuple[Locked, ...]

    charge = Text("{name} tampered with the deck while the stock was rebuilt.")

    def write(self, author: Author) -> bytes:
        return deck.blind(self.cards, author.place, author.entropy)

    def _check(self, member: int, payload: bytes, place: bytes) -> tuple[Locked, ...]:
        return deck.check_blind(self.cards, payload, place)


@dataclass(frozen=True)
class Reveal(Task[Secret]):
    publics: Mapping[int, Point]

    charge = Text("{name} tried to show another hand than the one they held.")

    def write(self, author: Author) -> bytes:
        return author.secret(self.deal).reveal()

    def _check(self, member: int, payload: bytes, place: bytes) -> Secret:
        return deck.check_reveal(self.publics[member], payload)


class Laid(Message):
    """A move's payload. A held card is named by its draw: how many were dealt before it."""

    move: str
    draws: tuple[int, ...]
    proof: bytes


class Played(NamedTuple):
    move: Move
    faces: dict[int, int]  # Draw to card, bottom card first.


@dataclass(frozen=True)
class Play(Task[Played]):
    match: Match
    hand: Mapping[int, Locked]
    public: Point
    cards: Sequence[Card]
    pile: frozenset[int]

    charge = Text("{name} made a move with a false proof.")

    def write(self, author: Author) -> bytes:
        assert author.move is not None
        move, secret = author.move, author.secret(self.deal)
        draws = self._pick(move.cards, secret)
        proof = b""
        if draws:
            held = [self.hand[draw] for draw in draws]
            proof = deck.share(secret, held, author.place, author.entropy)
        elif denied := self._denied(move):
            held = list(self.hand.values())
            proof = deck.prove_none(secret, held, denied, author.place, author.entropy)
        return encode(Laid(str(move), draws, proof))

    def _pick(self, wanted: Sequence[Card], secret: Secret) -> tuple[int, ...]:
        if not wanted:
            return ()
        # Every card is looked at, so that the time taken says nothing about the hand.
        held = {draw: self.cards[deck.peek(secret, card)] for draw, card in self.hand.items()}
        draws: list[int] = []
        for card in wanted:
            draws.append(next(d for d, face in held.items() if face == card and d not in draws))
        return tuple(draws)

    def _denied(self, move: Move) -> list[int]:
        """The cards that this move claims not to hold. Nobody holds those on the pile."""
        playable = self.match.playable() if self.match.claims_none(move) else frozenset()
        return [i for i, card in enumerate(self.cards) if card in playable and i not in self.pile]

    def _check(self, member: int, payload: bytes, place: bytes) -> Played:
        laid = decode(payload, Laid)
        move = self._legal(laid.move)
        if move.cards:
            return Played(move, self._faces(move, laid, place))
        denied = self._denied(move)
        if laid.draws or (laid.proof and not denied):
            raise Foul(self.charge)
        held = list(self.hand.values())
        if denied and not deck.check_none(self.public, held, denied, laid.proof, place):
            if move.kind == "draw":
                raise Foul(Text("{name} drew while holding a playable card."))
            raise Foul(Text("{name} passed while holding a playable card."))
        return Played(move, {})

    def _legal(self, notation: str) -> Move:
        try:
            move = Move.parse(notation)
            if str(move) != notation:
                raise MalformedMove(self.charge)
            self.match.check(move)
        except MalformedMove as error:
            raise Foul(Text("{name} sent a move that cannot be read.")) from error
        except IllegalMove as error:
            charge = Text("{name} made a move against the rules: {move}.", move=move)
            raise Foul(charge) from error
        return move

    def _faces(self, move: Move, laid: Laid, place: bytes) -> dict[int, int]:
        not_held = Foul(Text("{name} played a card that they did not hold."))
        if not len(laid.draws) == len(self.hand.keys() & laid.draws) == len(move.cards):
            raise not_held
        held = [self.hand[draw] for draw in laid.draws]
        shares = deck.check_shares(self.public, held, laid.proof, place)
        faces = [deck.face(deck.strip(c, [share])) for c, share in zip(held, shares, strict=True)]
        if tuple(self.cards[face] for face in faces) != move.cards:
            raise not_held
        return dict(zip(laid.draws, faces, strict=True))
