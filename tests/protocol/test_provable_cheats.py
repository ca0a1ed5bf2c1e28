"""Every cheat is stopped before it takes effect, named at every honest seat, and on record."""

import itertools

import pytest

from protocol import Charter, Cheated, Identity, Left, Moved, Player, deck, verify
from protocol.game.move_step import Laid, Play
from protocol.game.steps import Blind, Commit, Open, Reveal, Share, Shuffle
from protocol.log.open_step import OpenStep
from protocol.wire.codec import decode, encode
from protocol.wire.messages import Entry, Evidence, Frame, Seal, Signed, Step, Steps
from tests.support import cheating_peer
from tests.support.cheating_peer import own_entry, rig, signed_frame
from tests.support.invariants import audit
from tests.support.simulator import QUICK_PESTEN, World

pytestmark = pytest.mark.usefixtures("quick_checks")

LONG = QUICK_PESTEN.with_setting("hand_size=6", "rounds=4")


def caught(world, cheat, reason):
    """Check that the others name the cheat, and go on without it."""
    honest = [m for m in world.machines if m is not cheat and m.state == "playing"]
    assert world.run(lambda: all("cheated" in [e.why for e in m.seen(Left)] for m in honest))
    for machine in honest:
        (event,) = machine.seen(Cheated)
        assert event.name == cheat.name
        assert reason in str(event.reason)
    (recorded,) = verify(honest[0].peer.record()).cheats
    assert (recorded.name, recorded.reason) == (event.name, event.reason)
    return honest


@pytest.mark.parametrize(
    ("kind", "forge", "reason"),
    [
        (Shuffle, cheating_peer.duplicate_a_card, "tampered with the deck while shuffling"),
        (Shuffle, cheating_peer.swap_a_card, "tampered with the deck while shuffling"),
        (Shuffle, cheating_peer.drop_a_card, "tampered with the deck while shuffling"),
        (Commit, cheating_peer.open_nothing, "did not commit"),
        (Open, cheating_peer.open_another_key, "false key"),
        (Open, cheating_peer.open_the_identity, "false key"),
        (Open, cheating_peer.open_nothing, "false key"),
        (Share, cheating_peer.give_a_false_share, "change a card"),
        (Play, cheating_peer.play_a_card_not_held, "did not hold"),
        (Play, cheating_peer.play_a_card_twice(), "did not hold"),
        (Play, cheating_peer.play_an_illegal_card, "against the rules"),
        (Play, cheating_peer.draw_with_a_playable_card, "P1 drew while holding a playable card"),
        (Play, cheating_peer.draw_hiding_the_playable_cards, "false proof"),
        (Play, cheating_peer.draw_without_a_proof, "false proof"),
        (Play, lambda *_: encode(Laid("\x1b[2J", (), b"")), "cannot be read"),
        (Reveal, cheating_peer.reveal_another_key, "another hand"),
    ],
    ids=lambda value: getattr(value, "__name__", None),
)
def test_a_false_entry(kind, forge, reason):
    world = World(seed=7, rules=LONG).start()
    cheat = world.machines[1]
    rig(cheat, kind, forge)
    for machine in caught(world, cheat, reason):
        # A regroup took its place, so that step never closed.
        assert cheat.cheated_at < machine.log.height
        assert isinstance(machine.log.step_at(cheat.cheated_at), OpenStep)


def test_a_false_cannot_play_with_a_twin_card():
    world = World(seed=7, rules=LONG.with_setting("decks=2", "lowest_rank=9", "hand_size=3"))
    cheat = world.start().machines[1]
    rig(cheat, Play, cheating_peer.draw_holding_only_twins)
    caught(world, cheat, "drew while holding a playable card")


@pytest.mark.parametrize(
    "forge", [cheating_peer.blind_another_card, cheating_peer.leave_the_deck_unblinded]
)
def test_a_false_rebuild(forge):
    world = World(seed=7, people=4, rules=LONG).start()
    cheat, leaver = world.machines[2:]
    rig(cheat, Blind, forge)
    assert world.run(lambda: leaver.seen(Moved))
    leaver.tell("leave")
    caught(world, cheat, "while the stock was rebuilt")


