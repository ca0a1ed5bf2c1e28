"""Where a peer stands at its table, and the one function that changes that."""

from enum import StrEnum

from protocol.consensus.replica import Replica


class PeerStatus(StrEnum):
    PLAYING = "playing"
    ENDED = "ended"  # The outcome is final.
    LEFT = "left"  # By its own choice.
    DROPPED = "dropped"  # The others went on without it.
    ADJOURNED = "adjourned"  # No result. The journal resumes the match.
    VOID = "void"  # The host signed two charters, and no step had closed.


def next_status(
    status: PeerStatus, replica: Replica, *, leaving: bool, adjourning: bool
) -> PeerStatus:
    """Every status but `PLAYING` is final."""
    log, me = replica.log, replica.me
    outside = me is not None and me not in log.group.members
    if status is not PeerStatus.PLAYING:
        return status
    if leaving:
        return PeerStatus.LEFT
    if me in replica.exclusions.notices:  # Given before a restart.
        return PeerStatus.DROPPED if outside else PeerStatus.LEFT
    if replica.is_void:
        return PeerStatus.VOID
    if outside and not log.was_decided_with(me):
        return PeerStatus.DROPPED
    if replica.is_finished:
        return PeerStatus.ENDED
    return PeerStatus.ADJOURNED if adjourning else status
