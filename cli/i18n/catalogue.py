"""Reads a gettext `.po` file as it is, with no compile step.

So a wheel, a git URL and an editable install all carry the same file, and no compiled copy can go
stale. Babel writes these files but takes longer to load than the rest of `talong --help`; the
tests check that this reader agrees with it.
"""

from __future__ import annotations

import gettext
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathlib import Path

_FIELD = re.compile(r'\nmsg(?:id|str|str\[\d\]) (".*(?:\n".*)*)')
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def catalogue_path(language: str) -> Path:
    from pathlib import Path  # Not needed for English, and slow enough to show in `--help`.

    return Path(__file__).with_name("locale") / language / "LC_MESSAGES" / "talong.po"


class Catalogue(gettext.NullTranslations):
    """One language's translations. Whatever it lacks stays in English."""

    def __init__(self, source: str = "") -> None:
        super().__init__()
        self._forms: dict[str, list[str]] = {}
        for entry in source.split("\n\n"):
            fields = [_unquote(lines) for lines in _FIELD.findall("\n" + entry)]
            if len(fields) > 1 and all(fields[1:]) and "#, fuzzy" not in entry:
                self._forms[fields[0]] = fields[1:]
        rule = re.search(r"plural=(.+?);", self.gettext(""))
        self._plural = gettext.c2py(rule[1]) if rule else lambda n: int(n != 1)

    def gettext(self, message: str) -> str:
        return self._forms.get(message, [message])[0]

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if forms := self._forms.get(msgid1):
            return forms[min(self._plural(n), len(forms) - 1)]
        return msgid1 if n == 1 else msgid2


def _unquote(lines: str) -> str:
    text = lines.strip()[1:-1]
    if "\n" in text:
        text = re.sub(r'"\s*\n\s*"', "", text)
    if "\\" not in text:
        return text
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text)
