"""Cards that change hands at a table."""

from collections import Counter

import pytest

from protocol import Cheated, HandShown, Moved, Passed, deck, replay
from protocol.game.pass_step import Pass
from protocol.wire.codec import decode
from protocol.wire.messages import Entry, Step
from tests.support.cheating_peer import rig
from tests.support.invariants import audit
from tests.support.simulator import QUICK_PESTEN, World

pytestmark = pytest.mark.usefixtures("quick_checks")

OPTIONS = ["pass_hands", "pass_card", "swap_hands"]


def table(option, **terms):
    rules = QUICK_PESTEN.with_setting("hand_size=5", f"{option}=9,10,Q,K")
    return World(**{"seed": 3, "people": 3, "rules": rules} | terms)


def at_a_pass(option, **terms):
    world = table(option, **terms).start()
    assert world.run(lambda: isinstance(world.machines[1].log.spec, Pass))
    return world


@pytest.mark.parametrize("option", OPTIONS)
def test_each_gets_what_the_other_gave_and_nobody_else_is_told(option):
    world = table(option).start()
    spectator = world.add_spectator()
    world.finish()
    by_seat = {machine.seat: machine.seen(Passed) for machine in world.machines[:3]}
    assert spectator.seen(Passed)
    for number, public in enumerate(spectator.seen(Passed)):
        assert (public.gave, public.got, public.view.hand) == ((), (), ())
        for giver, receiver in public.routes:
            gave, got = by_seat[giver][number], by_seat[receiver][number]
            assert gave.gave == got.got and len(got.got) == (
                1 if got.chosen else len(got.view.hand)
            )
            assert not Counter(got.got) - Counter(got.view.hand)
    assert not any(moved.move.gift for moved in spectator.seen(Moved))
    scenes = [s for s in replay(spectator.peer.record()) if isinstance(s.event, Passed)]
    for seat, events in by_seat.items():
        assert [scene.hands[seat] for scene in scenes] == [event.view.hand for event in events]
    audit(world)


@pytest.mark.parametrize("option", OPTIONS)
def test_a_hosts_bots_pass_cards_too(option):
    world = table(option, people=2, bots=2).start()
    world.finish()
    assert world.machines[1].seen(Passed)
    audit(world)


@pytest.mark.parametrize("how", ["crash", "leave", "vanish"])
@pytest.mark.parametrize("option", OPTIONS)
def test_no_card_is_lost_in_the_middle(option, how):
    world = at_a_pass(option)
    victim = world.machines[world.machines[1].log.spec.authors[-1]]
    victim.tell("leave") if how == "leave" else victim.crash()
    if how == "crash":
        world.after(2, victim.boot)
    world.finish([machine for machine in world.machines if how == "crash" or machine is not victim])
    audit(world)


def test_the_third_players_key_opens_no_passed_card():
    world = at_a_pass("swap_hands")
    log = world.machines[1].log
    spec, step = log.spec, log.open_step
    assert world.run(lambda: world.machines[1].log.height > step.number)
    entry = decode(log.steps[step.number], Step).entries[0]
    (cards,) = spec.check(entry.member, decode(entry.body, Entry).payload, step.place(entry.member))
    opens = []
    for machine in world.machines:
        secret = deck.Secret(machine.identity.derive("round key", spec.deal))
        try:
            opens.append(bool([deck.peek(secret, card) for card in cards]))
        except (deck.BadProof, KeyError):
            opens.append(False)
    assert opens == [m in spec.authors and m != entry.member for m in range(3)]


def test_passing_on_another_card_than_the_one_held_is_proved():
    world = table("pass_hands")
    *honest, cheat = world.machines

    def forge(spec, author, payload):
        swapped = [t._replace(cards=[*t.cards[1:2], *t.cards[1:]]) for t in spec.transfers]
        return Pass(spec.authors, spec.deal, swapped).write(author)

    rig(cheat, Pass, forge)
    world.start().finish(honest)
    (event,) = honest[0].seen(Cheated)
    assert str(event.reason) == "P2 tried to change a card while it was passed on."


def test_a_hand_that_must_be_shown_is_shown_truly_to_all():
    world = table("show_hand").start()
    world.finish()
    shown = {machine.seat: machine.seen(HandShown) for machine in world.machines}
    assert shown[0]
    for number, event in enumerate(shown[0]):
        own = shown[event.seat][number].view.hand
        assert {events[number].cards for events in shown.values()} == {own}
    audit(world)
