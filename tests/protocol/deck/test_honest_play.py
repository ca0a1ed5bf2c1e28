"""The deck in honest hands, and in the hands of colluders who break no rule."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from protocol import deck
from protocol.deck import parallel
from protocol.deck.curve import IDENTITY, ORDER
from tests.support.deck_players import (
    ENTROPY,
    KEY,
    PLACE,
    SECRETS,
    faces,
    hand,
    opened,
    shuffled,
    stock,
)

ME = SECRETS[0]


def cannot_play(held, playable, secret=ME):
    proof = deck.prove_none(secret, held, playable, PLACE, ENTROPY)
    return deck.check_none(secret.public, held, playable, proof, PLACE)


def chi_square(orders, size):
    seen = Counter(map(tuple, orders))
    cells = list(permutations(range(size)))
    expected = seen.total() / len(cells)
    return sum((seen[cell] - expected) ** 2 / expected for cell in cells)


def test_a_key_opens_as_committed_and_is_revealed():
    nonce = b"n" * 32
    commitment = deck.commit(ME, nonce, b"deal")
    opening = deck.open_key(ME, nonce, PLACE, ENTROPY)
    assert deck.check_key(commitment, b"deal", opening, PLACE) == (ME.public, nonce)
    revealed = deck.check_reveal(ME.public, ME.reveal())
    assert deck.peek(revealed, deck.lock([7], ME.public)[0]) == 7


@pytest.mark.parametrize("size", [2, 3, 4, 7, 8, 54, 3 * 56])
def test_a_shuffle_keeps_the_cards(size):
    assert sorted(faces(stock(range(size)))) == list(range(size))


def test_a_shuffle_changes_the_order_and_every_point():
    before = stock(range(20))
    after = shuffled(before)
    assert faces(after) != faces(before)
    assert not {half for card in before for half in card} & {h for card in after for h in card}


def test_the_pile_can_be_shuffled_into_what_is_left_of_the_stock():
    cards = shuffled([*stock([0, 1, 2]), *deck.lock([8, 9], KEY)])
    assert sorted(faces(cards)) == [0, 1, 2, 8, 9]


def test_a_lone_card_is_dealt_unshuffled():
    (card,) = opened(deck.lock([5], KEY), SECRETS[1:])
    assert deck.peek(ME, card) == 5
    assert cannot_play([card], [4])


def test_only_its_holder_can_open_a_dealt_card():
    held = hand([3, 4])
    assert sorted(deck.peek(ME, card) for card in held) == [3, 4]
    with pytest.raises(deck.BadProof, match="not a card"):
        deck.face(held[0])
    for other in SECRETS[1:]:
        with pytest.raises(deck.BadProof, match="not a card"):
            deck.peek(other, held[0])


@pytest.mark.parametrize("playable", [[], [0], [0, 4, 53]])
def test_a_true_claim_of_no_playable_card_holds(playable):
    assert cannot_play(hand([1, 2, 3]), playable)
    assert cannot_play([], playable)


@pytest.mark.parametrize("playable", [[1], [3], [0, 2, 4]])
def test_a_false_claim_shows_itself(playable):
    assert not cannot_play(hand([1, 2, 3]), playable)


def test_holding_the_twin_of_a_playable_card_shows_too():
    assert not cannot_play(hand([1, 54 + 9]), [9, 54 + 9])


def test_two_claims_about_one_hand_cannot_be_matched_up():
    held = hand([1, 2])
    first, second = (deck.prove_none(ME, held, [5], place, ENTROPY) for place in (b"1", b"2"))
    assert not any(first[at : at + 33] in second for at in range(0, 4 * 33, 33))


def test_blinding_finds_the_held_cards_in_a_fresh_deck():
    fresh = stock(range(6))
    cards = [*fresh, *hand([1, 4])]
    for entropy in (b"a" * 32, b"b" * 32, b"c" * 32):
        cards = deck.check_blind(cards, deck.blind(cards, PLACE, entropy), PLACE)
    held = {deck.mark(card) for card in opened(cards[6:], [ME])}
    marks = map(deck.mark, opened(cards[:6], SECRETS))
    left = [card for card, mark in zip(fresh, marks, strict=True) if mark not in held]
    assert sorted(faces(left)) == [0, 2, 3, 5]


@pytest.mark.parametrize("honest", [[], [ME]], ids=["all collude", "one is honest"])
def test_keys_that_cancel_get_no_honest_proof_refused(honest):
    secrets = [*honest, SECRETS[1], deck.Secret.of(ORDER - SECRETS[1].scalar)]
    key = deck.joint_key(secret.public for secret in secrets)
    assert key == (ME.public if honest else IDENTITY)
    cards = shuffled(stock(range(4), key), key)
    assert sorted(faces(cards, secrets)) == [0, 1, 2, 3]
    assert cannot_play(opened(cards, secrets[1:]), [9], secrets[0])
    assert len(deck.check_blind(cards, deck.blind(cards, PLACE, ENTROPY), PLACE)) == 4


def test_hints_that_cancel_get_no_honest_proof_refused():
    (card,) = deck.lock([0], KEY)
    cards = [card, deck.EncryptedCard(-card.hint, -card.body)]
    assert len(opened(cards, SECRETS)) == len(shuffled(cards)) == 2
    assert len(deck.check_blind(cards, deck.blind(cards, PLACE, ENTROPY), PLACE)) == 2


def test_a_shuffle_is_made_again_only_from_the_same_entropy_in_the_same_place():
    cards = deck.lock(range(3), KEY)
    first = deck.shuffle(cards, KEY, PLACE, ENTROPY)
    assert deck.shuffle(cards, KEY, PLACE, ENTROPY) == first
    assert first[:33] not in deck.shuffle(cards, KEY, b"elsewhere", ENTROPY)
    assert first[:33] not in deck.shuffle(cards, KEY, PLACE, bytes(32))


def test_lent_cores_change_no_byte(monkeypatch):
    cards = deck.lock(range(21), KEY)
    monkeypatch.setattr(parallel, "_helpers", None)
    alone = deck.shuffle(cards, KEY, PLACE, ENTROPY)
    with ThreadPoolExecutor(2) as pool:
        deck.lend_cores(pool)
        assert deck.shuffle(cards, KEY, PLACE, ENTROPY) == alone
        assert len(deck.check_shuffle(cards, KEY, alone, PLACE)) == 21


def test_lots_are_uniform():
    lots = (deck.draw_lots(seed.to_bytes(4), 4) for seed in range(24_000))
    assert chi_square(lots, 4) < 49.7  # the 99.9th percentile, at 23 degrees of freedom


def test_shuffles_are_uniform():
    cards = deck.lock(range(3), ME.public)
    decks = (shuffled(cards, ME.public, seed.to_bytes(32)) for seed in range(360))
    orders = ([deck.peek(ME, card) for card in each] for each in decks)
    assert chi_square(orders, 3) < 20.5  # the 99.9th percentile, at 5 degrees of freedom
