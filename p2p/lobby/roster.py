"""A table before it starts: its terms, and who sits there under which name."""

import itertools
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Self

from engine import BadRules, Rules, Text
from p2p.addresses import Address
from p2p.config import Sitter, Terms
from p2p.events import Lobby
from p2p.transport.messages import MAX_SECONDS, Offer
from protocol import MAX_NAME, MAX_TABLE_NAME, Charter, Identity, Player, clean


class Roster:
    """What the charter will say. The host writes it; a guest keeps a copy to hold the host to.

    `highest` is the last version that this machine speaks, and `versions` has one for each player.
    """

    def __init__(self, offer: Offer, highest: int) -> None:
        self.offer = offer
        self.rules = Rules.from_data(offer.rules)
        self.players: list[Player] = []
        self.versions: tuple[int, ...] = (highest,)
        self._highest = highest

    @classmethod
    def from_terms(cls, terms: Terms, sitter: Sitter, key: bytes) -> Self:
        terms.rules.check_seats(terms.seats)
        if not 0 <= terms.bots < terms.seats:
            raise BadRules(
                Text("The bots leave no seat for you. Ask for more seats or fewer bots.")
            )
        table = clean(terms.table or "", MAX_TABLE_NAME) or _tidy(sitter.name)
        times = (float(max(0, min(time, MAX_SECONDS))) for time in (terms.turn_time, terms.grace))
        offer = Offer(table, terms.rules.to_data(), terms.seats, *times)
        roster = cls(offer, sitter.environment.versions[-1])
        roster.seat(sitter.name, key)
        for _ in range(terms.bots):
            roster.seat_bot()
        return roster

    def seat(self, wanted: str, key: bytes) -> None:
        """A name that looks like one already here gets a number."""
        name = _tidy(wanted)
        numbered = (f"{clean(name, MAX_NAME - 2)} {number}" for number in itertools.count(2))
        self._seat_as_first_free(itertools.chain([name], numbered), key)

    def seat_bot(self) -> None:
        self._seat_as_first_free((f"Bot {number}" for number in itertools.count(1)), None)

    def player(self, key: bytes) -> Player | None:
        return next((player for player in self.players if player.key == key), None)

    def note_versions(self, of_guests: Mapping[bytes, int]) -> None:
        self.versions = tuple(of_guests.get(p.key or b"", self._highest) for p in self.players)

    def sign(self, host: Identity) -> Charter:
        return Charter.sign(
            host,
            name=self.offer.name,
            rules=self.rules,
            players=self.players,
            turn_time=self.offer.turn_time,
            grace=self.offer.grace,
            version=min(self.versions),
        )

    def agrees_with(self, charter: Charter) -> bool:
        """Players and version are compared only while they are known to be up to date."""
        offer = self.offer
        return (
            (charter.name, charter.rules) == (offer.name, self.rules)
            and (charter.turn_time, charter.grace) == (offer.turn_time, offer.grace)
            and len(charter.players) <= offer.seats
            and (
                not self.players
                or (tuple(self.players), min(self.versions)) == (charter.players, charter.version)
            )
        )

    def show(self, to: bytes, address: Address, *, locked: bool, started: bool) -> Lobby:
        keys = [player.key for player in self.players]
        return Lobby(
            table=clean(self.offer.name, MAX_TABLE_NAME),
            rules=self.rules,
            address=str(address),
            players=tuple(clean(player.name, MAX_NAME) for player in self.players),
            bots=tuple(key is None for key in keys),
            seats=self.offer.seats,
            locked=locked,
            started=started,
            hosting=keys[0] == to,
            you=keys.index(to) if to in keys else None,
            turn_time=self.offer.turn_time,
            grace=self.offer.grace,
            version=min(self.versions),
            held_back_by=self._held_back_by(),
        )

    def _held_back_by(self) -> tuple[int, ...]:
        version = min(self.versions)
        if len(self.versions) != len(self.players):  # a guest who missed the last roster
            return ()
        if self.versions[0] == version:  # no link can then tell what a guest could speak
            return (0,) if version < self._highest else ()
        return tuple(index for index, spoken in enumerate(self.versions) if spoken == version)

    def _seat_as_first_free(self, names: Iterable[str], key: bytes | None) -> None:
        taken = {_looks(player.name) for player in self.players}
        self.players.append(Player(next(name for name in names if _looks(name) not in taken), key))


def _tidy(name: str) -> str:
    return clean(name, MAX_NAME) or "Player"


def _looks(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
