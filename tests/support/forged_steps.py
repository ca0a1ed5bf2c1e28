"""Closed steps that colluding machines make by themselves, with their own keys."""

from protocol.log.open_step import head_after
from protocol.wire.codec import decode, encode
from protocol.wire.journal_items import JournalItem
from protocol.wire.messages import Body, Entry, Regroup, Seal, Signed, Step, Vote
from protocol.wire.quorum import Group
from protocol.wire.signed import sign


def regroup_of(machines, height, grounds=(), ballot=9):
    """The step with which these machines would go on by themselves after `height` steps."""
    first, previous = machines[0], machines[0].log.heads[height]
    charter = first.log.charter
    group = Group(ballot, tuple(machine.member for machine in machines))
    entry = sign(charter, first.identity, Regroup(height, previous, group, grounds)).signed
    vote = Vote(height, previous, ballot, head_after(previous, [entry]))
    return encode(Step((entry,), tuple(sign(charter, m.identity, vote).signed for m in machines)))


def step_of(machines, height, previous, payload):
    """An ordinary step that the first of these machines writes, and all of them seal."""
    charter = machines[0].charter
    entry = sign(charter, machines[0].identity, Entry(height, previous, payload)).signed
    seal = Seal(height, previous, head_after(previous, [entry]))
    return encode(Step((entry,), tuple(sign(charter, m.identity, seal).signed for m in machines)))


def hands_at(world, height):
    """What each machine has signed for the reveal, whether it was sent or not."""
    items = [(m.member, decode(data, JournalItem)) for m in world.machines for data in m.disk]
    own = [item for member, item in items if isinstance(item, Signed) and item.member == member]
    bodies = [(signed, decode(signed.body, Body)) for signed in own]
    return tuple(s for s, body in bodies if isinstance(body, Entry) and body.step == height)
