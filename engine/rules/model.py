"""A game, as a value: every option, checked against each other when the value is made.

So any `Rules` that exists can be dealt and can end, whether it came from a file, a command line
or a host. The games are the files in `games/`, which override the options' defaults.
"""

import json
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from types import MappingProxyType
from typing import Any

from engine.cards import FACES, JOKER, RANKS, Card, faces_of
from engine.errors import BadRules, quoted
from engine.rules import conflicts, typed_options
from engine.rules.options import OPTIONS, STORED_ORDER, OptionValues, named
from engine.rules.options.kinds import CardReader
from engine.text import Text, letters

MIN_SEATS, MAX_SEATS = 2, 8
MAX_SEATS_FOR_ONE_DECK = 5

_PIPS = {**{str(n): n for n in range(2, 11)}, "J": 10, "Q": 10, "K": 10, "A": 1}
_STEEP = {"8": 25, "A": 15, "10": 10, "J": 10, "Q": 10, "K": 10}
# Who sets only the first of a pair means it to decide, so the second is switched off.
_DISPLACES = (
    ("rounds", "target"),
    ("target", "rounds"),
    ("out_at", "rounds"),
    ("out_at", "target"),
    ("hand_size", "hand_size_for_two"),
)


@dataclass(frozen=True, kw_only=True)
class Rules(OptionValues):
    """`name` is the game that these rules start from. The rest are the options."""

    name: str

    def __post_init__(self) -> None:
        deck = self.deck(MIN_SEATS)
        conflicts.check(self, deck, sum(map(self.value, deck)))
        self.check_seats(MIN_SEATS)

    @property
    def format(self) -> int:
        """The lowest format that can say these rules: it has their game and all that they use."""
        used = [each.format_of(getattr(self, key)) for key, each in OPTIONS.items()]
        return max([_GAME_FORMATS.get(self.name, 1), *used])

    def deck(self, seats: int) -> tuple[Card, ...]:
        """Deck after deck: clubs, diamonds, hearts and spades from low to ace, then the jokers."""
        one = _suit_cards(self.lowest_rank)
        decks = self.decks or (1 if seats <= MAX_SEATS_FOR_ONE_DECK else 2)
        return (one + (Card(JOKER),) * self.jokers) * decks

    def cards_each(self, seats: int, round: int = 1) -> int:
        size = self.hand_size_for_two if seats == 2 and self.hand_size_for_two else self.hand_size
        fewer = {"none": 0, "per_player": seats - MIN_SEATS, "per_round": round - 1}
        return max(size - fewer[self.fewer_cards], min(size, self.smallest_hand))

    @property
    def first_direction(self) -> int:
        return -1 if self.counter_clockwise else 1

    def value(self, card: Card) -> int:
        if self.steep_scoring:
            return _STEEP.get(card.rank, 5)
        values = (_PIPS if self.pip_scoring else {}) | dict(self.values)
        return values.get(str(card), values.get(card.rank, self.other_value))

    def worst(self, points: Iterable[int | None]) -> int:
        """The worst of a round's points, or of some totals. `None` is a seat that has none."""
        counted = [each for each in points if each is not None]
        return (max if self.scoring == "held" else min)(counted, default=0)

    def best(self, points: Iterable[int | None]) -> int:
        counted = [each for each in points if each is not None]
        return (min if self.scoring == "held" else max)(counted, default=0)

    def check_seats(self, seats: int) -> None:
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadRules(
                Text("A table has {least} to {most} seats.", least=MIN_SEATS, most=MAX_SEATS)
            )
        deck = self.deck(seats)
        needed = seats * self.cards_each(seats)
        if self.turn_up:
            # However the cards fall, the stock must hold one that may stay as the first card.
            back = faces_of(self.first_card_back)
            needed += 1 + sum(card in back for card in deck)
        if needed > len(deck):
            raise BadRules(
                Text(
                    "Dealing to {seats} seats can take {needed} cards, but there are {cards}. "
                    "Lower {hand_size}, raise {decks} or seat fewer players.",
                    seats=seats,
                    needed=needed,
                    cards=len(deck),
                    **named("hand_size", "decks"),
                )
            )

    def house_rules(self) -> tuple[str, ...]:
        """The options that play differently from the named game."""
        game = GAMES[self.name]
        return tuple(
            k for k in STORED_ORDER if k != "title" and getattr(self, k) != getattr(game, k)
        )

    def with_options(
        self, options: Mapping[str, object], reader: CardReader | None = None
    ) -> "Rules":
        """These rules with some options replaced, by values as a person might write them.

        `reader` is asked about words for cards that are not the notation's.
        """
        changes = typed_options.read_options(options, reader)
        displaced: dict[str, Any] = {other: 0 for key, other in _DISPLACES if changes.get(key)}
        if "hand_size" in changes:
            displaced["fewer_cards"] = "none"
        if changes.get("call", True) is None:
            displaced |= {"catch": False, "second_call": None}
        return replace(self, **(displaced | changes))

    def with_setting(self, *settings: str, reader: CardReader | None = None) -> "Rules":
        """Applies each `KEY=VALUE`, or `KEY.RANK=VALUE` for one entry of a table, all at once."""
        options: dict[str, object] = {}
        for setting in settings:
            key, entry, value = typed_options.read_setting(setting)
            if entry is not None:
                table = options.get(key, self._plain(key))
                value = typed_options.with_entry(key, table, entry, value, reader)
            options[key] = value
        return self.with_options(options, reader)

    def to_data(self) -> dict[str, Any]:
        """In the lowest format, so that every Talong that could play these rules can read them."""
        version = self.format
        options = {key: self._plain(key) for key in STORED_ORDER if OPTIONS[key].since <= version}
        return {"format": version, "game": self.name, **options}

    @staticmethod
    def from_data(data: object) -> "Rules":
        """Takes exactly what `to_data` gives, so that all peers read a host's rules alike."""
        garbled = BadRules(Text("The rules are incomplete or garbled. Ask for a new table."))
        if not isinstance(data, dict) or "format" not in data:
            raise garbled
        options = dict(data)
        check_format(options.pop("format"))
        game = find_game(options.pop("game", None))
        rules = replace(game, **typed_options.read_options(options, None, stored=True))
        listed = {key: list(raw) if isinstance(raw, tuple) else raw for key, raw in data.items()}
        # As text too, since 0 and False are equal in Python.
        if (own := rules.to_data()) != listed or _as_json(own) != _as_json(listed):
            raise garbled
        return rules

    def _plain(self, key: str) -> object:
        return OPTIONS[key].kind.plain(getattr(self, key))


