"""The one small proof: "I know secrets that take each row of bases to its image".

With one secret and one row it is Schnorr's proof; with two rows, Chaum and Pedersen's. It travels
as a challenge and one response for each secret. The bases and images are not hashed here: they
must follow from the statement.
"""

from collections.abc import Sequence

from protocol.deck.curve import Point, public_sum, secret_sum
from protocol.deck.encoding import BadProof, pack
from protocol.deck.hashing import Statement

Rows = Sequence[Sequence[Point]]


def prove_relation(
    statement: Statement, rows: Rows, secrets: Sequence[int], entropy: bytes
) -> list[int]:
    nonces = statement.scalars("nonces", entropy, pack(scalars=secrets), count=len(secrets))
    challenge = statement.scalar("challenge", pack(secret_sum(nonces, row) for row in rows))
    responses = (nonce + challenge * secret for nonce, secret in zip(nonces, secrets, strict=True))
    return [challenge, *responses]


def check_relation(
    statement: Statement, rows: Rows, images: Sequence[Point], proof: Sequence[int]
) -> None:
    challenge, *responses = proof
    commitments = (
        public_sum((*responses, -challenge), (*row, image))
        for row, image in zip(rows, images, strict=True)
    )
    if challenge != statement.scalar("challenge", pack(commitments)):
        raise BadProof("the proof does not hold")
