"""The log and the chat, in lines that keep their numbers so that each is announced once."""

from collections.abc import Iterable
from itertools import count, islice

import protocol
from cli.i18n.translate import _
from cli.shared.table_state import MatchState
from cli.shared.wording.narration import Narrator, speaker
from cli.web.blocks import Action, Rich, fence, rich

_LINES = 50


class Talk:
    def __init__(self) -> None:
        self._numbers = count(1)
        self._known: dict[int, tuple[object, int]] = {}  # Holding an entry keeps its id its own.

    def view(
        self, match: MatchState | None, chats: Iterable[protocol.Chat], say: Action | None
    ) -> dict[str, object]:
        log = list(islice(reversed(match.log), _LINES))[::-1] if match else []
        chat = list(chats)[-_LINES:]
        self._number([*log, *chat])
        tell = Narrator(match.started, fence).tell if match else str
        told = [(entry, tell(entry)) for entry in log]
        happened, both = _("What has happened"), _("Log and chat") if log else _("Chat")
        return {
            "labels": {
                "log": happened,
                "chat": _("Chat"),
                "open": both if say or chat else happened,
                "close": _("Back"),
                "say": _("Say something"),
                "send": _("Send"),
            },
            "log": [self._line(entry, "", rich(text)) for entry, text in told if text],
            "chat": [self._line(entry, speaker(entry), entry.text) for entry in chat],
            "say": say,
            "limit": protocol.MAX_CHAT,
        }

    def _number(self, entries: Iterable[object]) -> None:
        known = self._known
        self._known = {
            id(entry): known.get(id(entry)) or (entry, next(self._numbers)) for entry in entries
        }

    def _line(self, entry: object, name: str, text: Rich) -> dict[str, object]:
        return {"number": self._known[id(entry)][1], "name": name, "text": text}
