"""Which table, or which interrupted seat, a command line means.

Where there are several, a person is asked. With no `prompter`, the error lists them.
"""

import asyncio
import contextlib
import os
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

import p2p
from cli.errors import NoTable, WrongUsage
from cli.i18n.translate import _, say
from cli.shared.move_parser import fold
from cli.shared.names import quote_name
from cli.stdio.arguments import decode_argument
from engine import GAMES, TalongError, Text
from p2p.transport.handshake import TurnedDown
from protocol import MAX_TABLE_NAME, clean

# After the first table has answered, the others get this long before it counts as the only one.
SETTLE_SECONDS = 0.15
# Two tables seldom have one name.
SETTLE_NAMED_SECONDS = 0.05
# A table in play cannot be joined, but a host may be just about to open another.
STARTED_SECONDS = 3.0
# Long enough for mDNS, which is asked second.
MIN_LOOK_SECONDS = 0.8


class Prompter(Protocol):
    """A way to ask a person."""

    def say(self, *paragraphs: str) -> None: ...

    async def choose(self, question: str, choices: Sequence[str]) -> int | None: ...

    async def read_secret(self, question: str) -> str | None: ...


async def find_table(
    interfaces: tuple[str, ...],
    name: str | None,
    wait: float,
    prompter: Prompter | None,
    *,
    watching: bool,
) -> p2p.Sighting | None:
    """The table, or None if the player chose none."""
    tables = await _look(interfaces, name, wait, watching)
    if not tables:
        raise NoTable(_not_found(name))
    if len(tables) == 1:
        return tables[0]
    if prompter is None:
        raise WrongUsage(
            Text(
                "There are several tables: {tables}. Add the name or address of the one you mean.",
                tables=tuple(f"{quote_name(table.table)} ({table.address})" for table in tables),
            )
        )
    chosen = await prompter.choose(_("Which table?"), [describe_table(table) for table in tables])
    return None if chosen is None else tables[chosen]


async def _look(
    interfaces: tuple[str, ...], name: str | None, wait: float, watching: bool
) -> list[p2p.Sighting]:
    now = asyncio.get_running_loop().time
    latest = now() + max(wait, MIN_LOOK_SECONDS)
    settle = SETTLE_SECONDS if name is None else SETTLE_NAMED_SECONDS
    found: list[p2p.Sighting] = []
    with contextlib.suppress(TimeoutError):
        async with (
            asyncio.timeout_at(latest) as limit,
            contextlib.aclosing(p2p.scan(interfaces)) as scanning,
        ):
            async for tables in scanning:
                named = _named(tables, name)
                open_now = [table for table in named if watching or not table.started]
                found = open_now or named
                patience = settle if open_now else STARTED_SECONDS
                soonest = min(limit.when() or latest, now() + patience)
                limit.reschedule(soonest if found else latest)
    return found


def _named(tables: Sequence[p2p.Sighting], name: str | None) -> list[p2p.Sighting]:
    if name is None:
        return list(tables)
    exact = [table for table in tables if table.table == name]
    return exact or [table for table in tables if _same(table.table, name)]


def _same(name: str, typed: str) -> bool:
    return fold(name) in (fold(typed), fold(clean(typed, MAX_TABLE_NAME)))


def _not_found(name: str | None) -> Text:
    if name is None:
        return Text(
            "No table was found. Someone must open one with `talong host`; "
            "if they have, `talong doctor` says why it is not seen."
        )
    return Text(
        "No table named {name} was found. `talong tables` lists the tables, "
        "and `talong doctor` says why one is not seen.",
        name=quote_name(clean(name, MAX_TABLE_NAME)),
    )


def _known_password() -> str | None:
    return decode_argument(os.environ.get("TALONG_PASSWORD", "")) or None


async def require_password(prompter: Prompter | None) -> str:
    """What `--password` stands for."""
    password = _known_password() or (prompter and await prompter.read_secret(_("Password:")))
    if not password:
        raise WrongUsage(
            Text("No password was given. Type one at a terminal, or set TALONG_PASSWORD.")
        )
    return password


async def with_password(
    connect: Callable[[str | None], Awaitable[p2p.Session | None]],
    ask: Callable[[TalongError], Awaitable[str | None]],
    password: str | None = None,
    *,
    locked: bool = False,
) -> p2p.Session | None:
    """Tries again for as long as the table wants a password and `ask` gives one.

    For a table that is listed as `locked` it asks first, so that one which then wants no password
    is refused as a mimic.
    """
    if locked and not password:
        private = Text("That table is private. Give its password with --password.")
        if not (password := await ask(p2p.NeedsPassword(private))):
            return None
    while True:
        try:
            return await connect(password)
        except (p2p.NeedsPassword, p2p.WrongPassword) as refusal:
            if not (password := await ask(refusal)):
                return None


async def enter(
    sitter: p2p.Sitter,
    table: p2p.Sighting | str | None,
    password: str | None,
    wait: float,
    prompter: Prompter | None,
    *,
    watching: bool,
    late: bool = False,
) -> p2p.Session | None:
    """Joins or watches a table: one that was listed, an address, a name, or else any."""
    call = partial(
        _call, sitter, password=password, prompter=prompter, watching=watching, late=late
    )
    if isinstance(table, p2p.Sighting):
        return await call(table, 0)
    no_such_address = None
    if table is not None and p2p.is_address(table):
        try:
            return await call(table, wait)
        except TalongError as error:
            if error.code not in ("bad_address", "unknown_host"):
                raise
            no_such_address, wait = error, 0  # a table may be called "Round:2"
    try:
        found = await find_table(
            sitter.interfaces, table, wait, prompter, watching=watching or late
        )
    except NoTable as error:
        if no_such_address:
            raise no_such_address from None
        seats = [s for s in sitter.home.interrupted() if table is None or _same(s.table, table)]
        raise _with_resume_advice(error, seats) from None
    return await call(found, 0) if found else None


