"""Points for a round, and who has won the match. A seat that has left is `None` throughout."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.rules.model import Rules
from engine.rules.options import MAX_ROUNDS

Hands = tuple[tuple[Card, ...] | None, ...]
Points = tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Score:
    """A finished round. Its `winner` is the player who went out, if anybody did."""

    round: int
    winner: int | None
    hands: Hands
    points: Points
    totals: Points


def round_points(rules: Rules, hands: Hands, winner: int | None) -> Points:
    worth = {s: sum(map(rules.value, hand)) for s, hand in enumerate(hands) if hand is not None}
    match rules.scoring:
        case "held":
            points = worth
        case "difference":
            points = {seat: max(worth.values()) - own for seat, own in worth.items()}
        case "collect":
            points = {seat: sum(worth.values()) if seat == winner else 0 for seat in worth}
        case "wins":
            points = {seat: int(seat == winner) for seat in worth}
    return tuple(points.get(seat) for seat in range(len(hands)))


def match_winners(rules: Rules, score: Score) -> Sequence[int]:
    """Who has won the match after this round: nobody, while it goes on."""
    totals = {seat: total for seat, total in enumerate(score.totals) if total is not None}
    reached_target = 0 < rules.target <= max(totals.values())
    if score.round < (rules.rounds or MAX_ROUNDS) and not reached_target:
        return ()
    if rules.scoring == "held" and rules.rounds == 1 and score.winner is not None:
        return (score.winner,)
    best = min(totals.values()) if rules.scoring == "held" else max(totals.values())
    return [seat for seat, total in totals.items() if total == best]
