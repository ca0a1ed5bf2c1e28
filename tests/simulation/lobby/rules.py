"""Rules under which a match is over in a few moves. The other modes try the rules themselves."""

from tests.support.loopback import SHORT


def quick_rules(rng, newest_format):
    options = {"hand_size": rng.choice((1, 1, 2)), "rounds": rng.choice((1, 2))}
    if newest_format > 1 and rng.random() < 0.15:
        options["show_hand"] = ["A"]  # Protocol 1 cannot play this.
    return SHORT.with_options(options)


def other_rules(rules):
    return rules.with_options({"hand_size": 3 - rules.hand_size})
