"""A session goes through phases, a lobby and then the game, which take the same orders."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine import Move, Text
from p2p.config import Sitter
from p2p.environment import Environment
from p2p.event_queue import EventQueue
from p2p.events import Refused
from p2p.transport.endpoint import Endpoint
from protocol import Identity


@dataclass(frozen=True)
class SessionContext:
    """What all phases share. A practice table has no `endpoint`."""

    sitter: Sitter
    identity: Identity
    events: EventQueue
    endpoint: Endpoint | None

    @property
    def environment(self) -> Environment:
        return self.sitter.environment


class Phase(ABC):
    """Each order is refused unless a phase says otherwise."""

    def __init__(self, context: SessionContext) -> None:
        self.context = context

    @abstractmethod
    async def run(self) -> "Phase | None":
        """Return the next phase, if there is one."""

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
        self.refuse(Text("The game has not started yet."), "not_started")

    def go_on(self) -> None:
        self.refuse(Text("The game has not started yet."), "not_started")

    def start(self) -> None:
        self._refuse_hosting()

    def add_bot(self) -> None:
        self._refuse_hosting()

    def remove(self, index: int) -> None:
        self._refuse_hosting()

    def refuse(self, reason: Text, code: str) -> None:
        self.context.events.put(Refused(reason, code))

    def refuse_spectators_chat(self) -> None:
        self.refuse(Text("Spectators can read the chat, but not write in it."), "spectator")

    def _refuse_hosting(self) -> None:
        self.refuse(Text("Only the host can do that, and only before the game starts."), "not_host")
