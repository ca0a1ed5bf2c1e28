"""What a page offers in a turn, and what each tap does, with stacked cards and no network."""

import asyncio
import json

import pytest

import protocol
from cli.shared.seat_controller import SeatController
from cli.web.pages.stay import StayPage
from cli.web.store import BrowserFolder
from cli.web.venue import Venue
from cli.web.visitor import Visitor
from engine import GAMES
from p2p import orders
from tests.support.fake_session import FakeSession
from tests.support.loopback import until
from tests.support.web_client import code, control, find_all, hand, words


class Player:
    @classmethod
    async def at(cls, room, game, *deal, settings=(), **table):
        self = cls()
        self.session = FakeSession.stacked(GAMES[game].with_setting(*settings), *deal, **table)
        self.visitor = Visitor(Venue(room.sitter("Anna"), False), BrowserFolder(room.folder), print)
        room.cleanup.enter_context(self.visitor.page_open())
        page = StayPage(self.visitor, SeatController(self.session))
        room.cleanup.callback(asyncio.create_task(self.visitor.show(page, page.follow())).cancel)
        return await self.settled()

    async def settled(self):
        await until(self.session.news.empty)
        return self

    @property
    def view(self):
        return json.loads(self.visitor.view())

    @property
    def table(self):
        return self.view["table"]

    def action(self, name):
        """Of a card in the hand, or of a button."""
        cards = (held for held in self.table["hand"] if code(held["card"]) == name)
        return (next(cards, None) or control(self.view, name))["action"]

    async def tap(self, *names):
        for name in names:
            self.visitor.act(self.action(name), "")
            await self.settled()


PESTEN = ("pesten", "5S", "7S 4S JH KD", "6S 3D QC 9C")
SETS = ("vandatta", "5S", "9S 9H 9D 4C", "3D QC 6C 2C")


@pytest.mark.parametrize(
    ("deal", "taps", "move"),
    [
        (PESTEN, ["4S"], "4S"),
        (PESTEN, ["JH", "diamonds"], "JH:D"),
        (PESTEN, ["JH", "Take back", "4S"], "4S"),
        (SETS, ["9S", "Play"], "9S"),
        (SETS, ["9S", "9D", "9D", "9H", "Play"], "9S 9H"),
        (SETS, [GAMES["vandatta"].call, "9S", "9D", "9H"], "9S 9D 9H call"),
        (("pesten", "5S", "4H KD", "6S 3D"), ["Draw"], "draw"),
    ],
)
async def test_taps_make_a_move(room, deal, taps, move):
    player = await Player.at(room, *deal)
    await player.tap(*taps)
    assert player.session.asked[0] == move


async def test_a_card_that_cannot_be_played_says_why(room):
    player = await Player.at(room, *PESTEN)
    await player.tap("KD")
    assert "KD" in words(player.table["note"])
    assert not player.session.asked


async def test_a_second_or_stale_tap_does_nothing_even_when_the_turn_is_ones_own_again(room):
    player = await Player.at(room, "pesten", "5S", "7S 7S 9S", "6S 3D QC", settings=["decks=2"])
    twice, stale = player.action("7S"), player.action("9S")
    for action in (twice, twice, stale):
        player.visitor.act(action, "")
        await player.settled()
    assert player.session.asked == ["7S"]
    assert player.table["ownTurn"]


async def test_a_view_has_no_card_but_ones_own_and_the_pile(room):
    player = await Player.at(room, *PESTEN, turn_time=90)
    await player.tap("4S")
    assert {code(card) for card in find_all(player.view, "rank")} == {
        *("7S", "JH", "KD"),
        *("5S", "4S", "6S"),
    }
    assert not any(card in player.visitor.view() for card in ("3D", "QC", "9C"))
    assert [seat["count"] for seat in player.table["seats"]] == [3, 3]
    assert player.table["clock"]["total"] == 90


async def test_a_spectator_has_no_hand_and_no_move(room):
    player = await Player.at(room, *PESTEN, seat=None)
    assert (hand(player.view), player.table["nearest"], player.table["draw"]) == ([], None, None)
    await player.tap("Ask for a seat")
    assert player.session.asked == [orders.AskForSeat()]


async def test_a_hint_marks_its_card_and_gives_its_reason(room):
    player = await Player.at(room, *PESTEN)
    await player.tap("Hint")
    (hinted,) = (code(held["card"]) for held in player.table["hand"] if held["hinted"])
    assert words(player.table["note"]).startswith(f"Hint: play {hinted}. ")


async def test_each_reader_has_their_own_words_and_court_letters(room):
    player = await Player.at(room, *PESTEN)
    shown = {}
    for language in ("en", "sv", "nl"):
        player.visitor.wished_language = language
        jack = next(card for card in find_all(player.view, "rank") if card["rank"] == "J")
        shown[jack["letter"]] = words(player.view["talk"]["log"][0]["text"])
    assert list(shown) == ["J", "Kn", "B"]
    assert len(set(shown.values())) == 3


async def test_the_shared_orders_are_in_the_menu_and_leaving_asks_first(room):
    player = await Player.at(room, *PESTEN, "2H 3H 4H 5H")
    await player.tap("Menu", "Pause", "Menu", "Sit out", "Menu", "Vote out", "East")
    await player.tap("Menu", "Leave", "No, stay")
    assert player.session.asked == [orders.Pause(), orders.SitOut(), orders.VoteOut(2)]
    await player.tap("Menu", "Leave", "Yes, leave")
    assert player.session.asked[-1] == "leave"


async def test_what_holds_the_table_up_is_shown_with_its_answer(room):
    player = await Player.at(room, *PESTEN)
    player.session.tell(protocol.Paused(True, 1))
    await player.settled()
    assert "North" in words(player.table["alert"])
    await player.tap("Play on")
    assert player.session.asked == [orders.Pause(False)]


async def test_the_clock_waits_while_the_score_sheet_is_read(room):
    player = await Player.at(room, "pesten", "5S", "4S", "KD", turn_time=90)
    await player.tap("4S")
    assert "You win round 1!" in player.visitor.view()
    assert player.session.reading
    await player.tap("Continue")
    assert not (player.session.reading or player.view["dialog"])
