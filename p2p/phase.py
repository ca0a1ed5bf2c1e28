"""A visit to a table goes through stages, a lobby and then the game, which take the same orders."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine import Move, Text
from p2p.config import Sitter
from p2p.event_queue import Feed
from p2p.events import Refused
from p2p.transport.endpoint import Station
from protocol import Identity


@dataclass(frozen=True)
class Visit:
    """What all stages share. A practice table has no `station`."""

    sitter: Sitter
    identity: Identity
    feed: Feed
    station: Station | None


class Stage(ABC):
    """Each order is refused unless a stage says otherwise."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit

    @abstractmethod
    async def run(self) -> "Stage | None":
        """Return the next stage, if there is one."""

    @abstractmethod
    async def linger(self, *, hurry: bool) -> None:
        """Let the others hear what they must, before `run` is cancelled."""

    @abstractmethod
    async def close(self) -> None:
        """Let go of everything, after `run` has ended."""

    @abstractmethod
    def chat(self, text: str) -> None: ...

    @abstractmethod
    def leave(self) -> None: ...

    def move(self, move: Move) -> None:
        self.refuse(Text("The game has not started yet."))

    def go_on(self) -> None:
        self.refuse(Text("The game has not started yet."))

    def start(self) -> None:
        self._refuse_hosting()

    def add_bot(self) -> None:
        self._refuse_hosting()

    def remove(self, index: int) -> None:
        self._refuse_hosting()

    def refuse(self, reason: Text) -> None:
        self.visit.feed.put(Refused(reason))

    def _refuse_hosting(self) -> None:
        self.refuse(Text("Only the host can do that, and only before the game starts."))
