"""What can go wrong outside the game itself, sorted by what a caller can do about it."""

from engine import TalongError


class NetworkError(TalongError):
    """A table could not be opened, found or reached, or it refused us."""

    code = "network"


class NeedsPassword(NetworkError):
    """The table is locked and no password was given. Ask for one and try again."""

    code = "needs_password"


class WrongPassword(NetworkError):
    """The table is locked with another password."""

    code = "wrong_password"


class StorageError(TalongError):
    """A journal or a record could not be written or read."""

    code = "storage"


class Unfinished(TalongError):
    """The match cannot be finished at this seat."""

    code = "unfinished"


class BadAddress(TalongError):
    """An address or an interface, as the player gave it, makes no sense."""

    code = "bad_address"
