"""Breaks the protocol in memory, in one way at a time, to show that the simulator notices.

    python -m tests.simulation.planted_faults

A fault counts as caught by a seed that passes without it, and with it fails the guarantee named.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple
from unittest import mock

from protocol import deck
from protocol.game.move_step import Play
from protocol.game.next_deck import NextDeck
from protocol.game.steps import Author
from protocol.log.chain import Log
from protocol.log.open_step import OpenStep
from protocol.outbox import Outbox
from protocol.wire.journal_items import Chose
from protocol.wire.messages import Signed
from protocol.wire.quorum import Pledge, Quorum
from tests.simulation import liars
from tests.simulation.evening import play_evening
from tests.simulation.modes import fast
from tests.support import cheating_peer

MAX_SEEDS = 1000


class Fault(NamedTuple):
    what: str
    guarantee: int
    owner: object
    name: str
    replacement: Callable | property
    plan: dict  # The kind of evening in which it can show.
    seed: int = 0  # Where to begin the search. A change to the protocol may move the catch.


def _keep_no_moves(outbox, item, keep=Outbox.keep):
    if not isinstance(item, Signed | Chose):
        keep(outbox, item)


def _half_is_enough(quorum, some, counted):
    return 2 * sum(member in some for member in counted) >= len(counted)


def _hide_a_playable_card(table, liar):
    liars.forge(table, liar, Play, cheating_peer.draw_with_a_playable_card)


_TWO = {"machines": 2, "version": 2, "failures": True, "lie": None, "latecomers": 0}
_THREE = _TWO | {"machines": 3}

FAULTS = [
    Fault(
        "The nonce that a player opens is their secret for the deal",
        1,
        Author,
        "nonce",
        lambda author, deal: author.secret(deal).reveal().ljust(32),
        _TWO,
    ),
    Fault(
        "The last player does not get to shuffle",
        2,
        NextDeck,
        "is_ready",
        property(lambda next_deck: next_deck.shuffles >= max(1, len(next_deck.members) - 1)),
        _TWO,
    ),
    Fault(
        'Every "I cannot play" is believed',
        3,
        deck,
        "check_none",
        lambda *claim: True,
        _TWO | {"lie": _hide_a_playable_card},
    ),
    Fault("A move is sent without being journalled", 4, Outbox, "keep", _keep_no_moves, _TWO, 34),
    Fault(
        "A vote for a regroup binds nobody",
        4,
        Pledge,
        "adding",
        lambda pledge, _: pledge,
        _THREE,
        26,
    ),
    Fault("Either half of a table may go on", 5, Quorum, "_enough", _half_is_enough, _TWO, 9),
    Fault(
        "Protocol 2 has the tie-break",
        6,
        Log,
        "quorum",
        property(lambda log: Quorum(tie_break=True)),
        _TWO,
    ),
    Fault(
        "A regroup forgets the hands that were shown",
        5,
        OpenStep,
        "shown_hands",
        lambda step: (),
        _THREE,
        60,
    ),
]


def catch(fault):
    """Return the first seed that catches the fault and what it says, or None."""
    for seed in range(fault.seed, fault.seed + MAX_SEEDS):
        with mock.patch.object(fault.owner, fault.name, fault.replacement):
            complaint = _complaint(seed, fault.plan)
        noticed = complaint.startswith(f"guarantee {fault.guarantee}")
        if noticed and not _complaint(seed, fault.plan):
            return seed, complaint
    return None


def _complaint(seed, plan):
    try:
        play_evening(seed, **plan)
    except Exception as error:
        return str(error) or repr(error)
    return ""


def main():
    missed = 0
    with fast():
        for fault in FAULTS:
            caught = catch(fault)
            missed += caught is None
            outcome = "seed {}, {:.70}".format(*caught) if caught else "NOT CAUGHT"
            print(f"{fault.what}: {outcome}", flush=True)
    return missed


if __name__ == "__main__":
    sys.exit(main())
