"""That a match costs nobody their seat, and keeps nobody in the dark. Both modes check this.

An assertion begins with the name of its check.
"""

from protocol.wire.codec import encode
from tests.simulation.liars import replay_old_frames

# Silence is counted from the last heartbeat, which may be this much older than the failure.
_EARLY_S = 1.3
_NOTICED_S = 6.5  # Silence, a heartbeat and a slow disk.
_RELAYED_S = 4  # An old heartbeat that is passed on late buys one more silence.
_STILL_S = 12  # The patience that a peer has with one who owes a step, and a little more.


def seat_was_forfeit(table, dropped, votes, counted):
    """Each honest voter's player chose it, or it waited out the grace time of a running match.

    An honest machine that can be reached owes no step for long, so that is no excuse here.
    A resumed program with no person to ask may take the word of a voter who says so.
    """
    keys, hasty = {machine.key for machine in counted}, []
    waited = any(machine.lies for machine in counted)
    for vote in map(encode, votes):
        for voter in (machine for machine in table.honest if vote in machine.written_at):
            voted_at = voter.written_at[vote]
            since, seconds = table.history.absence(voter, dropped.key, keys, voted_at)
            chosen = since is not None and any(since <= at for at in voter.deeds.went_on_at)
            chosen |= dropped.key in voter.deeds.voted_against
            if chosen or seconds > max(0, table.charter.grace - _EARLY_S):
                waited = True
            else:
                hasty.append((voter, voted_at, seconds))
    for voter, voted_at, seconds in hasty:
        assert waited and voter.was_resumed and not voter.attended, (
            f"seat: {voter.name} dropped {dropped.name} at {voted_at:.1f} s, unasked, "
            f"after {seconds:.1f} s of a grace time of {table.charter.grace} s"
        )


def waits_are_explained(table, now):
    """A screen names whoever has long been out of reach, and never stands still without a cause."""
    gone = {m.key for m in table.machines if m.deeds.resigned or m.lies or m.was_dropped}
    for machine in (m for m in table.honest if m.is_seated and now - m.started_at > _NOTICED_S):
        others = set(machine.peer.members) - gone
        unreached = table.history.long_unreached(machine, others, now, _NOTICED_S + _RELAYED_S)
        names = {machine.name_of(other) for other in table.machines if other.key in unreached}
        replayed = any(other.lies is replay_old_frames for other in table.machines)
        assert replayed or names <= set(machine.missing), (
            f"waiting: {machine.name} waits for {names} at {now:.1f} s, "
            f"and is told of {machine.missing}"
        )
        if now - machine.last_news_at > _STILL_S + table.charter.grace:
            assert machine.shows_why_it_waits(table), (
                f"waiting: {machine.name} has been told nothing since {machine.last_news_at:.1f} s"
            )


def pause_has_lasted(table):
    """Only a person ends a pause. An old copy of a journal may not know of it."""
    for machine in table.honest if table.pause_stands else ():
        shown = machine.is_seated and machine.latest and machine.saw_a_pause
        if shown and not machine.deeds.copied:
            assert machine.is_paused, f"pause: {machine.name}'s has ended, and nobody ended it"
