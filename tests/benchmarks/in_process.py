"""The benchmarks that need no table: the deck's cryptography, and the engine."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from secrets import token_bytes
from statistics import median

from protocol import deck
from tests.benchmarks import rivals
from tests.benchmarks.programs import CURRENT, release
from tests.benchmarks.report import Row, Unavailable, duration, faster, seconds_for

PLACE = b"benchmark"
PLAYOUTS = """
import random, time, engine
rules, rng, moves, start = engine.find_game("pesten"), random.Random(0), 0, time.perf_counter()
while moves < 50_000:
    moves += engine.play_match(rules, ["random"] * 4, rng).moves
print((time.perf_counter() - start) / moves)
"""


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
    """Random play on the engine, beside the release and RLCard."""
    released, rlcard = release(), rivals.Rival(rivals.rlcard)
    ours, theirs = [], []
    for _ in range(9):
        ours.append(float(CURRENT.evaluate(PLAYOUTS)))
        theirs.append(float(released.evaluate(PLAYOUTS)))
        rlcard.sample()
    what, seconds = "Random playouts of Pesten", median(ours)
    for name, other in [("the release", median(theirs)), ("RLCard's UNO", rlcard.seconds)]:
        cells = what, f"{1 / seconds:,.0f} moves/s"
        if isinstance(other, Unavailable):
            yield Row(*cells, str(other), "no slower")
        else:
            beside = f"{name}: {1 / other:,.0f} moves/s, so {other / seconds:.2f}×"
            yield Row(*cells, beside, "no slower", seconds <= other)


def _shuffled(
    cards: tuple[deck.EncryptedCard, ...], key: deck.Point
) -> tuple[deck.EncryptedCard, ...]:
    return deck.check_shuffle(cards, key, deck.shuffle(cards, key, PLACE, token_bytes(32)), PLACE)
