"""Makes the test vectors: `python -m tests.vectors.make`. Seeded, so it makes the same again.

Both players' keys are at hand here, so a vector can be wrong in one way and right in all others.
"""

import json
from pathlib import Path

from msgspec.structs import replace

from engine import GAMES
from protocol import Identity, Moved
from protocol.game.move_step import Play
from protocol.game.steps import Author, Commit, Open, Reveal, Share, Shuffle
from protocol.log.chain import Log
from protocol.log.open_step import head_after
from protocol.records.file import MAGIC, RecordReader, bind
from protocol.wire.codec import decode, encode
from protocol.wire.messages import Entry, Evidence, Leave, Regroup, Result, Seal, Signed, Step, Vote
from protocol.wire.quorum import Group, Pledge
from protocol.wire.signed import sign
from tests.support import cheating_peer
from tests.support.simulator import World

RULES = GAMES["pesten"].with_setting("lowest_rank=9", "jokers=0", "hand_size=3", "rounds=1")
SEED = 3


class Forge:
    def __init__(self):
        world = World(SEED, people=2, rules=RULES, version=1).start()
        world.finish()
        self.charter = world.charter
        self.keys = [machine.identity for machine in world.machines]
        self.record = world.machines[0].peer.record()
        reading = RecordReader(self.record)
        self.steps, self.closing = reading.steps, reading.closing

    def pages(self):
        log = Log(self.charter, None, lambda event: None)
        for step in self.steps:
            yield log.open_step, decode(step, Step)
            log.append(step)

    def signed(self, member, body):
        return sign(self.charter, self.keys[member], body).signed

    def sealed(self, opened, entries):
        seal = Seal(opened.number, opened.previous, head_after(opened.previous, entries))
        return Step(tuple(entries), tuple(self.signed(member, seal) for member in (0, 1)))

    def ending(self, opened, step):
        """The true match up to this opened, then this step, as if it had been abandoned there."""
        head = head_after(opened.previous, step.entries)
        score = replace(self.closing.score, finished=False, winners=(), totals=(0, 0), digest=head)
        closing = replace(self.closing, score=score, results=())
        parts = self.charter.data, *self.steps[: opened.number], encode(step), encode(closing)
        return bind(parts, self.keys[0]), opened.number

    def closed(self, closing):
        parts = self.charter.data, *self.steps, encode(closing)
        return bind(parts, self.keys[0]), len(self.steps)

    def with_false_entry(self, kind, forge):
        for opened, step in self.pages():
            if isinstance(opened.spec, kind):
                member, payload = (
                    step.entries[0].member,
                    decode(step.entries[0].body, Entry).payload,
                )
                author = Author(self.keys[member], member, opened.place(member))
                if (false := forge(opened.spec, author, payload)) is not None:
                    entry = self.signed(member, Entry(opened.number, opened.previous, false))
                    return self.ending(opened, self.sealed(opened, [entry, *step.entries[1:]]))
        raise LookupError(f"this match has no place for {forge}")

    def regrouped(self, opened, stay, grounds=(), ballot=1):
        body = Regroup(opened.number, opened.previous, Group(ballot, stay), grounds)
        regroup = self.signed(stay[0], body)
        vote = Vote(opened.number, opened.previous, ballot, head_after(opened.previous, [regroup]))
        return self.ending(opened, Step((regroup,), tuple(self.signed(m, vote) for m in stay)))


def framing(forge):
    record, start = forge.record, len(MAGIC)
    yield "empty", (b"", None), "not a Talong record"
    yield "wrong-magic", (b"X" + record[1:200], None), "not a Talong record"
    yield "newer-format", (MAGIC + b"\x03" + record[start + 1 : 200], None), "newer Talong"
    yield "cut-short", (record[:2000], None), "cut short"
    yield "trailing-byte", (record + b"\0", None), "cut short"
    yield "huge-length", (record[: start + 1] + b"\xff" * 200, 0), "cut short"
    step = forge.steps[0]
    for name, false, reason in [
        ("step-with-an-extra-field", b"\x93" + step[1:] + b"\x90", "could not be read"),
        ("step-with-trailing-bytes", step + b"\x00", "could not be read"),
        ("boolean-for-a-member", step.replace(b"signed\x01", b"signed\xc3"), "could not be read"),
        ("tiny-part", b"\x92\x90\x90", "cut short"),
    ]:
        parts = forge.charter.data, false, encode(forge.closing)
        yield name, (bind(parts, forge.keys[0]), 0), reason


def signatures(forge):
    opened, step = next(forge.pages())
    first, second = step.entries
    flipped = replace(first, signature=bytes([first.signature[0] ^ 1]) + first.signature[1:])
    as_seal = replace(first, signature=forge.keys[0].sign("seal", forge.charter.id + first.body))
    elsewhere = replace(first, signature=forge.keys[0].sign("entry", bytes(32) + first.body))
    re_encoded = replace(first, body=b"\xdc\x00\x04" + first.body[1:])
    for name, entry in [
        ("changed-signature", flipped),
        ("wrong-label", as_seal),
        ("signed-for-another-table", elsewhere),
        ("re-encoded-entry", re_encoded),
        ("signed-by-another-member", Signed(0, second.body, second.signature)),
    ]:
        yield (
            name,
            forge.ending(opened, forge.sealed(opened, [entry, second])),
            "signature is false",
        )
    charter = forge.charter.data[:-1] + bytes([forge.charter.data[-1] ^ 1])
    unsigned = bind([charter, encode(forge.closing)], forge.keys[0])
    yield "unsigned-charter", (unsigned, 0), "not signed by its host"
    changed = forge.record[:-1] + bytes([forge.record[-1] ^ 1])
    yield "false-keeper", (changed, None), "changed after it was saved"
    by_guest = replace(
        forge.closing, results=(forge.signed(1, Result(0, forge.closing.score.digest)),)
    )
    yield "result-without-quorum", forge.closed(by_guest), "not signed by enough"