def test_the_others_finish_the_match_without_a_cheating_host():
    world = World(seed=8, bots=1).start()
    rig(world.machines[0], Play, cheating_peer.draw_with_a_playable_card)
    result = world.finish(caught(world, world.machines[0], "P0 drew"))
    assert result.totals.count(None) == 2


def test_a_rogue_key_that_cancels_the_others():
    """Even one who knew the others' keys before committing could not prove the difference."""
    world = World(seed=7).start()
    cheat, rogue = world.machines[2], deck.Secret(bytes(32))

    def commit(task, author, payload):
        theirs = [
            cheating_peer.Author(m.identity, 0, b"").secret(task.deal) for m in world.machines[:2]
        ]
        rogue.public += -deck.joint_key(secret.public for secret in theirs)
        return deck.commit(rogue, author.nonce(task.deal), task.deal + bytes([2]))

    honest = Commit.write, Open.write
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Commit, "write", lambda t, a: commit(t, a, b"") if a.member == 2 else honest[0](t, a)
        )
        patch.setattr(
            Open,
            "write",
            lambda t, a: (
                deck.open_key(rogue, a.nonce(t.deal), a.place, a.entropy)
                if a.member == 2
                else honest[1](t, a)
            ),
        )
        caught(world, cheat, "false key")


@pytest.mark.parametrize("elsewhere", ["seat", "step", "table"])
@pytest.mark.parametrize("kind", [Open, Shuffle, Share])
def test_a_proof_from_another_place(kind, elsewhere):
    world = World(seed=7).start()
    cheat = world.machines[1]

    def place(author):
        open_step = cheat.log.open_step
        table = bytes(32) if elsewhere == "table" else world.charter.id
        other = OpenStep(
            table,
            open_step.number + (elsewhere == "step"),
            open_step.previous,
            open_step.group,
            None,
        )
        return other.place(author.member + (elsewhere == "seat"))

    rig(cheat, kind, cheating_peer.prove_for(place))
    caught(world, cheat, "P1 ")


def waiting_for_a_move(**terms):
    world = World(seed=9, **terms)
    for machine in world.machines:
        machine.plays = False
    world.start().wait(0.5)
    (author,) = world.machines[0].log.spec.authors
    mover = world.machines[author]
    return world, mover, [machine for machine in world.machines if machine is not mover]


def test_a_move_out_of_turn():
    world, _, (cheat, other) = waiting_for_a_move()
    open_step = cheat.log.open_step
    entry = Entry(open_step.number, open_step.previous, encode(Laid("draw", (), b"")))
    world.send(cheat, other.key, signed_frame(cheat, entry))
    assert not caught(world, cheat, "moved out of turn")[0].seen(Moved)


def test_two_different_entries_to_two_players():
    world, cheat, others = waiting_for_a_move()
    open_step, script = cheat.log.open_step, cheat.log.script
    for other, move in zip(others, script.view(script.seat).legal(), strict=False):
        author = cheating_peer.Author(
            cheat.identity, cheat.member, open_step.place(cheat.member), move
        )
        entry = Entry(open_step.number, open_step.previous, open_step.spec.write(author))
        world.send(cheat, other.key, signed_frame(cheat, entry))
    cheat.tamper = lambda key, frame: []
    assert not caught(world, cheat, "different things")[0].seen(Moved)


@pytest.mark.parametrize("step", ["open", "closed"])
def test_two_different_seals(step):
    world, _, (cheat, other) = waiting_for_a_move()
    open_step = cheat.log.open_step
    place = (open_step.number, open_step.previous) if step == "open" else (0, world.charter.id)
    for head in (bytes(32), bytes([1] * 32)):
        world.send(cheat, other.key, signed_frame(cheat, Seal(*place, head)))
    caught(world, cheat, "different things")


def second_charter(world, signer, **changes):
    charter = world.charter
    terms = {"name": charter.name, "rules": charter.rules, "players": charter.players} | changes
    times = {"turn_time": charter.turn_time, "grace": charter.grace}
    return Charter.sign(signer, **{"version": charter.version} | terms, **times)


