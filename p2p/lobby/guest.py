"""A guest's or spectator's side of the lobby, which ends by holding the host to what it showed."""

import asyncio
import contextlib

from engine import BadRules, Text
from p2p import limits
from p2p.errors import NetworkError
from p2p.events import Notice
from p2p.game.phase import Game, Seating
from p2p.game.reconnect import AddressBook, Dialler
from p2p.lobby.roster import Draft
from p2p.phase import Stage, Visit
from p2p.transport.endpoint import Station
from p2p.transport.handshake import Caller, Stranger, TurnedDown, refusal_error
from p2p.transport.link import Link, LinkLost
from p2p.transport.messages import Offer, Refusal, Remark, Roster, Start
from protocol import MAX_CHAT, MAX_NAME, Charter, Chat, Malformed, clean


class GuestLobby(Stage):
    """`key` is who answered: the host, or at a table that has started, any member."""

    def __init__(
        self, visit: Visit, station: Station, caller: Caller, key: bytes, link: Link
    ) -> None:
        super().__init__(visit)
        self._station = station
        self._caller = caller
        self._host = self._key = key
        self._link = link
        self._book = AddressBook({key: link.remote})
        self._draft: Draft | None = None
        self._shown = False
        self._others = {key}
        self._following = asyncio.create_task(self._follow())

    async def run(self) -> Stage | None:
        await asyncio.wait([self._following])
        if self._following.cancelled():
            return None
        try:
            charter = self._following.result()
        except (Malformed, BadRules) as error:
            text = Text("What the host sent cannot be used. {cause}", cause=error.text)
            raise NetworkError(text) from error
        links = {self._key: self._link}
        return Game(self.visit, Seating(charter, links, self._book.proven))

    async def linger(self, *, hurry: bool) -> None:
        self.leave()

    async def close(self) -> None:
        self._following.cancel()

    def leave(self) -> None:
        if self._following.cancel():
            self._link.close()

    def chat(self, text: str) -> None:
        if self._caller.wish == "sit":
            self._link.send(Remark("", clean(text, MAX_CHAT)))
        else:
            self.refuse(Text("Spectators can read the chat, but not write in it."))

    async def _follow(self) -> Charter:
        while True:
            try:
                kinds = Offer | Roster | Remark | Refusal if self._key == self._host else Refusal
                message = await self._link.expect(kinds | Start)
            except LinkLost:
                await self._find_again()
                continue
            if isinstance(message, Start):
                return self._accept(Charter.read(message.charter))
            self._hear(message)

    def _hear(self, message: Offer | Roster | Remark | Refusal) -> None:
        match message:
            case Offer() if self._draft is None:
                self._draft = Draft(message)
            case Offer() if self._draft and message != self._draft.offer:
                raise _broken_word()
            case Roster(players) if self._draft:
                if players[0].key != self._host:
                    raise _broken_word()
                self._draft.players = list(players)
                self._others = {player.key for player in players if player.key}
                self._show(started=False)
            case Remark(name, text):
                self.visit.feed.put(Chat(clean(name, MAX_NAME), clean(text, MAX_CHAT)))
            case Refusal(reason):
                raise refusal_error(reason)

    def _accept(self, charter: Charter) -> Charter:
        seated = self.visit.identity.key in charter.keys
        if seated != (self._caller.wish == "sit") or self._key not in charter.keys:
            raise _broken_word()
        if seated and not self._shown:
            raise _broken_word()
        if self._draft:
            if charter.keys[0] != self._host or not self._draft.agrees_with(charter):
                raise _broken_word()
            self._draft.players = list(charter.players)
            self._show(started=True)
        return charter

    def _show(self, *, started: bool) -> None:
        assert self._draft
        self._shown = True
        own, address = self.visit.identity.key, self._book.proven[self._host]
        locked = self._station.password_hash is not None
        self.visit.feed.put(self._draft.show(own, address, locked=locked, started=started))

    async def _find_again(self) -> None:
        """Reach the host, or if the table has started meanwhile, any member with the charter."""
        self.visit.feed.put(Notice(Text("Contact with the host is lost. Trying again…")))
        if self._draft:
            self._draft.players = []
        loop = asyncio.get_running_loop()
        found: asyncio.Future[tuple[bytes, Link]] = loop.create_future()
        patience = asyncio.timeout(limits.HOST_SILENT_SECONDS)

        def reached(key: bytes, link: Link) -> None:
            if found.done():
                link.close()
            else:
                found.set_result((key, link))

        def failed(key: bytes, error: Exception) -> None:
            if key != self._host or found.done():
                return
            if isinstance(error, TurnedDown):
                found.set_exception(error)
            elif isinstance(error, ConnectionRefusedError | Stranger):
                patience.reschedule(
                    min(patience.when() or 0, loop.time() + limits.HOST_GONE_SECONDS)
                )

        dialler = Dialler(
            self._station,
            self._caller,
            self._host,
            self._book,
            wanted_from=lambda: dict.fromkeys(self._others - {self.visit.identity.key}, 0.0),
            reached=reached,
            failed=failed,
            on_failure=self.visit.feed.end,
        )
        try:
            with contextlib.closing(dialler):
                async with patience:
                    self._key, self._link = await found
        except TimeoutError:
            raise NetworkError(
                Text("The host has gone away. Join again when the table is open, or host one.")
            ) from None
        self._book.proven[self._key] = self._link.remote


def _broken_word() -> NetworkError:
    return NetworkError(
        Text(
            "The host's table is not the one that its lobby showed, so you did not sit down. "
            "Let someone else host."
        )
    )
