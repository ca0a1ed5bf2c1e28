"""All that this package says on the network. The game's own frames pass through it unread.

`Query`, `Beacon` and `Version` keep their layout in every version of the protocol, so that
two versions can always tell which of them must upgrade.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta

from engine import Level
from p2p.limits import MAX_ABSENT, MAX_LINEAGE, MAX_SPECTATORS
from protocol import MAX_CHAT, MAX_NAME, MAX_TABLE_NAME, Message

MAX_SECONDS = 1e9

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Port = Annotated[int, Meta(ge=1, le=65535)]
Name = Annotated[str, Meta(max_length=MAX_NAME)]
Title = Annotated[str, Meta(max_length=MAX_TABLE_NAME)]
Seats = Annotated[int, Meta(ge=2, le=8)]
Revision = Annotated[int, Meta(ge=0)]
Seconds = Annotated[float, Meta(ge=0, le=MAX_SECONDS)]

Role = Literal["sit", "watch", "play"]
Reason = Literal[
    "started", "crowded", "password", "tries", "unwanted", "closed", "moving", "other", "full"
]


class Query(Message, tag="talong?"):
    pass


class Beacon(Message, tag="talong!"):
    """`table` is the host's key, and `key` that of the member who listens on `port`."""

    version: int
    table: Key
    key: Key
    port: Port
    name: Title
    game: Title
    players: Annotated[tuple[Name, ...], Meta(max_length=8)]
    seats: Seats
    locked: bool
    started: bool


class Version(Message, tag="talong"):
    version: int


class Voucher(Message):
    """`key` has signed that a newer key is the same player's."""

    key: Key
    signature: Signature


# A player's keys at this table's earlier matches, newest first. Each vouches for the one before.
Lineage = Annotated[tuple[Voucher, ...], Meta(max_length=MAX_LINEAGE)]


class Greeting(Message, tag="greeting"):
    nonce: Key
    lineage: Lineage


class Hello(Message, tag="hello"):
    """A spectator does not listen, and so has no `port`.

    `lineage` and `lasting` claim a held seat. One who hosts a lobby gives the number of people in
    it as `company`, so that two lobbies become one. One who `checks_password` is asked for it
    even if they are known, since nothing else shows them that this is their table.
    """

    key: Key
    signature: Signature
    role: Role
    name: Name
    port: Port | None
    lineage: Lineage = ()
    lasting: Voucher | None = None
    company: Annotated[int, Meta(ge=0, le=8)] = 0
    checks_password: bool = False


class PasswordRequired(Message, tag="locked"):
    pass


class Blinded(Message, tag="blinded"):
    element: Annotated[bytes, Meta(min_length=33, max_length=33)]


class Confirmation(Message, tag="confirmation"):
    code: Key


class Welcome(Message, tag="welcome"):
    pass


class Refusal(Message, tag="refusal"):
    reason: Reason


class Offer(Message, tag="offer"):
    """The terms of a lobby."""

    name: Title
    rules: dict[str, Any]
    seats: Seats
    turn_time: Seconds
    grace: Seconds


class Occupant(Message):
    """Somebody in a lobby, who listens at `ip` and `port`.

    A bot has a `level`, and no key or port. The `ip` is empty for those on the host's machine.
    `lasting` is the key for standings that a player showed in the last match.
    """

    name: Name
    key: Key | None
    ready: bool = False
    idle: bool = False
    ip: Annotated[str, Meta(max_length=64)] = ""
    port: Port | None = None
    lasting: Key | None = None
    level: Level | None = None


class Seating(Message, tag="seating"):
    """Who is in the lobby. `revision` counts the offers. A spectator with a port asks for a seat.

    Seats are `held` for some who are absent. Those who are `missed` have none, but are looked for.
    A lobby that `goes_on` follows a match, and is taken over if its host leaves.
    """

    players: Annotated[tuple[Occupant, ...], Meta(min_length=1, max_length=8)]
    held: Annotated[tuple[Occupant, ...], Meta(max_length=8)] = ()
    missed: Annotated[tuple[Occupant, ...], Meta(max_length=MAX_ABSENT)] = ()
    spectators: Annotated[tuple[Occupant, ...], Meta(max_length=MAX_SPECTATORS)] = ()
    revision: Revision = 0
    goes_on: bool = False
    editing: bool = False
    password_hash: Key | None = None


class Wishes(Message, tag="wishes"):
    """A guest has `seen` the offer of that revision. With a `port`, it wants a seat."""

    seen: Revision
    ready: bool
    idle: bool
    port: Port | None


class Remark(Message, tag="remark"):
    """Lobby chat, signed by its speaker, whose `number` rises with each line."""

    key: Key
    number: Annotated[int, Meta(ge=0, le=2**62)]
    text: Annotated[str, Meta(max_length=MAX_CHAT)]
    signature: Signature


class Start(Message, tag="start"):
    charter: bytes


class Place(Message):
    key: Key
    ip: Annotated[str, Meta(max_length=64)]
    port: Port


class Places(Message, tag="places"):
    """Where the sender has reached other members."""

    places: Annotated[tuple[Place, ...], Meta(max_length=8)]


FromLobbyHost = Offer | Seating | Remark | Refusal
FromLobbyGuest = Remark | Wishes | Refusal
LobbyMessage = FromLobbyHost | FromLobbyGuest | Start | Places
