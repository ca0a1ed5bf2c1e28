"""Plain mode's start screen: a numbered menu, with the tables on the network first."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import islice

import p2p
from cli.i18n.translate import LANGUAGES, _, say, set_language
from cli.plain.console import Console
from cli.plain.game import sit
from cli.plain.replay import show_replay
from cli.settings import Settings
from cli.shared import find_table, records, rule_files
from cli.shared.narration import quote_name
from cli.shared.new_table import NewTable
from engine import MAX_SEATS, BadRules, Rules, TalongError
from protocol import MAX_NAME, clean

LOOK_SECONDS = 0.5
MAX_PAST_GAMES = 20

Choice = tuple[str, Callable[[], Awaitable[p2p.Session | None]]]


async def start_menu(sitter: p2p.Sitter, settings: Settings, console: Console) -> None:
    menu = _Menu(sitter, settings, console)
    while True:
        choices = await menu.choices()
        labels = [label for label, _action in choices]
        chosen = await console.choose(_("Type a number."), [*labels, _("Quit")])
        if chosen is None or chosen == len(choices):
            return
        try:
            if session := await choices[chosen][1]():
                await sit(session, sitter, settings, console)
        except TalongError as error:
            if not console.person:
                raise
            console.say(say(error.text))
        console.say("")


class _Menu:
    def __init__(self, sitter: p2p.Sitter, settings: Settings, console: Console) -> None:
        self._sitter = sitter
        self._settings = settings
        self._console = console

    async def choices(self) -> list[Choice]:
        sitter = self._sitter
        self._console.say(_("Talong. You are {name}.", name=quote_name(sitter.name)))
        tables = await p2p.find_tables(sitter.interfaces, LOOK_SECONDS)
        if not tables:
            self._console.say(_("No table is open on this network just now."))
        choices: list[Choice] = []
        for seat in sitter.home.interrupted():
            label = _("Resume: {seat}", seat=find_table.describe_seat(seat))
            choices.append((label, partial(p2p.resume, sitter, seat)))
        for table in sorted(tables, key=lambda table: table.started):
            about = find_table.describe_table(table)
            label = (
                _("Watch: {table}", table=about)
                if table.started
                else _("Join: {table}", table=about)
            )
            choices.append((label, partial(self._enter, table.address, table.started)))
        return [
            *choices,
            (_("Practise against bots"), self._practise),
            (_("Host a table"), self._host),
            (_("Join by address"), self._join_by_address),
            (_("Look for tables again"), partial(asyncio.sleep, 0)),
            (_("Past games"), self._past_games),
            (_("Change your name"), self._rename),
            (_("Change language"), self._change_language),
        ]

    async def _enter(self, address: str, watching: bool) -> p2p.Session | None:
        person = self._console if self._console.person else None
        return await find_table.enter(self._sitter, address, None, 0, person, watching=watching)

    async def _join_by_address(self) -> p2p.Session | None:
        self._console.say(_("Type the address that the host sees, such as 192.168.1.20."))
        address = await self._console.read()
        return await self._enter(address, watching=False) if address else None

    async def _practise(self) -> p2p.Session | None:
        rules = await self._choose_rules()
        bots = rules and await self._console.ask_number(_("How many bots?"), 1, MAX_SEATS - 1, 3)
        if not (rules and bots):
            return None
        return await NewTable.practice(rules, bots, self._sitter.level).open(self._sitter)

    async def _host(self) -> p2p.Session | None:
        rules = await self._choose_rules()
        seats = rules and await self._console.ask_number(_("How many seats?"), 2, MAX_SEATS, 4)
        if not (rules and seats):
            return None
        new = NewTable(p2p.Terms(rules, seats), self._sitter.level)
        new.check()
        password = await self._console.read_secret(_("Password, or Enter alone for an open table:"))
        if password is None:
            return None
        return await new.changed(password=password or None).open(self._sitter)

    async def _choose_rules(self) -> Rules | None:
        offers = rule_files.offers(self._sitter.home.rules)
        chosen = await self._console.choose(_("Which game?"), [offer.title for offer in offers])
        if chosen is None:
            return None
        if problem := offers[chosen].problem:
            raise BadRules(problem)
        return offers[chosen].rules

    async def _past_games(self) -> None:
        games = list(islice(records.past_games(self._sitter.home), MAX_PAST_GAMES))
        if not games:
            self._console.say(_("No games have been played yet."))
            return
        labels = [records.describe(game) for game in games]
        chosen = await self._console.choose(_("Which one do you want to see again?"), labels)
        if chosen is not None:
            scenes = await asyncio.to_thread(records.scenes, games[chosen].path)
            await show_replay(scenes, self._console)

    async def _rename(self) -> None:
        answer = await self._console.ask(_("What is your name?"), self._sitter.name)
        if name := clean(answer or "", MAX_NAME):
            self._sitter = replace(self._sitter, name=name)
            self._settings.name = name
            self._settings.save()

    async def _change_language(self) -> None:
        chosen = await self._console.choose(_("Which language?"), list(LANGUAGES.values()))
        if chosen is not None:
            self._settings.language = list(LANGUAGES)[chosen]
            set_language(self._settings.language)
            self._settings.save()
