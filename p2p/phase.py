"""A session goes through phases, a lobby and then the game, which take the same orders."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from engine import Text
from p2p import orders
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

    def obey(self, order: orders.SessionOrder) -> None:
        """Refuse what a phase has not taken up, and say why."""
        match order:
            case orders.AskForSeat():
                self.refuse(Text("You have a seat already."), "seated")
            case orders.Admit():
                self.refuse(Text("Only the host can give somebody a seat."), "not_host")
            case orders.BeReady():
                self.refuse(Text("Only a player in a lobby can be ready."), "not_in_lobby")
            case _ if isinstance(order, orders.HostOrder):
                text = Text("Only the host can do that, and only before the game starts.")
                self.refuse(text, "not_host")
            case _:
                self.refuse(Text("The game has not started yet."), "not_started")

    def refuse(self, reason: Text, code: str) -> None:
        self.context.events.put(Refused(reason, code))

    def refuse_spectators_chat(self) -> None:
        self.refuse(Text("Spectators can read the chat, but not write in it."), "spectator")
