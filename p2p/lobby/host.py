"""The host's side of the lobby. The host alone keeps the roster, until it signs the charter."""

import asyncio
import contextlib
from dataclasses import dataclass

from engine import BadRules, Text
from p2p import limits
from p2p.addresses import Address
from p2p.discovery.beacons import Announcer
from p2p.game.phase import Game, Seating
from p2p.lobby.roster import Draft
from p2p.phase import Stage, Visit
from p2p.task_set import Tasks
from p2p.transport.endpoint import Station
from p2p.transport.link import Link, LinkLost
from p2p.transport.messages import Beacon, Hello, Reason, Refusal, Remark, Roster
from protocol import MAX_CHAT, VERSION, Chat, Malformed, Message, clean


@dataclass(frozen=True)
class _Visitor:
    """A guest, or with no `address` a spectator."""

    link: Link
    address: Address | None


class HostLobby(Stage):
    def __init__(self, visit: Visit, station: Station, draft: Draft) -> None:
        super().__init__(visit)
        self._station = station
        self._draft = draft
        self._locked = station.password_hash is not None
        self._visitors: dict[bytes, _Visitor] = {}
        self._unwanted: set[bytes] = set()
        self._open = True
        self._seating: Seating | None = None
        self._over = asyncio.Event()
        self._tasks = Tasks(visit.feed.end)
        self._announcer = Announcer(station.network, self._beacon, visit.feed.end)
        station.hand_to(self)
        self._roster_changed()

    async def run(self) -> Stage | None:
        await self._over.wait()
        return Game(self.visit, self._seating) if self._seating else None

    async def linger(self, *, hurry: bool) -> None:
        self.leave()

    async def close(self) -> None:
        self._shut()

    def leave(self) -> None:
        if self._open:
            self._tell_all(Refusal("closed"))
            self._shut()

    def chat(self, text: str) -> None:
        self._say(self._draft.players[0].name, text)

    def add_bot(self) -> None:
        if not self._open:
            super().add_bot()
            return
        self._draft.seat_bot()
        self._roster_changed()

    def remove(self, index: int) -> None:
        if not self._open:
            super().remove(index)
        elif not 0 < index < len(self._draft.players):
            self.refuse(Text("There is no such guest or bot to remove."))
        else:
            if key := self._draft.players.pop(index).key:
                self._unwanted.add(key)
                link = self._visitors.pop(key).link
                link.send(Refusal("unwanted"))
                link.close()
            self._roster_changed()

    def start(self) -> None:
        if not self._open:
            return
        if len(self._draft.players) < 2:
            self.refuse(Text("You cannot play alone. Wait for a guest, or add a bot."))
            return
        try:
            self._draft.rules.check_seats(len(self._draft.players))
        except BadRules as error:
            self.refuse(error.text)
            return
        self._seating = Seating(
            self._draft.sign(self.visit.identity),
            {key: visitor.link for key, visitor in self._visitors.items()},
            {key: visitor.address for key, visitor in self._visitors.items() if visitor.address},
        )
        self._shut()
        self._show()

    def knows(self, key: bytes) -> bool:
        return False

    def objection(self, hello: Hello) -> Reason | None:
        if hello.key in self._unwanted:
            return "unwanted"
        known = self._visitors.get(hello.key)
        sitting = hello.wish == "sit"
        changed_mind = known is not None and bool(known.address) != sitting
        if hello.wish == "play" or (sitting and not hello.port) or changed_mind:
            return "other"
        spectators = sum(visitor.address is None for visitor in self._visitors.values())
        return None if sitting or known or spectators < limits.MAX_SPECTATORS else "crowded"

    def admit(self, hello: Hello, link: Link) -> None:
        sits_at = hello.port if hello.wish == "sit" else None
        earlier = self._visitors.get(hello.key)
        address = Address(link.remote.ip, sits_at) if sits_at else None
        self._visitors[hello.key] = _Visitor(link, address)
        self._tasks.start(self._listen(hello.key, link))
        link.send(self._draft.offer)
        if earlier:
            earlier.link.abort()
        if address and not earlier:
            self._draft.seat(hello.name, hello.key)
            self._roster_changed()
        else:
            link.send(Roster(tuple(self._draft.players)))

    async def _listen(self, key: bytes, link: Link) -> None:
        chats = limits.Allowance(limits.LOBBY_CHATS_PER_MINUTE, 60)
        with contextlib.suppress(LinkLost, Malformed):
            while True:
                remark: Remark = await link.expect(Remark)
                if (player := self._draft.player(key)) and chats.take():
                    self._say(player.name, remark.text)
        link.abort()
        if key in self._visitors and self._visitors[key].link is link:
            del self._visitors[key]
            if player := self._draft.player(key):
                self._draft.players.remove(player)
                self._roster_changed()

    def _say(self, name: str, text: str) -> None:
        if text := clean(text, MAX_CHAT):
            self._tell_all(Remark(name, text))
            self.visit.feed.put(Chat(name, text))

    def _roster_changed(self) -> None:
        self._tell_all(Roster(tuple(self._draft.players)))
        self._show()
        if len(self._draft.players) == self._draft.offer.seats:
            self.start()

    def _tell_all(self, message: Message) -> None:
        for visitor in self._visitors.values():
            visitor.link.send(message)

    def _shut(self) -> None:
        if self._open:
            self._open = False
            self._station.hand_to(None)
            self._announcer.close()
            self._tasks.cancel()
            self._over.set()

    def _show(self) -> None:
        address = Address(self._station.network.own_ip(), self._station.port or 0)
        own, started = self.visit.identity.key, self._seating is not None
        self.visit.feed.put(self._draft.show(own, address, locked=self._locked, started=started))

    def _beacon(self) -> Beacon:
        key = self.visit.identity.key
        return Beacon(
            version=VERSION,
            table=key,
            key=key,
            port=self._station.port or 0,
            name=self._draft.offer.name,
            game=self._draft.rules.name,
            players=tuple(player.name for player in self._draft.players),
            seats=self._draft.offer.seats,
            locked=self._locked,
            started=False,
        )
