"""The host's side of the lobby. The host alone keeps the roster, until it signs the charter."""

import asyncio
import contextlib
from dataclasses import dataclass

from engine import BadRules, Text
from p2p import limits, orders
from p2p.addresses import Address
from p2p.discovery.beacons import Announcer
from p2p.game.phase import GamePhase, Handover
from p2p.lobby.roster import Roster
from p2p.phase import Phase, SessionContext
from p2p.rate_limit import TokenBucket
from p2p.task_set import TaskSet
from p2p.transport.endpoint import Endpoint
from p2p.transport.link import Link, LinkLost
from p2p.transport.messages import Beacon, Hello, Reason, Refusal, Remark, RosterUpdate, Versions
from protocol import MAX_CHAT, Chat, Malformed, Message, clean


@dataclass(frozen=True)
class _Guest:
    """A guest, or with no `address` a spectator."""

    link: Link
    address: Address | None


class HostLobby(Phase):
    def __init__(self, context: SessionContext, endpoint: Endpoint, roster: Roster) -> None:
        super().__init__(context)
        self._endpoint = endpoint
        self._roster = roster
        self.lowest_version = min(roster.rules.format, endpoint.versions[-1])
        self._guests: dict[bytes, _Guest] = {}
        self._unwanted: set[bytes] = set()
        self._open = True
        self._handover: Handover | None = None
        self._over = asyncio.Event()
        self._tasks = TaskSet(context.events.end)
        self._announcer = Announcer(endpoint, self._beacon)
        endpoint.set_policy(self)
        self._roster_changed()

    async def run(self) -> Phase | None:
        await self._over.wait()
        return GamePhase(self.context, self._handover) if self._handover else None

    async def linger(self, *, hurry: bool) -> None:
        self.leave()

    async def close(self) -> None:
        self._shut()

    def obey(self, order: orders.SessionOrder) -> None:
        match order:
            case orders.LeaveTable():
                self.leave()
            case orders.SendChat(text):
                self.chat(text)
            case orders.StartMatch():
                self.start()
            case orders.AddBot() if self._open:
                self.add_bot()
            case orders.RemovePlayer(index) if self._open:
                self.remove(index)
            case _:
                super().obey(order)

    def leave(self) -> None:
        if self._open:
            self._tell_all(Refusal("closed"))
            self._shut()

    def chat(self, text: str) -> None:
        self._say(self._roster.players[0].name, text)

    def add_bot(self) -> None:
        self._roster.seat_bot()
        self._roster_changed()

    def remove(self, index: int) -> None:
        if not 0 < index < len(self._roster.players):
            self.refuse(Text("There is no such guest or bot to remove."), "no_such_player")
        else:
            if key := self._roster.players.pop(index).key:
                self._unwanted.add(key)
                link = self._guests.pop(key).link
                link.send(Refusal("unwanted"))
                link.close()
            self._roster_changed()

    def start(self) -> None:
        if not self._open:
            return
        if len(self._roster.players) < 2:
            self.refuse(
                Text("You cannot play alone. Wait for a guest, or add a bot."), "too_few_players"
            )
            return
        try:
            self._roster.rules.check_seats(len(self._roster.players))
        except BadRules as error:
            self.refuse(error.text, error.code)
            return
        self._handover = Handover(
            self._roster.sign(self.context.identity),
            {key: guest.link for key, guest in self._guests.items()},
            {key: guest.address for key, guest in self._guests.items() if guest.address},
        )
        self._shut()
        self._show()

    def knows(self, key: bytes) -> bool:
        return False

    def objection(self, hello: Hello) -> Reason | None:
        if hello.key in self._unwanted:
            return "unwanted"
        known = self._guests.get(hello.key)
        sitting = hello.role == "sit"
        changed_mind = known is not None and bool(known.address) != sitting
        if hello.role == "play" or (sitting and not hello.port) or changed_mind:
            return "other"
        spectators = sum(guest.address is None for guest in self._guests.values())
        return None if sitting or known or spectators < limits.MAX_SPECTATORS else "crowded"

    def admit(self, hello: Hello, link: Link) -> None:
        sits_at = hello.port if hello.role == "sit" else None
        earlier = self._guests.get(hello.key)
        address = Address(link.remote.ip, sits_at) if sits_at else None
        self._guests[hello.key] = _Guest(link, address)
        self._tasks.start(self._listen(hello.key, link))
        link.send(self._roster.offer)
        if earlier:
            earlier.link.abort()
        if address:
            if not earlier:
                self._roster.seat(hello.name, hello.key)
            self._roster_changed()
        else:
            self._send_roster(link)

    async def _listen(self, key: bytes, link: Link) -> None:
        chats = TokenBucket(limits.LOBBY_CHATS_PER_MINUTE, 60)
        with contextlib.suppress(LinkLost, Malformed):
            while True:
                remark: Remark = await link.expect(Remark)
                if (player := self._roster.player(key)) and chats.take():
                    self._say(player.name, remark.text)
        link.abort()
        if key in self._guests and self._guests[key].link is link:
            del self._guests[key]
            if player := self._roster.player(key):
                self._roster.players.remove(player)
                self._roster_changed()

    def _say(self, name: str, text: str) -> None:
        if text := clean(text, MAX_CHAT):
            self._tell_all(Remark(name, text))
            self.context.events.put(Chat(name, text))

    def _roster_changed(self) -> None:
        spoken = {key: guest.link.tunnel.version for key, guest in self._guests.items()}
        self._roster.note_versions(spoken)
        for guest in self._guests.values():
            self._send_roster(guest.link)
        self._show()
        if len(self._roster.players) == self._roster.offer.seats:
            self.start()

    def _send_roster(self, link: Link) -> None:
        if link.tunnel.version > 1:  # version 1 hangs up on a message that it does not know
            link.send(Versions(self._roster.versions))
        link.send(RosterUpdate(tuple(self._roster.players)))

    def _tell_all(self, message: Message) -> None:
        for guest in self._guests.values():
            guest.link.send(message)

    def _shut(self) -> None:
        if self._open:
            self._open = False
            self._endpoint.set_policy(None)
            self._announcer.close()
            self._tasks.cancel()
            self._over.set()

    def _show(self) -> None:
        address = Address(self._endpoint.network.own_ip(), self._endpoint.port or 0)
        locked = self._endpoint.password_hash is not None
        own, started = self.context.identity.key, self._handover is not None
        self.context.events.put(self._roster.show(own, address, locked=locked, started=started))

    def _beacon(self) -> Beacon | None:
        key, roster, offer = self.context.identity.key, self._roster, self._roster.offer
        return self._endpoint.beacon(
            key, offer.name, roster.rules.name, roster.players, offer.seats, started=False
        )
