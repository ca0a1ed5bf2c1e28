"""A guest's or spectator's side of the lobby, which ends by holding the host to what it showed."""

import asyncio
import contextlib

from engine import BadRules, Text
from p2p import orders
from p2p.errors import NetworkError
from p2p.events import Notice
from p2p.game.phase import GamePhase, Handover
from p2p.game.reconnect import AddressBook, Dialler
from p2p.lobby.roster import Roster
from p2p.phase import Phase, SessionContext
from p2p.transport.endpoint import Endpoint
from p2p.transport.handshake import Caller, TurnedDown, WrongPeer, refusal_error
from p2p.transport.link import Link, LinkLost
from p2p.transport.messages import Offer, Refusal, Remark, RosterUpdate, Start, Versions
from protocol import MAX_CHAT, MAX_NAME, Charter, Chat, Malformed, clean


class GuestLobby(Phase):
    """`key` is who answered: the host, or at a table that has started, any member."""

    def __init__(
        self, context: SessionContext, endpoint: Endpoint, caller: Caller, key: bytes, link: Link
    ) -> None:
        super().__init__(context)
        self._endpoint = endpoint
        self._caller = caller
        self._host = self._key = key
        self._link = link
        self._book = AddressBook({key: link.remote})
        self._roster: Roster | None = None
        self._versions: tuple[int, ...] = ()
        self._shown = False
        self._others = {key}
        self._following = asyncio.create_task(self._follow())

    async def run(self) -> Phase | None:
        await asyncio.wait([self._following])
        if self._following.cancelled():
            return None
        try:
            charter = self._following.result()
        except (Malformed, BadRules) as error:
            text = Text("What the host sent cannot be used. {cause}", cause=error.text)
            raise NetworkError(text, "bad_table") from error
        links = {self._key: self._link}
        return GamePhase(self.context, Handover(charter, links, self._book.proven))

    async def linger(self, *, hurry: bool) -> None:
        self.leave()

    async def close(self) -> None:
        self._following.cancel()

    def obey(self, order: orders.SessionOrder) -> None:
        match order:
            case orders.LeaveTable():
                self.leave()
            case orders.SendChat(text):
                self.chat(text)
            case _:
                super().obey(order)

    def leave(self) -> None:
        if self._following.cancel():
            self._link.close()

    def chat(self, text: str) -> None:
        if self._caller.role == "sit":
            self._link.send(Remark("", clean(text, MAX_CHAT)))
        else:
            self.refuse_spectators_chat()

    async def _follow(self) -> Charter:
        while True:
            try:
                kinds = (
                    Offer | Versions | RosterUpdate | Remark | Refusal
                    if self._key == self._host
                    else Refusal
                )
                message = await self._link.expect(kinds | Start)
            except LinkLost:
                await self._find_again()
                continue
            if isinstance(message, Start):
                return self._accept(Charter.read(message.charter))
            self._hear(message)

    def _hear(self, message: Offer | Versions | RosterUpdate | Remark | Refusal) -> None:
        match message:
            case Offer() if self._roster is None:
                self._roster = Roster(message, self._endpoint.versions[-1])
            case Offer() if self._roster and message != self._roster.offer:
                raise _table_differs()
            case Versions(versions) if self._link.tunnel.version > 1:
                self._versions = versions
            case RosterUpdate(players) if self._roster:
                versions = self._versions or (1,) * len(players)
                if players[0].key != self._host or len(versions) != len(players):
                    raise _table_differs()
                self._roster.versions = versions
                self._roster.players = list(players)
                self._others = {player.key for player in players if player.key}
                self._show(started=False)
            case Remark(name, text):
                self.context.events.put(Chat(clean(name, MAX_NAME), clean(text, MAX_CHAT)))
            case Refusal(reason):
                raise refusal_error(reason)

    def _accept(self, charter: Charter) -> Charter:
        seated = self.context.identity.key in charter.keys
        if seated != (self._caller.role == "sit") or self._key not in charter.keys:
            raise _table_differs()
        if seated and not self._shown:
            raise _table_differs()
        if self._roster:
            if charter.keys[0] != self._host or not self._roster.agrees_with(charter):
                raise _table_differs()
            if not self._roster.players:
                self._roster.versions = (charter.version,)
            self._roster.players = list(charter.players)
            self._show(started=True)
        return charter

    def _show(self, *, started: bool) -> None:
        assert self._roster
        self._shown = True
        own, address = self.context.identity.key, self._book.proven[self._host]
        locked = self._endpoint.password_hash is not None
        self.context.events.put(self._roster.show(own, address, locked=locked, started=started))

    async def _find_again(self) -> None:
        """Reach the host, or if the table has started meanwhile, any member with the charter."""
        self.context.events.put(Notice(Text("Contact with the host is lost. Trying again…")))
        if self._roster:
            self._roster.players = []
        loop = asyncio.get_running_loop()
        found: asyncio.Future[tuple[bytes, Link]] = loop.create_future()
        patience = asyncio.timeout(self._endpoint.timings.host_silent)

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
            elif isinstance(error, ConnectionRefusedError | WrongPeer):
                patience.reschedule(
                    min(patience.when() or 0, loop.time() + self._endpoint.timings.host_gone)
                )

        dialler = Dialler(
            self._endpoint,
            self._caller,
            self._host,
            self._book,
            wanted_from=lambda: dict.fromkeys(self._others - {self.context.identity.key}, 0.0),
            reached=reached,
            failed=failed,
        )
        try:
            with contextlib.closing(dialler):
                async with patience:
                    self._key, self._link = await found
        except TimeoutError:
            raise NetworkError(
                Text("The host has gone away. Join again when the table is open, or host one."),
                "host_gone",
            ) from None
        self._book.proven[self._key] = self._link.remote


def _table_differs() -> NetworkError:
    return NetworkError(
        Text(
            "The host's table is not the one that its lobby showed, so you did not sit down. "
            "Let someone else host."
        ),
        "table_differs",
    )
