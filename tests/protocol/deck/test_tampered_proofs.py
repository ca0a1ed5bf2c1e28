"""Every proof is refused when any part of it, or of what it is about, is altered."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import deck
from protocol.deck.curve import BASE, ORDER
from tests.support.deck_players import ENTROPY, KEY, PLACE, SECRETS, hand, stock

ME = SECRETS[0]
NONCE = b"n" * 32
CARDS = stock(range(4))
HAND = hand([5, 6])
FIELD = 2**256 - 2**32 - 977


@dataclass(frozen=True)
class Proof:
    check: object
    context: dict
    data: bytes
    points: int
    start: int = 0

    def refuses(self, data=None, **changes):
        try:
            self.check(data=self.data if data is None else data, **self.context | changes)
        except deck.BadProof:
            return True
        return False

    def spliced(self, at, part):
        return self.data[:at] + part + self.data[at + len(part) :]

    @property
    def point_offsets(self):
        return range(self.start, self.start + 33 * self.points, 33)

    @property
    def scalar_offsets(self):
        return range(self.point_offsets.stop, len(self.data), 32)


PROOFS = {
    "key": Proof(
        deck.check_key,
        {"commitment": deck.commit(ME, NONCE, b"deal"), "deal": b"deal", "place": PLACE},
        deck.open_key(ME, NONCE, PLACE, ENTROPY),
        points=1,
        start=len(NONCE),
    ),
    "reveal": Proof(deck.check_reveal, {"public": ME.public}, ME.reveal(), points=0),
    "shuffle": Proof(
        deck.check_shuffle,
        {"deck": CARDS, "key": KEY, "place": PLACE},
        deck.shuffle(CARDS, KEY, PLACE, ENTROPY),
        points=2 * 4 + 7,
    ),
    "shares": Proof(
        deck.check_shares,
        {"public": ME.public, "cards": CARDS, "place": PLACE},
        deck.share(ME, CARDS, PLACE, ENTROPY),
        points=4,
    ),
    "none": Proof(
        deck.check_none,
        {"public": ME.public, "hand": HAND, "playable": [1, 2, 3], "place": PLACE},
        deck.prove_none(ME, HAND, [1, 2, 3], PLACE, ENTROPY),
        points=1 + 2 + 3,
    ),
    "pass": Proof(
        deck.check_passed,
        {"giver": ME.public, "cards": HAND, "receiver": SECRETS[1].public, "place": PLACE},
        deck.pass_cards(ME, HAND, SECRETS[1].public, PLACE, ENTROPY),
        points=2 * 2,
    ),
    "blind": Proof(
        deck.check_blind,
        {"cards": CARDS, "place": PLACE},
        deck.blind(CARDS, PLACE, ENTROPY),
        points=1 + 2 * 4,
    ),
}
each_proof = pytest.mark.parametrize("proof", PROOFS.values(), ids=PROOFS)


def alterations(value):
    """Values that differ from `value` in one place."""
    match value:
        case bytes():
            yield from (value + b"\0", value[:-1], b"")
        case int():
            yield value + 50
        case deck.Point():
            yield from (-value, value + BASE, value + -value)
        case deck.EncryptedCard(hint, body):
            yield from (deck.EncryptedCard(other, body) for other in alterations(hint))
            yield from (deck.EncryptedCard(hint, other) for other in alterations(body))
        case _:
            yield from (value[::-1], [*value, value[0]], value[:-1])
            for at, item in enumerate(value):
                yield from ([*value[:at], other, *value[at + 1 :]] for other in alterations(item))


@each_proof
def test_the_unaltered_proof_holds(proof):
    assert not proof.refuses()


@each_proof
def test_an_altered_context_is_refused(proof):
    for name, value in proof.context.items():
        for other in alterations(value):
            assert proof.refuses(**{name: other}), (name, other)


@each_proof
def test_an_altered_byte_is_refused(proof):
    for at, byte in enumerate(proof.data):
        assert proof.refuses(proof.spliced(at, bytes([byte ^ 1]))), at


@each_proof
def test_another_length_is_refused(proof):
    for data in (b"", proof.data[:-1], proof.data[:-32], proof.data + b"\0", proof.data * 2):
        assert proof.refuses(data)


@each_proof
def test_zero_scalars_are_refused(proof):
    assert all(proof.refuses(proof.spliced(at, bytes(32))) for at in proof.scalar_offsets)
    assert proof.refuses(proof.data[: proof.scalar_offsets.start].ljust(len(proof.data), b"\0"))


@each_proof
def test_a_scalar_that_is_not_reduced_is_refused(proof):
    for at in proof.scalar_offsets:
        with pytest.raises(deck.BadProof, match="out of range"):
            proof.check(data=proof.spliced(at, ORDER.to_bytes(32)), **proof.context)


@pytest.mark.parametrize(
    "encoding",
    [
        bytes(33),
        b"\4" + bytes(BASE)[1:],
        b"\2" + (5).to_bytes(32),
        b"\2" + (FIELD + 1).to_bytes(32),
    ],
    ids=["identity", "wrong prefix", "off the curve", "x not reduced"],
)
def test_what_is_not_a_point_is_refused(encoding):
    for proof in PROOFS.values():
        for at in proof.point_offsets:
            with pytest.raises(deck.BadProof, match="not a point"):
                proof.check(data=proof.spliced(at, encoding), **proof.context)


@each_proof
@given(noise=st.binary(max_size=1000), at=st.integers(0, 1000))
def test_noise_is_refused_and_nothing_else_happens(proof, noise, at):
    for data in (noise, proof.spliced(at % len(proof.data), noise[:40])):
        assert proof.refuses(data) or data == proof.data


# Well-formed values that make sums cancel and factors vanish.
POINTS = [bytes(point) for each in (BASE, KEY, ME.public, *CARDS[0]) for point in (each, -each)]
SCALARS = [scalar.to_bytes(32) for scalar in (0, 1, 2, ORDER - 1)]


@each_proof
@given(draws=st.data())
def test_degenerate_values_are_refused_and_nothing_else_happens(proof, draws):
    points = [draws.draw(st.sampled_from(POINTS)) for _ in proof.point_offsets]
    scalars = [draws.draw(st.sampled_from(SCALARS)) for _ in proof.scalar_offsets]
    assert proof.refuses(b"".join([proof.data[: proof.start], *points, *scalars]))