def test_a_host_who_shows_different_rules_to_different_guests():
    world = World(seed=7, people=4)
    host, *guests = world.machines
    guests[0].charter = second_charter(world, host.identity, rules=LONG)
    for guest in guests:
        guest.boot()
    assert world.run(lambda: all(guest.state == "void" for guest in guests), seconds=2)
    for guest in guests:
        (event,) = guest.seen(Cheated)
        assert str(event.reason) == "P0 showed different rules or players to different guests."
        assert verify(guest.peer.record()).cheats == (event,)


def test_colluders_cannot_close_a_step_or_finish_without_the_honest_player():
    _world, mover, (honest, _) = waiting_for_a_move()
    mover.tamper = lambda key, frame: [] if key == honest.key else [frame]
    last = decode(honest.log.steps[-1], Step)
    open_step, moves = honest.log.open_step, len(honest.log.steps)
    entry = decode(signed_frame(mover, Entry(open_step.number, open_step.previous, b"")), Signed)
    with pytest.raises(Exception, match="not sealed by every player"):
        honest.tell("receive", mover.key, encode(Steps((encode(Step((entry,), last.seals)),))))
    assert len(honest.log.steps) == moves


def _frames_of(world, victim):
    frames = {frame for sender, frame in world.wire if sender is victim}
    return [decode(frame, Signed) for frame in sorted(frames) if own_entry(victim, frame)]


def _forged(world, victim, framer):
    for signed in _frames_of(world, victim):
        entry = decode(signed.body, Entry)
        body = encode(Entry(entry.step, entry.previous, b"foul"))
        yield signed, Signed(victim.member, body, signed.signature)
        by_framer = framer.identity.sign("entry", world.charter.id + body)
        yield signed, Signed(victim.member, body, by_framer)


def _replayed(world, victim, framer):
    entries = _frames_of(world, victim)
    yield from zip(entries, entries, strict=True)
    yield from itertools.pairwise(entries)


def _re_encoded(world, victim, framer):
    for signed in _frames_of(world, victim):
        longer = b"\xdc\x00\x04" + signed.body[1:]  # The same array, with a 16-bit length.
        assert decode(longer, Entry) == decode(signed.body, Entry)
        yield signed, Signed(victim.member, longer, signed.signature)


def _from_a_second_roster(world, victim, framer):
    """Suppose even that the victim's key did sign at another table, at the same step."""
    players = [Player("X", framer.key), Player("Y", victim.key)]
    other = second_charter(world, framer.identity, players=players)
    for signed in _frames_of(world, victim):
        entry = decode(signed.body, Entry)
        body = encode(Entry(entry.step, entry.previous, b"foul"))
        yield signed, Signed(victim.member, body, victim.identity.sign("entry", other.id + body))


@pytest.mark.parametrize("frames", [_forged, _replayed, _re_encoded, _from_a_second_roster])
def test_an_honest_player_cannot_be_framed(frames):
    world = World(seed=9).start()
    victim, judge, framer = world.machines
    assert world.run(lambda: len(judge.seen(Moved)) > 3)
    pairs = list(frames(world, victim, framer))
    assert pairs
    for genuine, false in pairs:
        for frame in (false, Evidence((false,), b""), Evidence((genuine, false), b"")):
            judge.tell("receive", framer.key, encode(frame))
    world.finish()
    audit(world)


def test_an_honest_host_cannot_be_framed_with_a_second_charter():
    world = World(seed=9).start()
    host, judge, framer = world.machines
    stranger = Identity(bytes(32))
    players = [Player("P0", stranger.key), *world.charter.players[1:]]
    theirs = second_charter(world, stranger, players=players).data
    re_encoded = b"\xdc\x00\x04" + world.charter.data[1:]
    for charter in (theirs, theirs.replace(stranger.key, host.key), re_encoded):
        frame = encode(Evidence((), charter))
        assert decode(frame, Frame).charter == charter
        judge.tell("receive", framer.key, frame)
    world.finish()
    audit(world)
