"""A table before it starts: its terms, and who sits there under which name."""

import itertools
import unicodedata
from collections.abc import Iterable
from typing import Self

from engine import BadRules, Rules, Text
from p2p.addresses import Address
from p2p.config import Terms
from p2p.events import Lobby
from p2p.transport.messages import MAX_SECONDS, Offer
from protocol import MAX_NAME, MAX_TABLE_NAME, Charter, Identity, Player, clean


class Roster:
    """What the charter will say. The host writes it; a guest keeps a copy to hold the host to."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self.rules = Rules.from_data(offer.rules)
        self.players: list[Player] = []

    @classmethod
    def from_terms(cls, terms: Terms, name: str, key: bytes) -> Self:
        terms.rules.check_seats(terms.seats)
        if not 0 <= terms.bots < terms.seats:
            raise BadRules(
                Text("The bots leave no seat for you. Ask for more seats or fewer bots.")
            )
        table = clean(terms.table or "", MAX_TABLE_NAME) or _tidy(name)
        times = (float(max(0, min(time, MAX_SECONDS))) for time in (terms.turn_time, terms.grace))
        roster = cls(Offer(table, terms.rules.to_data(), terms.seats, *times))
        roster.seat(name, key)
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

    def sign(self, host: Identity) -> Charter:
        return Charter.sign(
            host,
            name=self.offer.name,
            rules=self.rules,
            players=self.players,
            turn_time=self.offer.turn_time,
            grace=self.offer.grace,
        )

    def agrees_with(self, charter: Charter) -> bool:
        """The players are compared only while they are known to be up to date."""
        offer = self.offer
        return (
            (charter.name, charter.rules) == (offer.name, self.rules)
            and (charter.turn_time, charter.grace) == (offer.turn_time, offer.grace)
            and len(charter.players) <= offer.seats
            and self.players in ([], list(charter.players))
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
        )

    def _seat_as_first_free(self, names: Iterable[str], key: bytes | None) -> None:
        taken = {_looks(player.name) for player in self.players}
        self.players.append(Player(next(name for name in names if _looks(name) not in taken), key))


def _tidy(name: str) -> str:
    return clean(name, MAX_NAME) or "Player"


def _looks(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
