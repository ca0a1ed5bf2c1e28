"""A host's links to its guests and spectators: who is let in, and what each may be told."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable, Mapping

from p2p import limits
from p2p.addresses import Address, without_zone
from p2p.discovery.beacons import Announcer
from p2p.lobby.roster import Roster
from p2p.rate_limit import TokenBucket
from p2p.task_set import TaskSet
from p2p.transport.endpoint import Endpoint
from p2p.transport.interfaces import Network
from p2p.transport.lineage import claimed_by
from p2p.transport.link import Link, LinkLost
from p2p.transport.messages import (
    Beacon,
    FromLobbyGuest,
    Hello,
    Occupant,
    Offer,
    Reason,
    Refusal,
    Remark,
    Wishes,
)
from protocol import Malformed


def ip_at_table(address: Address, network: Network) -> str:
    """Empty for this machine, which each guest knows by another address."""
    here = address.is_loopback or any(address.ip == own.ip for own in network.listed())
    return "" if here else without_zone(address.ip)


class GuestLinks:
    """Keeps `roster` up with who comes and goes, and calls `changed` afterwards.

    `changed` is also called every second, since this machine's own address may have changed.
    """

    def __init__(
        self,
        endpoint: Endpoint,
        roster: Roster,
        changed: Callable[[], None],
        said: Callable[[Remark], None],
    ) -> None:
        self._endpoint = endpoint
        self._roster = roster
        self._changed = changed
        self._said = said
        self._links: dict[bytes, Link] = {}
        self._told: dict[Link, tuple[Offer, object]] = {}
        self._unwanted: set[bytes] = set()
        self._backlog: deque[Remark] = deque(maxlen=limits.MAX_CHAT_BACKLOG)
        self._tasks = TaskSet(endpoint.on_failure)
        self._announcer = Announcer(endpoint, self._beacon)
        endpoint.set_policy(self)

    @property
    def links(self) -> Mapping[bytes, Link]:
        return self._links

    @property
    def addresses(self) -> dict[bytes, Address]:
        """Where the seated guests listen."""
        return {
            guest.key: Address(self._links[guest.key].remote.ip, guest.port)
            for guest in self._roster.seating.players[1:]
            if guest.key and guest.port
        }

    def expects(self, hello: Hello) -> bool:
        """The password may have been changed while they were gone."""
        roster = self._roster
        return bool(roster.find(hello.key) or roster.absent_with(claimed_by(hello)))

    def objection(self, hello: Hello, link: Link) -> Reason | None:
        roster, keys = self._roster, claimed_by(hello)
        if not self._unwanted.isdisjoint(keys):
            return "unwanted"
        # Of two lobbies the smaller moves to the larger, and both hosts judge a tie alike.
        # But we would never call a host whom we do not expect, so that one comes to us.
        own = roster.people, self._endpoint.identity.key
        if hello.role == "play" or (self.expects(hello) and (hello.company, hello.key) > own):
            return "other"
        if hello.role == "watch":
            crowded = len(roster.seating.spectators) >= limits.MAX_SPECTATORS
            return "crowded" if crowded and not roster.looks_on(hello.key) else None
        if not hello.port:
            return "other"
        return None if roster.has_room_for(keys) else "full"

    def admit(self, hello: Hello, link: Link) -> None:
        if earlier := self._links.get(hello.key):
            earlier.abort()
        self._links[hello.key] = link
        self._tasks.start(self._listen(hello.key, link))
        self._roster.arrive(self._occupant(hello, link), claimed_by(hello))
        self._tell(link)
        if self._roster.goes_on:
            link.send(*self._backlog)
        self._changed()

    def tell_all(self) -> None:
        """Send each whatever has changed."""
        for link in self._links.values():
            self._tell(link)

    def say(self, remark: Remark) -> None:
        self._backlog.append(remark)
        for link in self._links.values():
            link.send(remark)

    def turn_away(self, key: bytes) -> None:
        self._unwanted.add(key)
        self._dismiss(key, "unwanted")

    def dismiss_all(self, reason: Reason) -> None:
        for link in self._links.values():
            link.send(Refusal(reason))
            link.close()

    def close(self) -> None:
        """Stop all work. The links are the endpoint's to close, or the mesh's to take over."""
        self._endpoint.set_policy(None)
        self._announcer.close()
        self._tasks.cancel()

    def _occupant(self, hello: Hello, link: Link) -> Occupant:
        ip = ip_at_table(link.remote, self._endpoint.network)
        port = hello.port if hello.role == "sit" else None
        return Occupant(hello.name, hello.key, ip=ip, port=port)

    def _tell(self, link: Link) -> None:
        roster = self._roster
        who = roster.seating
        offer, told = self._told.get(link, (None, None))
        self._told[link] = roster.offer, who
        if offer != roster.offer:
            link.send(roster.offer, who)
        elif told != who:
            link.send(who)

    def _dismiss(self, key: bytes, reason: Reason) -> None:
        self._roster.depart(key)
        link = self._links.pop(key)
        link.send(Refusal(reason))
        link.close()

    async def _listen(self, key: bytes, link: Link) -> None:
        chats, wishes = (TokenBucket(limits.CHATS_PER_MINUTE, 60) for _ in range(2))
        kinds, message = FromLobbyGuest, None
        with contextlib.suppress(LinkLost, Malformed):
            while not isinstance(message := await link.expect(kinds), Refusal):
                if self._links.get(key) is not link:
                    break
                if isinstance(message, Wishes):
                    self._roster.hear(key, message)
                    self._changed()
                    await asyncio.sleep(wishes.borrow(1))  # each is passed on to everybody
                elif chats.take() and message.key == key:
                    self._said(message)
        link.abort()
        del self._told[link]
        if self._links.get(key) is link:
            del self._links[key]
            (self._roster.depart if isinstance(message, Refusal) else self._roster.lose)(key)
            self._changed()

    def _beacon(self) -> Beacon | None:
        self._changed()
        key, roster, offer = self._endpoint.identity.key, self._roster, self._roster.offer
        return self._endpoint.beacon(
            key, offer.name, roster.rules.name, roster.players, offer.seats, started=False
        )
