"""Every option of a rule file: its kind, and the comment that is printed above it.

This one table drives reading, checking and writing, so the three cannot drift apart. What the
options do is in `engine.round` and `engine.scoring`; their defaults are in `engine.rules`.
"""

from difflib import get_close_matches
from typing import Any, NamedTuple

from engine.errors import BadRules, quoted
from engine.rules.option_types import Choice, Flag, Kind, Number, PerRank, Ranks, Words
from engine.text import Text

MAX_ROUNDS = 1000


class Option(NamedTuple):
    kind: Kind
    help: Text


OPTIONS = {
    "title": Option(Words(1, 32), Text("The name that players see.")),
    "decks": Option(
        Number(0, 4), Text("Decks shuffled together. 0 is one up to five seats, else two.")
    ),
    "jokers": Option(Number(0, 4), Text("Jokers in each deck. A joker is always wild.")),
    "lowest_rank": Option(Number(2, 9), Text("The lowest rank in the deck. 7 gives 32 cards.")),
    "hand_size": Option(Number(1, 30), Text("Cards dealt to each player.")),
    "hand_size_for_two": Option(
        Number(0, 30), Text("Cards dealt to each at a table of two. 0 is as at any table.")
    ),
    "turn_up": Option(Flag(), Text("A first card is turned up. Otherwise any card may be led.")),
    "first_card_back": Option(
        Ranks(), Text("Ranks that go back into the stock when turned up first.")
    ),
    "first_card_acts": Option(Flag(), Text("The card that is turned up has its effect.")),
    "wild": Option(Ranks(), Text("Ranks that are playable on anything and name a suit.")),
    "not_on_itself": Option(
        Ranks(), Text("Ranks that may not be played on their own rank, nor as a set.")
    ),
    "skip": Option(Ranks(), Text("Ranks that skip the next player.")),
    "reverse": Option(Ranks(), Text("Ranks that reverse the direction of play.")),
    "again": Option(Ranks(), Text("Ranks after which the player plays again.")),
    "draw_after_again": Option(
        Flag(), Text("Who plays again must play or draw. Otherwise they may pass.")
    ),
    "others_draw": Option(
        PerRank(Number(1, 10)),
        Text("Cards that every opponent draws when this rank is played in the current suit."),
    ),
    "draw": Option(
        PerRank(Number(1, 20)), Text("The penalty: cards that a rank makes the next player draw.")
    ),
    "stacking": Option(
        Choice(("none", "same", "mixed")),
        Text("What answers a penalty: nothing, the same rank, or any rank with a penalty."),
    ),
    "no_adding": Option(Ranks(), Text("Ranks that pass a penalty on without adding to it.")),
    "play_after_penalty": Option(Flag(), Text("Who has taken a penalty may then play.")),
    "sets": Option(Flag(), Text("Several cards of one rank may be played together.")),
    "set_by_rank": Option(Flag(), Text("A set's first card may match by rank as well as by suit.")),
    "draw_by_choice": Option(Flag(), Text("A player who could play may draw instead.")),
    "draw_limit": Option(
        Number(0, 20), Text("The most cards drawn in a turn, one at a time. 0 is no limit.")
    ),
    "keep_drawn": Option(Flag(), Text("Who has drawn may pass, even with a playable card.")),
    "no_finish": Option(Ranks(), Text("Ranks on which nobody may go out.")),
    "call": Option(Words(0, 20), Text("What a player calls before going out. Empty for no call.")),
    "missed_call": Option(Number(1, 10), Text("Cards drawn for going out without the call.")),
    "sneak_exit": Option(Flag(), Text("Going out with a set needs no call.")),
    "rounds": Option(
        Number(0, MAX_ROUNDS), Text("Rounds in a match. 0 plays on until the target is reached.")
    ),
    "target": Option(
        Number(0, 10_000), Text("The match ends when a total reaches this. 0 is no target.")
    ),
    "scoring": Option(
        Choice(("held", "difference", "collect", "wins")),
        Text(
            "A round scores one's own cards (lowest total wins), the worst hand less one's own, "
            "all cards for the winner, or one point for the winner."
        ),
    ),
    "values": Option(PerRank(Number(0, 1000)), Text("What a card left in a hand is worth.")),
    "other_value": Option(Number(0, 1000), Text("What every other card is worth.")),
    "pip_scoring": Option(
        Flag(), Text("Cards without a value of their own count their pips, and courts 10.")
    ),
    "steep_scoring": Option(
        Flag(), Text("In place of all other values: eight 25, ace 15, ten and courts 10, rest 5.")
    ),
}


def read_option(key: object, raw: object) -> Any:
    """The canonical value of one option, or an error that says what would be right."""
    if not isinstance(key, str) or key not in OPTIONS:
        typed = key[:100] if isinstance(key, str) else type(key).__name__
        (nearest,) = get_close_matches(typed, [*OPTIONS, "game"], n=1, cutoff=0)
        raise BadRules(
            Text(
                "There is no option {key}. The nearest is {nearest}.",
                key=quoted(typed),
                nearest=nearest,
            )
        )
    kind = OPTIONS[key].kind
    try:
        return kind.read(raw)
    except ValueError:
        raise BadRules(Text("{key} must be {allowed}.", key=key, allowed=kind.allowed())) from None


def plain_value(key: str, value: Any) -> object:
    """An option's value in the types that TOML, JSON and msgpack share."""
    match OPTIONS[key].kind:
        case Ranks():
            return list(value)
        case PerRank():
            return dict(value)
        case _:
            return "" if value is None else value
