"""What must hold after any game between honest peers, whatever befell it."""

from protocol import Cheated, Ended, Moved, Started, deck, verify
from protocol.deck.elgamal import unlock
from protocol.game.move_step import Play
from protocol.game.steps import Blind, Shuffle, round_secret
from protocol.log.chain import Log
from protocol.records.file import RecordReader
from protocol.wire.codec import decode
from protocol.wire.messages import Body, Entry, Frame, Result, Seal, Signed


def audit(world):
    assert not [e for machine in world.machines for e in machine.ever if isinstance(e, Cheated)]
    assert len({e for m in world.machines for e in m.ever if isinstance(e, Ended)}) <= 1
    nobody_signed_twice(world)
    ended = [machine for machine in world.machines if machine.state == "ended"]
    assert len({_story(machine) for machine in ended}) <= 1
    if ended:
        record = ended[0].peer.record()
        assert verify(record).summary.digest == ended[0].seen(Ended)[0].digest
        cards_are_conserved(world, record)


def _story(machine):
    start = max(i for i, event in enumerate(machine.events) if isinstance(event, Started))
    return tuple((e.seat, e.move) for e in machine.events[start:] if isinstance(e, Moved))


def nobody_signed_twice(world):
    first = {}
    for frame in {frame for _, frame in world.wire}:
        if isinstance(signed := decode(frame, Frame), Signed):
            body = decode(signed.body, Body)
            if isinstance(body, Entry | Seal):
                place = signed.member, type(body), body.step, body.previous
                assert first.setdefault(place, body) == body
            elif isinstance(body, Result):
                assert first.setdefault(signed.member, body.digest) == body.digest


def cards_are_conserved(world, record):
    """With everybody's secrets, open all cards whenever the stock is new."""
    log = Log(world.charter, None, lambda event: None)
    shuffled = False
    for step in RecordReader(record).steps:
        log.append(step)
        shuffled |= isinstance(log.spec, Shuffle | Blind)
        if shuffled and isinstance(log.spec, Play):
            shuffled = False
            script, dealer = log.script, log.script.dealer
            secrets = {
                member: round_secret(world.machines[member].identity, dealer.deal)
                for member in log.group.members
            }
            stock = [_open(card, secrets.values()) for card in dealer.stock]
            hands = [
                [deck.peek(secrets[script.owner(seat)], card) for card in hand.values()]
                for seat, hand in enumerate(dealer.hands)
            ]
            assert sorted(sum(hands, stock + dealer.pile)) == list(range(len(dealer.cards)))
            view = script.view(None)
            assert (view.stock, view.counts) == (len(stock), tuple(map(len, hands)))


def _open(card, secrets):
    for secret in secrets:
        card = unlock(secret, card)
    return deck.face(card)
