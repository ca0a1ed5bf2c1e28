"""Other people's packages doing the same jobs, each for four players.

Each function sets one up and returns the work to time. Nothing is charged to a rival that could
be done beforehand, nor any encoding for the network.
"""

import importlib
from collections.abc import Callable
from random import Random
from statistics import median
from typing import Any

from tests.benchmarks.report import Unavailable, seconds_for

PLAYERS = 4


class Rival:
    """Timings of a rival, to be taken in between ours because a machine's speed drifts."""

    def __init__(self, setup: Callable[[], Callable[[], int | None]]) -> None:
        self._samples: list[float] = []
        self._work: Callable[[], int | None] | Unavailable
        try:
            self._work = setup()
        except ImportError as error:
            self._work = Unavailable(f"not compared: {error.name} is not installed")

    def sample(self) -> None:
        if not isinstance(self._work, Unavailable):
            self._samples.append(seconds_each(self._work))

    @property
    def seconds(self) -> float | Unavailable:
        return self._work if isinstance(self._work, Unavailable) else median(self._samples)


def seconds_each(work: Callable[[], int | None]) -> float:
    """The time of `work`, or of each of its moves if it returns how many it made."""
    counts = []
    return seconds_for(lambda: counts.append(work())) / (counts[0] or 1)


def curdleproofs() -> Callable[[], None]:
    """One shuffle, its proof and one check. 60 is the fewest entries above 52 it takes."""
    package: Any = importlib.import_module("curdleproofs")
    util: Any = importlib.import_module("curdleproofs.util")
    size, rng = 60, Random(0)
    crs = package.CurdleproofsCrs.new(size, package.N_BLINDERS)
    before = [[util.get_random_point() for _ in range(size)] for _ in range(2)]

    def work() -> None:
        order, key = rng.sample(range(size), size), util.random_scalar()
        *after, blinders = package.shuffle_permute_and_commit_input(crs, *before, order, key)
        proof = package.CurdleProofsProof.new(crs, *before, *after, order, key, blinders)
        proof.verify(crs, *before, *after)

    return work


def mentalpoker() -> Callable[[], None]:
    """A table: every player shuffles 52 cards, and then locks each with a key of its own."""
    package: Any = importlib.import_module("mentalpoker")
    dealers = [package.DealerEC() for _ in range(PLAYERS)]

    def work() -> None:
        cards = dealers[0].new_deck
        for dealer in dealers:
            cards = dealer.shuffle(cards)
        for dealer in dealers:
            cards = dealer.deal(cards)

    return work


def rlcard() -> Callable[[], int]:
    """Random games of UNO, on the game itself and without the learning environment around it."""
    package: Any = importlib.import_module("rlcard.games.uno")
    game, rng = package.Game(num_players=PLAYERS), Random(0)
    game.np_random.seed(0)

    def work() -> int:
        moves = 0
        while moves < 20_000:
            state, _ = game.init_game()
            while not game.is_over():
                state, _ = game.step(rng.choice(state["legal_actions"]))
                moves += 1
        return moves

    return work
