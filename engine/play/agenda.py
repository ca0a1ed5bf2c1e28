"""What cards have set going: the things to be done, in order, before play goes on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.moves import ChoiceKind
from engine.play.requests import Deal, OpenHand, PassCards

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class ChoiceDue:
    seat: int
    kind: ChoiceKind


Agenda = tuple[ChoiceDue | Deal | OpenHand | PassCards, ...]


def without(agenda: Agenda, leavers: Collection[int]) -> Agenda:
    """What is left to do for those who stay. Cards that go round pass over the empty seats."""
    kept: Agenda = ()
    for item in agenda:
        if isinstance(item, Deal | PassCards):
            seats = tuple(seat for seat in item.seats if seat not in leavers)
            if len(seats) >= (2 if isinstance(item, PassCards) else 1):
                kept += (replace(item, seats=seats),)
        elif item.seat not in leavers:
            kept += (item,)
    return kept


def passed_on(by_seat: Sequence[T], passing: PassCards) -> list[T]:
    """Moves what is known about each hand along with it."""
    moved = list(by_seat)
    for giver, receiver in passing.routes:
        moved[receiver] = by_seat[giver]
    return moved
