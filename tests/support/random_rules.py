"""Random combinations of options, made from the table of options so that none is left out."""

from engine import GAMES, BadRules
from engine.cards import RANKS
from engine.rules.option_types import Choice, Flag, Number, PerRank, Ranks
from engine.rules.options import OPTIONS


def random_value(key, rng):
    match OPTIONS[key].kind:
        case Flag():
            return rng.random() < 0.5
        case Number(least, most):
            return rng.randint(least, min(most, least + (2 if key == "rounds" else 8)))
        case Choice(choices):
            return rng.choice(choices)
        case Ranks():
            return rng.sample(RANKS, rng.randrange(4))
        case PerRank():
            return {rank: rng.randint(1, 2) for rank in rng.sample(RANKS, rng.randrange(3))}
    return rng.choice(["", "Uno!"])


def random_table(rng):
    """Some rules that are accepted, and a number of seats that they can be dealt to."""
    while True:
        keys = rng.sample(list(OPTIONS), rng.randrange(len(OPTIONS)))
        options = {key: random_value(key, rng) for key in keys}
        seats = rng.randint(2, 8)
        try:
            rules = rng.choice(list(GAMES.values())).with_options(options)
            rules.check_seats(seats)
        except BadRules:
            continue
        return rules, seats
