"""All but one player pool their secrets and every byte sent, and learn none of its cards."""

from itertools import combinations

import pytest

from protocol import Moved, deck
from protocol.deck.elgamal import unlock
from protocol.game.move_step import Play
from protocol.game.steps import Shuffle, round_secret
from tests.support.simulator import QUICK_PESTEN, World


def watch_a_round(*, leaver):
    """Play until just before the reveal."""
    world = World(seed=6, people=4, rules=QUICK_PESTEN.with_setting("hand_size=6")).start()
    victim = world.machines[1]

    def last_move_is_due():
        task = victim.log.spec
        if leaver and len(victim.seen(Moved)) == 4 and world.machines[3].state == "playing":
            world.machines[3].tell("leave")
        return isinstance(task, Play) and 1 in victim.log.script.view(None).counts

    assert world.run(last_move_is_due)
    return world, victim


@pytest.mark.parametrize("leaver", [False, True], ids=["plain", "rebuilt"])
def test_the_others_together_cannot_open_a_hand_or_the_stock(leaver):
    world, victim = watch_a_round(leaver=leaver)
    dealer = victim.log.script.dealer
    own = round_secret(victim.identity, dealer.deal)
    theirs = [round_secret(m.identity, dealer.deal) for m in world.machines if m is not victim]
    hand = list(dealer.hands[victim.seat].values())
    sent = b"".join({frame for _, frame in world.wire})
    moves = [str(event.move) for event in victim.seen(Moved) if event.seat == victim.seat]
    assert hand and dealer.stock and bool(victim.log.group.ballot) == leaver and moves

    assert bytes(own.public) in sent  # So this search does find what was sent.
    assert victim.identity.seed not in sent
    assert own.reveal() not in sent
    for card in (*hand, *dealer.stock):
        share = card.body + -unlock(own, card).body
        assert bytes(share)[1:] not in sent
    for card in hand:
        assert bytes(unlock(own, card).body)[1:] not in sent

    for size in range(len(theirs) + 1):
        for secrets in combinations(theirs, size):
            for card in (*hand, *dealer.stock):
                for secret in secrets:
                    card = unlock(secret, card)
                with pytest.raises(deck.BadProof):
                    deck.face(card)
    opened = sorted(dealer.cards[deck.peek(own, card)] for card in hand)
    assert opened == sorted(victim.log.script.view(victim.seat).hand)


def test_every_deal_has_new_keys_and_seats_fall_by_lot():
    seatings = set()
    for seed in range(12):
        world = World(seed, people=2, bots=1).start()
        host = world.machines[0]
        assert world.run(lambda: host.log.script.match)  # noqa: B023
        seatings.add((host.log.script.seat, host.log.script.view(None).dealer))
    assert {seat for seat, _ in seatings} == {dealer for _, dealer in seatings} == {0, 1, 2}

    world = World(people=1, bots=1, rules=QUICK_PESTEN.with_setting("rounds=3")).start()
    host, keys = world.machines[0], set()

    def over():
        if isinstance(host.log.spec, Shuffle):
            keys.add(host.log.spec.key)
        return host.state == "ended"

    assert world.run(over)
    assert len(keys) == 3
