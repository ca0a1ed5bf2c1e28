"""What a peer answers when it cannot do as its player asks, or cannot go on at all."""

from engine import TalongError, Text


class OrderRefused(TalongError):
    """Nothing has changed. `code` says why to a program."""

    def __init__(self, text: Text, code: str) -> None:
        super().__init__(text)
        self.code = code


class BadJournal(TalongError):
    """The journal's items are not what a peer has written."""

    code = "journal_damaged"

    def __init__(self) -> None:
        super().__init__(Text("The saved seat is damaged and cannot be resumed."))
