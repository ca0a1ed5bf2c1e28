"""Cards that change hands reach their receiver, and nobody else."""

from collections import Counter

import pytest

from protocol import deck
from protocol.deck import passing
from protocol.deck.curve import BASE, IDENTITY
from protocol.deck.elgamal import card_point, unlock
from tests.support.deck_players import ENTROPY, PLACE, SECRETS, hand

GIVER, RECEIVER, ONLOOKER = SECRETS
HAND = hand([3, 14, 15, 9])
FACES = [deck.peek(GIVER, card) for card in HAND]


def passed(cards=HAND, meant_for=RECEIVER):
    data = deck.pass_cards(GIVER, cards, meant_for.public, PLACE, ENTROPY)
    return deck.check_passed(GIVER.public, HAND, RECEIVER.public, data, PLACE)


def picked(top, entropy=ENTROPY):
    data = deck.shuffle(HAND, GIVER.public, PLACE, entropy, top)
    return deck.check_shuffle(HAND, GIVER.public, data, PLACE)


def test_the_receiver_reads_the_cards_that_the_giver_held():
    assert [deck.peek(RECEIVER, card) for card in passed()] == FACES


@pytest.mark.parametrize("reader", [GIVER, ONLOOKER])
def test_no_other_key_opens_them(reader):
    for card in passed():
        with pytest.raises(deck.BadProof, match="not a card"):
            deck.peek(reader, card)


def test_cards_locked_for_somebody_else_are_refused():
    with pytest.raises(deck.BadProof, match="does not hold"):
        passed(meant_for=ONLOOKER)


def test_other_cards_than_those_held_are_refused():
    with pytest.raises(deck.BadProof, match="does not hold"):
        passed(hand([3, 14, 15, 50]))


@pytest.mark.parametrize("shifts", [{0: BASE}, {3: card_point(50)}, {0: BASE, 1: -BASE}])
def test_a_card_that_is_changed_on_the_way_is_refused(monkeypatch, shifts):
    def altered(secret, card):
        opened = unlock(secret, card)
        return opened._replace(body=opened.body + shifts.get(HAND.index(card), IDENTITY))

    monkeypatch.setattr(passing, "unlock", altered)
    with pytest.raises(deck.BadProof, match="does not hold"):
        passed()


@pytest.mark.parametrize("top", range(4))
def test_a_picked_card_comes_first_and_looks_like_none_of_the_hand(top):
    cards = picked(top)
    assert deck.peek(GIVER, cards[0]) == FACES[top]
    assert sorted(deck.peek(GIVER, card) for card in cards) == sorted(FACES)
    assert {half for card in cards for half in card}.isdisjoint(h for card in HAND for h in card)


def test_the_order_of_the_rest_says_nothing_of_the_pick():
    seconds = Counter(deck.peek(GIVER, picked(2, bytes([n]) * 32)[1]) for n in range(60))
    assert seconds.keys() == {FACES[0], FACES[1], FACES[3]}
    assert min(seconds.values()) >= 10