def chain(forge):
    (opened, step), (_, later) = list(forge.pages())[:2]
    other = tuple(forge.signed(member, Seal(0, opened.previous, bytes(32))) for member in (0, 1))
    yield "missing-seal", forge.ending(opened, Step(step.entries, step.seals[:1])), "not sealed"
    yield (
        "seals-out-of-order",
        forge.ending(opened, Step(step.entries, step.seals[::-1])),
        "not sealed",
    )
    yield "seal-on-another-hash", forge.ending(opened, Step(step.entries, other)), "not sealed"
    yield "dropped-step", forge.ending(opened, later), "not sealed"
    astray = [forge.signed(member, Entry(0, bytes(32), bytes(32))) for member in (0, 1)]
    yield (
        "unknown-previous-hash",
        forge.ending(opened, forge.sealed(opened, astray)),
        "were due",
    )
    yield "regroup-by-too-few", forge.regrouped(opened, (1,)), "Too few players"
    elsewhere = forge.signed(0, Leave(Pledge((Group(1, (0, 1)),))))
    yield (
        "regroup-against-a-pledge",
        forge.regrouped(opened, (1,), (elsewhere,)),
        "Too few players",
    )
    yield (
        "regroup-with-an-old-ballot",
        forge.regrouped(opened, (0,), ballot=0),
        "Too few players",
    )


def play(forge):
    for name, kind, false, reason in [
        ("short-commitment", Commit, cheating_peer.open_nothing, "did not commit"),
        ("another-key-opened", Open, cheating_peer.open_another_key, "false key"),
        ("identity-key", Open, cheating_peer.open_the_identity, "false key"),
        ("duplicated-card", Shuffle, cheating_peer.duplicate_a_card, "while shuffling"),
        ("swapped-card", Shuffle, cheating_peer.swap_a_card, "while shuffling"),
        ("dropped-card", Shuffle, cheating_peer.drop_a_card, "while shuffling"),
        ("false-share", Share, cheating_peer.give_a_false_share, "change a card"),
        (
            "proof-from-elsewhere",
            Share,
            cheating_peer.prove_for(lambda _: bytes(32)),
            "change a card",
        ),
        ("card-not-held", Play, cheating_peer.play_a_card_not_held, "did not hold"),
        ("illegal-card", Play, cheating_peer.play_an_illegal_card, "against the rules"),
        (
            "false-cannot-play",
            Play,
            cheating_peer.draw_with_a_playable_card,
            "holding a playable card",
        ),
        ("unproved-cannot-play", Play, cheating_peer.draw_without_a_proof, "false proof"),
        ("false-reveal", Reveal, cheating_peer.reveal_another_key, "another hand"),
    ]:
        yield name, forge.with_false_entry(kind, false), reason
    opened, step = next(forge.pages())
    yield (
        "missing-entry",
        forge.ending(opened, forge.sealed(opened, step.entries[:1])),
        "were due",
    )
    framed = forge.regrouped(opened, (1,), (Evidence(step.entries[:1], b""),))
    yield "false-evidence", framed, "grounds for going on"
    score = replace(forge.closing.score, totals=(999, 0))
    yield "false-score", forge.closed(replace(forge.closing, score=score)), "score is not"


def sound():
    for name in ("abandoned", "leaver", "cheat"):
        world = World(SEED, people=3, rules=RULES, version=1).start()
        keeper, other, third = world.machines
        if name == "cheat":
            cheating_peer.rig(third, Play, cheating_peer.draw_with_a_playable_card)
        world.run(lambda: keeper.seen(Moved))  # noqa: B023
        if name == "leaver":
            third.tell("leave")
        if name != "abandoned":
            world.finish([keeper, other])
        yield name, keeper.peer.record()


def vectors():
    """Each vector's name, bytes and entry in the index."""
    forge = Forge()
    stranger = Identity(bytes(32))
    for name, record in [("finished", forge.record), *sound()]:
        reading = RecordReader(record)
        score = reading.closing.score
        yield name, record, {"ok": True, "finished": score.finished, "digest": score.digest.hex()}
        if name == "abandoned":
            parts = reading.charter.data, *reading.steps, encode(reading.closing)
            expected = {"ok": False, "layer": "signatures", "step": None, "reason": "changed after"}
            yield "abandoned-by-a-stranger", bind(parts, stranger), expected
    for layer in (framing, signatures, chain, play):
        for name, (record, step), reason in layer(forge):
            yield (
                name,
                record,
                {"ok": False, "layer": layer.__name__, "step": step, "reason": reason},
            )


if __name__ == "__main__":
    folder, index = Path(__file__).parent, {}
    for name, record, expected in vectors():
        (folder / f"{name}.talong").write_bytes(record)
        index[name] = expected
    lines = (f"  {json.dumps(name)}: {json.dumps(expected)}" for name, expected in index.items())
    (folder / "index.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
