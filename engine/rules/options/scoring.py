"""The options of the score, and of the length of a match."""

from dataclasses import dataclass
from typing import Literal

from engine.rules.options.kinds import Choice, Number
from engine.rules.options.option import Group, flag, option
from engine.text import Text

MAX_ROUNDS = 1000


@dataclass(frozen=True, kw_only=True)
class ScoringOptions:
    # The formatter would give every argument a line, and hide the labels among them.
    # fmt: off
    rounds: int = option(
        1, Number(0, MAX_ROUNDS, Text("no limit")), Group.SCORING,
        Text("Rounds"),
        Text("Rounds in a match. 0 plays on until the target is reached."),
        folk_names="rondes ronden omgång omgångar runda rundor",
    )
    target: int = option(
        0, Number(0, 10_000, Text("none")), Group.SCORING,
        Text("Total that ends the match"),
        Text("The match ends when a total reaches this. 0 is no target."),
        folk_names="mål doel",
    )
    scoring: Literal["held", "difference", "collect", "wins", "places"] = option(
        "held",
        Choice(
            {
                "held": Text("own cards"),
                "difference": Text("worst hand less own"),
                "collect": Text("winner takes all"),
                "wins": Text("one point a win"),
                "places": Text("by place"),
            },
            newer={"places": 2},
        ),
        Group.SCORING,
        Text("What a round scores"),
        Text(
            "A round scores one's own cards (lowest total wins), the worst hand less one's own, "
            "all cards for the winner, one point for the winner, or one for each player beaten."
        ),
    )
    other_value: int = option(
        0, Number(0, 1000), Group.SCORING,
        Text("Points for an ordinary card"),
        Text("What every other card is worth."),
    )
    pip_scoring: bool = flag(
        Group.SCORING,
        Text("Cards count their face value"),
        Text("Cards without a value of their own count their pips, and courts 10."),
    )
    steep_scoring: bool = flag(
        Group.SCORING,
        Text("Cards count 25, 15, 10 or 5"),
        Text("In place of all other values: eight 25, ace 15, ten and courts 10, rest 5."),
    )
    out_at: int = option(
        0, Number(0, 10_000, Text("none")), Group.SCORING,
        Text("Total that puts a player out"),
        Text("A player whose total reaches this is out, and the rest go on. 0 is no limit."),
        since=2, folk_names="afvallen knockout utslagning",
    )
    lowest_hand_wins: bool = flag(
        Group.SCORING,
        Text("If nobody can go out, the lowest hand wins"),
        Text("A round in which nobody can go on is won by the hand that is worth least."),
        since=3,
    )
    out_breaks_tie: bool = flag(
        Group.SCORING,
        Text("Going out breaks a tie"),
        Text("Of players who tie for the match, the one who went out first most often wins."),
        since=2,
    )
    # fmt: on

    @property
    def counts_cards(self) -> bool:
        """Does the score depend on what the cards left in a hand are worth?"""
        return self.scoring not in ("wins", "places")