async def _call(
    sitter: p2p.Sitter,
    table: p2p.Sighting | str,
    wait: float,
    *,
    password: str | None,
    prompter: Prompter | None,
    watching: bool,
    late: bool,
) -> p2p.Session | None:
    """Finds a password if the table has one, and tells of a seat that is waiting there."""

    async def ask(refusal: TalongError) -> str:
        if isinstance(refusal, p2p.NeedsPassword) and (prompter or _known_password()):
            return await require_password(prompter)
        if prompter:
            prompter.say(say(refusal.text))
            if again := await prompter.read_secret(_("Password:")):
                return again
        raise refusal

    address, locked, seats = str(table), False, []
    if isinstance(table, p2p.Sighting):
        address, locked, seats = table.address, table.locked, _seats_with(sitter.home, table.key)
    if seats and prompter and (watching or late or locked):  # no refusal is going to say so
        prompter.say(say(_resume_advice(seats)))
    try:
        way = "watch" if watching else "late" if late else "join"
        connect = partial(_arrive, sitter, address, wait, way, None if seats else prompter)
        return await with_password(connect, ask, password, locked=locked)
    except p2p.NetworkError as error:
        if isinstance(error, TurnedDown):
            seats = seats or _seats_with(sitter.home, error.by)
        if seats and error.code == "turned_down_started":
            raise TurnedDown(_resume_advice(seats), error.code) from None
        raise _with_resume_advice(error, seats) from None


async def _arrive(
    sitter: p2p.Sitter,
    address: str,
    wait: float,
    way: str,
    prompter: Prompter | None,
    password: str | None,
) -> p2p.Session | None:
    """A person who finds no free seat is offered the other ways in."""
    ways: dict[str, Callable[..., Awaitable[p2p.Session]]] = {
        "join": p2p.join,
        "late": partial(p2p.join, late=True),
        "watch": p2p.watch,
    }
    try:
        return await ways[way](sitter, address, password, wait)
    except TurnedDown as refusal:
        no_seat = refusal.code in ("turned_down_started", "turned_down_full")
        if not (no_seat and prompter) or _seats_with(sitter.home, refusal.by):
            raise
    prompter.say(_("That table has no free seat just now."))
    offers = [_("Watch, and ask for a seat"), _("Only watch")]
    chosen = await prompter.choose(_("What would you like?"), offers)
    return (
        None if chosen is None else await ways[("late", "watch")[chosen]](sitter, address, password)
    )


def _seats_with(home: p2p.Home, key: bytes | None) -> list[p2p.Interrupted]:
    """The interrupted seats at the table of which this key is a member."""
    return [seat for seat in home.interrupted() if key in seat.keys] if key else []


def _resume_advice(seats: Sequence[p2p.Interrupted]) -> Text:
    return Text(
        "There is an interrupted game: {seats}. Take the seat again with `talong resume`.",
        seats=_briefly(seats),
    )


def _with_resume_advice(error: TalongError, seats: Sequence[p2p.Interrupted]) -> TalongError:
    if seats:
        error.text = Text("{cause} {advice}", cause=error.text, advice=_resume_advice(seats))
    return error


async def find_seat(
    home: p2p.Home, name: str | None, table: str | None, prompter: Prompter | None
) -> p2p.Interrupted | None:
    """The seat to resume, or None if the player chose none."""
    every = home.interrupted()
    if not every:
        raise NoTable(Text("There is no interrupted game to resume. `talong` starts a new one."))
    seats = [seat for seat in every if table is None or _same(seat.table, table)]
    if name is not None:
        # The table may have given the name a suffix.
        exact = [seat for seat in seats if _same(seat.name, name)]
        seats = exact or [seat for seat in seats if _same(seat.name.rpartition(" ")[0], name)]
    if not seats:
        raise NoTable(
            Text("No such seat is waiting. These can be resumed: {seats}.", seats=_briefly(every))
        )
    if prompter and len(seats) > 1:
        chosen = await prompter.choose(_("Which seat?"), [describe_seat(seat) for seat in seats])
        return None if chosen is None else seats[chosen]
    if len(set(_briefly(seats))) > 1:
        raise WrongUsage(
            Text(
                "Several seats can be resumed: {seats}. "
                "Choose with `talong resume TABLE` or `--name NAME`.",
                seats=_briefly(seats),
            )
        )
    return seats[0]


def _briefly(seats: Sequence[p2p.Interrupted]) -> tuple[Text, ...]:
    return tuple(
        Text("{name} at {table}", name=quote_name(seat.name), table=quote_name(seat.table))
        for seat in seats
    )


def game_title(game: str) -> str:
    return GAMES[game].title if game in GAMES else quote_name(game)


def describe_table(table: p2p.Sighting) -> str:
    about = _(
        "{table} at {address}: {game}, {n} of {seats} seats taken ({names})",
        table=quote_name(table.table),
        address=table.address,
        game=game_title(table.game),
        n=len(table.players),
        seats=table.seats,
        names=tuple(map(quote_name, table.players)),
    )
    locked = [_("needs a password")] if table.locked else []
    return ", ".join([about, *locked, *([_("in play")] if table.started else [])])


def describe_seat(seat: p2p.Interrupted) -> str:
    return _(
        "{name} at {table}: {game} with {names}, {when}",
        name=quote_name(seat.name),
        table=quote_name(seat.table),
        game=game_title(seat.game),
        names=tuple(quote_name(name) for name in seat.players if name != seat.name),
        when=f"{seat.when.astimezone():%Y-%m-%d %H:%M}",
    )
