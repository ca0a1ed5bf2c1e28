"""One stream of events, fed to every front end: they must agree on whose turn it is."""

import asyncio
import contextlib
import json
from dataclasses import replace

import pytest

import p2p
from cli import plain
from cli.i18n.translate import own_language
from cli.jsonl import client
from cli.settings import Settings
from cli.shared.find_table import enter
from cli.shared.narration import Narrator
from cli.shared.orders import LEAVE
from cli.shared.seat_controller import SeatController
from engine import Effect, Move, Text
from protocol import Away, Chat, Dealt, Left, Moved, Shuffling, Turn
from tests.support.fake_session import FakeSession, started, view_of
from tests.support.page_driver import Guest, Player
from tests.support.run_cli import PATIENCE, Typist
from tests.support.seeded import seeded

OLD, NEW = view_of("7S 3H 2C", "5S"), view_of("9S 4H 4C", "5S")
OPENING = [started(OLD.rules), Dealt(OLD), Turn(OLD)]
DEAL_CALLED_OFF = [Left(1, "left", replace(OLD, turn=None)), Shuffling(1, 4)]
THEIRS = replace(OLD, turn=1)


@pytest.fixture(params=["screen", "plain", "json"])
def front_end(request, capsys, monkeypatch, tmp_path):
    """Tells the session's events, types 7S and then 9S, and returns all that was shown."""
    moves = ["7S", "9S"]

    def on_screen(session):
        guest, shown = Guest(session), ""
        for move in moves:
            guest.press("m", *move, "enter")
            shown += guest.screen
        return shown

    def in_plain(session):
        asyncio.run(
            plain.sit(
                session,
                p2p.Sitter("N", p2p.Home()),
                Settings(),
                Typist([*moves, "quit", "yes"], True),
            )
        )
        return capsys.readouterr().out

    def in_json(session):
        path = tmp_path / "input"
        path.write_text("".join(json.dumps({"move": move}) + "\n" for move in moves))
        with path.open() as file:
            monkeypatch.setattr("sys.stdin", file)
            asyncio.run(client.sit(session, auto=False))
        return capsys.readouterr().out

    return {"screen": on_screen, "plain": in_plain, "json": in_json}[request.param]


STREAMS = {
    "own turn": ([], ["7S"]),
    "talk and absence": ([Chat("South", "hi"), Away(1, 30)], ["7S"]),
    "asked again": ([p2p.Refused(Text("No.")), Turn(OLD)], ["7S"]),
    "a leaver, and the turn stands": ([Left(1, "left", OLD), Shuffling(1, 4)], ["7S"]),
    "a leaver before the first move": (DEAL_CALLED_OFF, []),
    "and the new deal": ([*DEAL_CALLED_OFF, Dealt(NEW), Turn(NEW)], ["9S"]),
    "the clock moved": ([Moved(0, Move.parse("7S"), Effect(), THEIRS)], []),
    "another's turn": ([Turn(THEIRS)], []),
    "starting over": ([started(OLD.rules), Dealt(THEIRS)], []),
}


@pytest.mark.parametrize(("events", "sent"), STREAMS.values(), ids=STREAMS)
def test_a_move_is_taken_exactly_while_the_turn_is_open(front_end, events, sent):
    session = FakeSession(*OPENING, *events)
    shown = front_end(session)
    assert [asked for asked in session.asked if asked != "leave"] == sent
    assert sent or "It is not your turn." in shown


def test_one_state_is_worded_for_each_reader():
    player = Player("pesten", "5S", "4S 9H KD", "6S 3D QC", turn_time=90)
    player.press("1")
    match, logs = player.seat.table.match, {}
    for code in ("en", "sv", "nl"):
        with own_language(code):
            logs[code] = tuple(map(Narrator(match.started).tell, match.log))
    assert logs["en"][1:] == ("You play 4S.", "North plays 6S.")
    assert len(set(logs.values())) == 3


def sitter(folder, name):
    return p2p.Sitter(name, p2p.Home(folder / name), ("127.0.0.1",), environment=seeded(name))


def test_a_person_may_try_a_password_again(tmp_path):
    class Person(Typist):
        async def read_secret(self, question):
            return await self.read()

    async def join_a_locked_table():
        host, guest = (sitter(tmp_path, name) for name in "HG")
        async with await p2p.host(host, p2p.Terms(OLD.rules, port=0, password="sesam")) as table:
            address = (await anext(table.events())).address
            person = Person(["wrong", "sesam"], True)
            async with await enter(guest, address, None, 0, person, watching=False) as seat:
                return (await anext(seat.events())).players

    assert asyncio.run(join_a_locked_table()) == ("H", "G")


def test_at_a_real_table_a_leaver_before_the_first_move_closes_the_turn(tmp_path):
    async def until(seat, kind):
        return await anext(event async for event in seat.events() if isinstance(event, kind))

    async def play():
        async with contextlib.AsyncExitStack() as stack:

            async def seated(opening):
                return SeatController(await stack.enter_async_context(await opening))

            seats = [
                await seated(p2p.host(sitter(tmp_path, "A"), p2p.Terms(OLD.rules, seats=3, port=0)))
            ]
            address = (await until(seats[0], p2p.Lobby)).address
            seats += [await seated(p2p.join(sitter(tmp_path, name), address)) for name in "BC"]
            for seat in seats:
                await until(seat, Turn)
            mover, _other, leaver = sorted(seats, key=lambda seat: seat.turn is None)
            old_hand = mover.turn.view.hand
            leaver.give(LEAVE)
            await until(mover, Left)
            assert mover.turn is None
            assert (await until(mover, Dealt)).view.hand != old_hand

    asyncio.run(asyncio.wait_for(play(), PATIENCE))
