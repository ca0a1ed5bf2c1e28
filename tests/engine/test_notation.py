"""Cards and moves as text."""

import copy
import pickle
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import Card, MalformedMove, Move, Text
from tests.support.open_table import cards


@pytest.mark.parametrize(
    "text", ["7S", "10D", "9S 9H 9D", "8D:C", "JOKER:H", "draw", "pass", "5H call", "pass call"]
)
def test_a_move_reads_and_writes_alike_in_any_case(text):
    assert str(Move.parse(text)) == text
    assert Move.parse(f" {text.swapcase()} ") == Move.parse(text)


@pytest.mark.parametrize("text", ["suit:H", "swap 0", "swap 2", "give 10S", "give JOKER", "give"])
def test_a_choice_reads_and_writes_alike(text):
    assert str(Move.parse(text.swapcase())) == text


@pytest.mark.parametrize("text", ["suit", "suit:X", "swap", "swap -1", "swap ²", "give 7S 8S"])
def test_what_is_no_choice_is_malformed(text):
    with pytest.raises(MalformedMove):
        Move.parse(text)


@pytest.mark.parametrize(
    "text", ["", "call", "1S", "7", "7X", "8D:", "8D:X", ":C", "8D:C 8H", "draw 7S", "pass:C"]
)
def test_what_is_no_move_is_malformed(text):
    with pytest.raises(MalformedMove):
        Move.parse(text)


def test_an_error_repeats_only_a_little_and_no_control_characters():
    with pytest.raises(MalformedMove) as caught:
        Move.parse("\x1b[2J" + "x" * 10_000)
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 120


@given(st.text(alphabet="0123789JOKERACDHS: calldrawpass\n♠"))
def test_any_text_is_a_move_or_malformed(text):
    with suppress(MalformedMove):
        move = Move.parse(text)
        assert Move.parse(str(move)) == move


def test_cards_sort_by_suit_then_rank():
    assert sorted(cards("JOKER 2S AC 10C 9C")) == cards("9C 10C AC 2S JOKER")


def test_a_card_is_one_unchangeable_object_however_it_travels():
    card = Card("10", "H")
    assert card is Card.parse("10h") is copy.deepcopy(card) is pickle.loads(pickle.dumps(card))
    with pytest.raises(AttributeError):
        card.rank = "A"


def test_a_sentence_lists_a_tuple():
    assert str(Text("{cards}!", cards=tuple(cards("2C 3C")))) == "2C, 3C!"
