"""What a peer answers when it cannot do as its player asks."""

from engine import TalongError, Text


class OrderRefused(TalongError):
    """Nothing has changed. `code` says why to a program."""

    def __init__(self, text: Text, code: str) -> None:
        super().__init__(text)
        self.code = code
