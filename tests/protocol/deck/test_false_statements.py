"""Cheats who run the real provers on false statements, so that every hash is right."""

import pytest

from protocol import deck
from protocol.deck import blinding, decryption, shuffle_proof
from protocol.deck.curve import BASE, IDENTITY, secret_multiples, secret_times
from protocol.deck.elgamal import card_point, halves
from protocol.deck.encoding import pack
from protocol.deck.hashing import Statement
from tests.support.deck_players import ENTROPY, KEY, PLACE, SECRETS, hand, stock

ME = SECRETS[0]
CARDS = stock(range(5))
ORDER = [2, 0, 4, 1, 3]
RANDOMNESS = [11, 12, 13, 14, 15]


def rearranged(order):
    return [
        deck.EncryptedCard(
            CARDS[old].hint + secret_times(r, BASE), CARDS[old].body + secret_times(r, KEY)
        )
        for old, r in zip(order, RANDOMNESS, strict=False)
    ]


def check_forged(cards, order):
    after = pack(halves(cards))
    statement = Statement("shuffle", PLACE, bytes(KEY), pack(halves(CARDS)), after)
    proof = shuffle_proof.prove_shuffle(statement, KEY, cards, order, RANDOMNESS, ENTROPY)
    return deck.check_shuffle(CARDS, KEY, after + proof, PLACE)


def shifted(monkeypatch, module, shifts):
    """Make a prover add `shifts[i]` to the i-th point that it multiplies."""

    def multiples(scalar, points):
        honest = secret_multiples(scalar, points)
        return [point + shifts.get(at, IDENTITY) for at, point in enumerate(honest)]

    monkeypatch.setattr(module, "secret_multiples", multiples)


def test_the_forger_can_make_a_true_shuffle():
    assert list(check_forged(rearranged(ORDER), ORDER)) == rearranged(ORDER)


def test_a_duplicated_card_under_a_true_permutation_is_refused():
    with pytest.raises(deck.BadProof, match="not the same cards"):
        check_forged(rearranged([2, 0, 4, 1, 1]), ORDER)


def test_a_duplicated_card_that_is_committed_to_is_refused(monkeypatch):
    def commit_any(order, blinder):
        return shuffle_proof._commit([old + 1 for old in order], blinder)

    monkeypatch.setattr(shuffle_proof, "_commit_order", commit_any)
    assert check_forged(rearranged(ORDER), ORDER)
    with pytest.raises(deck.BadProof, match="not a permutation"):
        check_forged(rearranged([2, 0, 4, 1, 1]), [2, 0, 4, 1, 1])


@pytest.mark.parametrize("at", range(5))
def test_a_card_swapped_for_another_is_refused(at):
    cards = rearranged(ORDER)
    (cards[at],) = deck.lock([51], KEY)
    with pytest.raises(deck.BadProof, match="not the same cards"):
        check_forged(cards, ORDER)


@pytest.mark.parametrize("half", deck.EncryptedCard._fields)
def test_changes_to_two_cards_that_cancel_are_refused(half):
    cards = rearranged(ORDER)
    for at, shift in enumerate((card_point(51), -card_point(51))):
        cards[at] = cards[at]._replace(**{half: getattr(cards[at], half) + shift})
    with pytest.raises(deck.BadProof, match="not the same cards"):
        check_forged(cards, ORDER)


def test_a_dropped_card_is_refused():
    with pytest.raises(deck.BadProof, match="wrong length"):
        deck.check_shuffle(CARDS, KEY, deck.shuffle(CARDS[1:], KEY, PLACE, ENTROPY), PLACE)


def test_a_shuffle_under_the_cheats_own_key_is_refused():
    with pytest.raises(deck.BadProof):
        deck.check_shuffle(CARDS, KEY, deck.shuffle(CARDS, ME.public, PLACE, ENTROPY), PLACE)


def test_a_key_that_cancels_the_others_is_refused_for_want_of_its_secret():
    rogue = deck.Secret(ENTROPY)
    rogue.public += -KEY
    nonce = bytes(32)
    opening = deck.open_key(rogue, nonce, PLACE, ENTROPY)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_key(deck.commit(rogue, nonce, b"deal"), b"deal", opening, PLACE)


def test_the_identity_is_refused_as_a_key():
    zero, nonce = deck.Secret.of(0), bytes(32)
    opening = deck.open_key(zero, nonce, PLACE, ENTROPY)
    with pytest.raises(deck.BadProof, match="not a point"):
        deck.check_key(deck.commit(zero, nonce, b"deal"), b"deal", opening, PLACE)


@pytest.mark.parametrize("shifts", [{0: BASE}, {4: BASE}, {0: BASE, 1: -BASE}])
def test_a_false_share_is_refused(monkeypatch, shifts):
    shifted(monkeypatch, decryption, shifts)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_shares(ME.public, CARDS, deck.share(ME, CARDS, PLACE, ENTROPY), PLACE)


@pytest.mark.parametrize("shifts", [{0: BASE}, {1: BASE}, {10: BASE}, {1: BASE, 2: -BASE}])
def test_a_falsely_blinded_card_is_refused(monkeypatch, shifts):
    shifted(monkeypatch, blinding, shifts)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_blind(CARDS, deck.blind(CARDS, PLACE, ENTROPY), PLACE)


@pytest.mark.parametrize("shifts", [{1: BASE, 2: BASE}, {3: BASE}, {1: BASE, 2: -BASE}])
def test_a_playable_card_cannot_hide_behind_a_false_mark(monkeypatch, shifts):
    held = hand([1, 2])
    shifted(monkeypatch, blinding, shifts)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_none(ME.public, held, [1], deck.prove_none(ME, held, [1], PLACE, ENTROPY), PLACE)


def test_a_playable_card_cannot_hide_behind_another_key():
    held = hand([1, 2])
    liar = deck.Secret(ENTROPY)
    liar.public = ME.public
    proof = deck.prove_none(liar, held, [1], PLACE, ENTROPY)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_none(ME.public, held, [1], proof, PLACE)


def test_a_claim_that_leaves_out_a_twin_is_refused():
    held = hand([1, 54 + 9])
    proof = deck.prove_none(ME, held, [9, 9], PLACE, ENTROPY)
    with pytest.raises(deck.BadProof, match="does not hold"):
        deck.check_none(ME.public, held, [9, 54 + 9], proof, PLACE)