def _as_json(data: object) -> str:
    return json.dumps(data, sort_keys=True)


@cache
def _suit_cards(lowest_rank: int) -> tuple[Card, ...]:
    return tuple(card for card in FACES if card.suit and card.rank in RANKS[lowest_rank - 2 :])


def check_format(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BadRules(
            Text("format must be a whole number, such as 1. Correct it, or remove the line.")
        )
    if version > NEWEST_FORMAT:
        raise BadRules(
            Text(
                "These rules are not in format {version}, which this Talong reads. Upgrade Talong.",
                version=NEWEST_FORMAT,
            ),
            "newer_rules",
        )


def find_game(name: object) -> Rules:
    """The game of that name, in any letter case, with or without accents and hyphens."""
    typed = name[:100] if isinstance(name, str) else ""
    for game in GAMES.values():
        if letters(typed) == letters(game.name):
            return game
    raise BadRules(
        Text(
            "There is no game {name}. Choose one of {games}.",
            name=quoted(typed),
            games=", ".join(GAMES),
        ),
        "unknown_game",
    )


def _read_games() -> dict[str, dict[str, Any]]:
    """Each game's file, by its name. Its `order` places it in lists, and no more."""
    found = {
        file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
        for file in files("engine").joinpath("games").iterdir()
        if file.name.endswith(".toml") and not file.name.startswith(".")
    }
    return dict(sorted(found.items(), key=lambda game: (game[1].pop("order"), game[0])))


_FILES = _read_games()
_GAME_FORMATS: dict[str, int] = {name: file.pop("format") for name, file in _FILES.items()}
_FULLER = {name: file.pop("fuller") for name, file in _FILES.items() if "fuller" in file}
GAMES: Mapping[str, Rules] = MappingProxyType(
    {name: Rules(name=name, title=name).with_options(file) for name, file in _FILES.items()}
)
# Some games are simpler here than in print. These are the same games as they are published.
FULLER_GAMES: Mapping[str, Rules] = MappingProxyType(
    {name: GAMES[name].with_options(options) for name, options in _FULLER.items()}
)
NEWEST_FORMAT = max(*_GAME_FORMATS.values(), *(option.since for option in OPTIONS.values()))
