"""Every option of a rule file, each defined once: default, type, comment and format.

Reading, checking and writing all follow from this. What the options do is in `engine.play`.
"""

from dataclasses import MISSING, dataclass, field, fields
from difflib import get_close_matches
from functools import partial
from typing import Any, Literal, NamedTuple

from engine.errors import BadRules, quoted
from engine.rules.option_types import Choice, Flag, Number, OptionType, PerRank, Ranks, Words
from engine.text import Text

MAX_ROUNDS = 1000


class Option(NamedTuple):
    """`since` is the format that it came in. Rules of an earlier format play by its `default`."""

    default: object
    kind: OptionType
    help: Text
    since: int


def option(default: object, kind: OptionType, help: Text, since: int = 1) -> Any:
    return field(default=default, metadata={"option": Option(default, kind, help, since)})


flag = partial(option, False, Flag())
ranks = partial(option, (), Ranks())


@dataclass(frozen=True)
class OptionValues:
    """The fields of `Rules`. Stored games rest on their order and defaults: add new ones last."""

    name: str
    title: str = option(MISSING, Words(1, 32), Text("The name that players see."))
    decks: int = option(
        0, Number(0, 4), Text("Decks shuffled together. 0 is one up to five seats, else two.")
    )
    jokers: int = option(0, Number(0, 4), Text("Jokers in each deck. A joker is always wild."))
    lowest_rank: int = option(
        2, Number(2, 9), Text("The lowest rank in the deck. 7 gives 32 cards.")
    )
    hand_size: int = option(7, Number(1, 30), Text("Cards dealt to each player."))
    hand_size_for_two: int = option(
        0, Number(0, 30), Text("Cards dealt to each at a table of two. 0 is as at any table.")
    )
    turn_up: bool = option(
        True, Flag(), Text("A first card is turned up. Otherwise any card may be led.")
    )
    first_card_back: tuple[str, ...] = ranks(
        Text("Ranks that go back into the stock when turned up first.")
    )
    first_card_acts: bool = flag(Text("The card that is turned up has its effect."))
    wild: tuple[str, ...] = ranks(Text("Ranks that are playable on anything and name a suit."))
    not_on_itself: tuple[str, ...] = ranks(
        Text("Ranks that may not be played on their own rank, nor as a set.")
    )
    skip: tuple[str, ...] = ranks(Text("Ranks that skip the next player."))
    reverse: tuple[str, ...] = ranks(Text("Ranks that reverse the direction of play."))
    again: tuple[str, ...] = ranks(Text("Ranks after which the player plays again."))
    draw_after_again: bool = flag(
        Text("Who plays again must play or draw. Otherwise they may pass.")
    )
    others_draw: tuple[tuple[str, int], ...] = option(
        (),
        PerRank(Number(1, 10)),
        Text("Cards that every opponent draws when this rank is played in the current suit."),
    )
    draw: tuple[tuple[str, int], ...] = option(
        (),
        PerRank(Number(1, 20)),
        Text("The penalty: cards that a rank makes the next player draw."),
    )
    stacking: Literal["none", "same", "mixed"] = option(
        "same",
        Choice(("none", "same", "mixed")),
        Text("What answers a penalty: nothing, the same rank, or any rank with a penalty."),
    )
    no_adding: tuple[str, ...] = ranks(Text("Ranks that pass a penalty on without adding to it."))
    play_after_penalty: bool = flag(Text("Who has taken a penalty may then play."))
    sets: bool = flag(Text("Several cards of one rank may be played together."))
    set_by_rank: bool = flag(Text("A set's first card may match by rank as well as by suit."))
    draw_by_choice: bool = flag(Text("A player who could play may draw instead."))
    draw_limit: int = option(
        1, Number(0, 20), Text("The most cards drawn in a turn, one at a time. 0 is no limit.")
    )
    keep_drawn: bool = flag(Text("Who has drawn may pass, even with a playable card."))
    no_finish: tuple[str, ...] = ranks(Text("Ranks on which nobody may go out."))
    call: str | None = option(
        None, Words(0, 20), Text("What a player calls before going out. Empty for no call.")
    )
    missed_call: int = option(2, Number(1, 10), Text("Cards drawn for going out without the call."))
    sneak_exit: bool = flag(Text("Going out with a set needs no call."))
    rounds: int = option(
        1, Number(0, MAX_ROUNDS), Text("Rounds in a match. 0 plays on until the target is reached.")
    )
    target: int = option(
        0, Number(0, 10_000), Text("The match ends when a total reaches this. 0 is no target.")
    )
    scoring: Literal["held", "difference", "collect", "wins"] = option(
        "held",
        Choice(("held", "difference", "collect", "wins")),
        Text(
            "A round scores one's own cards (lowest total wins), the worst hand less one's own, "
            "all cards for the winner, or one point for the winner."
        ),
    )
    values: tuple[tuple[str, int], ...] = option(
        (), PerRank(Number(0, 1000)), Text("What a card left in a hand is worth.")
    )
    other_value: int = option(0, Number(0, 1000), Text("What every other card is worth."))
    pip_scoring: bool = flag(
        Text("Cards without a value of their own count their pips, and courts 10.")
    )
    steep_scoring: bool = flag(
        Text("In place of all other values: eight 25, ace 15, ten and courts 10, rest 5.")
    )


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(OptionValues) if each.metadata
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
    try:
        return OPTIONS[key].kind.read(raw)
    except ValueError:
        allowed = OPTIONS[key].kind.allowed()
        raise BadRules(Text("{key} must be {allowed}.", key=key, allowed=allowed)) from None
