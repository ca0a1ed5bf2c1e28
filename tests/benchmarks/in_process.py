"""The benchmarks that need no table: the deck's cryptography, and the engine."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from secrets import token_bytes
from statistics import median

from engine import find_game, play_match
from protocol import deck
from tests.benchmarks import rivals
from tests.benchmarks.report import Row, Unavailable, duration, faster, seconds_for

PLACE = b"benchmark"


def shuffle() -> Iterator[Row]:
    """One shuffle of 52 cards, its proof and one check, beside curdleproofs."""
    key = deck.Secret(token_bytes(32)).public
    # Somebody has shuffled already: the first shuffle of a deck is cheaper to check.
    cards = _shuffled(deck.lock(range(52), key), key)
    rival = rivals.Rival(rivals.curdleproofs)
    alone, together = [], []
    with ThreadPoolExecutor(1) as helper:
        for _ in range(5):
            rival.sample()
            for _ in range(15):
                for samples, cores in ((together, helper), (alone, None)):
                    deck.lend_cores(cores)
                    samples.append(seconds_for(partial(_shuffled, cards, key)))
    what = "One shuffle of 52 cards, its proof and one check"
    yield faster(f"{what}, on two cores", median(together), "curdleproofs", rival.seconds, 50)
    yield faster("The same on one core", median(alone), "curdleproofs", rival.seconds, None)


def proofs() -> Iterator[Row]:
    """What each kind of proof costs on one core."""
    secret, entropy = deck.Secret(token_bytes(32)), token_bytes(32)
    key = secret.public
    cards = _shuffled(deck.lock(range(52), key), key)
    claim = (cards[:8], range(52, 72))
    for what, prove, check in [
        (
            "A shuffle of 52 cards",
            partial(deck.shuffle, cards, key),
            partial(deck.check_shuffle, cards, key),
        ),
        (
            "A share of one card",
            partial(deck.share, secret, cards[:1]),
            partial(deck.check_shares, key, cards[:1]),
        ),
        (
            '"I cannot play", with 8 cards held and 20 playable',
            partial(deck.prove_none, secret, *claim),
            partial(deck.check_none, key, *claim),
        ),
    ]:
        data = prove(PLACE, entropy)
        proving = median(seconds_for(partial(prove, PLACE, entropy)) for _ in range(25))
        checking = median(seconds_for(partial(check, data, PLACE)) for _ in range(25))
        yield Row(
            f"{what}: make, check, size",
            f"{duration(proving)}, {duration(checking)}, {len(data):,} bytes",
        )


def playouts() -> Iterator[Row]:
    """Random play on the engine, beside RLCard and OpenSpiel."""
    rules, rng = find_game("pesten"), Random(0)

    def work() -> int:
        moves = 0
        while moves < 20_000:
            moves += play_match(rules, ["random"] * rivals.PLAYERS, rng).moves
        return moves

    floor, aim = rivals.Rival(rivals.rlcard), rivals.Rival(rivals.open_spiel)
    samples = []
    for _ in range(9):
        samples.append(rivals.seconds_each(work))
        floor.sample()
        aim.sample()
    ours = median(samples)
    for name, theirs, target in [
        ("RLCard's UNO", floor.seconds, "at least as fast"),
        ("OpenSpiel's crazy_eights", aim.seconds, "aim: as fast"),
    ]:
        cells = ("Random playouts of Pesten", f"{1 / ours:,.0f} moves/s")
        if isinstance(theirs, Unavailable):
            yield Row(*cells, str(theirs), target)
        else:
            beside = f"{name}: {1 / theirs:,.0f} moves/s, so {theirs / ours:.2f}×"
            yield Row(*cells, beside, target, ours <= theirs)


def _shuffled(
    cards: tuple[deck.EncryptedCard, ...], key: deck.Point
) -> tuple[deck.EncryptedCard, ...]:
    return deck.check_shuffle(cards, key, deck.shuffle(cards, key, PLACE, token_bytes(32)), PLACE)
