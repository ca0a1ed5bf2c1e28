"""The encrypted deck: Barnett–Smart mental poker, as "The deck" in PROTOCOL.md specifies it.

Bytes in, bytes out. Every `check_*` takes untrusted bytes and raises only `BadProof`. `place`
names the table, step and sender, so that a proof is good nowhere else. `entropy` is 32 secret
bytes from which, with the statement, a prover derives all its randomness: a restarted peer makes
the same bytes again, and never uses one nonce for two statements.
"""

from protocol.deck.blinding import blind, check_blind, check_none, mark, prove_none
from protocol.deck.curve import Point
from protocol.deck.decryption import check_shares, share
from protocol.deck.elgamal import EncryptedCard, face, lock, peek, strip
from protocol.deck.encoding import BadProof, pack, unpack_points
from protocol.deck.hashing import draw_lots
from protocol.deck.keys import Secret, check_key, check_reveal, commit, joint_key, open_key
from protocol.deck.parallel import lend_cores
from protocol.deck.passing import check_passed, pass_cards
from protocol.deck.shuffle_proof import check_shuffle, shuffle

__all__ = [
    "BadProof",
    "EncryptedCard",
    "Point",
    "Secret",
    "blind",
    "check_blind",
    "check_key",
    "check_none",
    "check_passed",
    "check_reveal",
    "check_shares",
    "check_shuffle",
    "commit",
    "draw_lots",
    "face",
    "joint_key",
    "lend_cores",
    "lock",
    "mark",
    "open_key",
    "pack",
    "pass_cards",
    "peek",
    "prove_none",
    "share",
    "shuffle",
    "strip",
    "unpack_points",
]
