"""The plain front end: one line after another, for screen readers, simple terminals and pipes.

Every command at a table needs the console, so the rest is imported only when it is used.
"""

import importlib
from typing import TYPE_CHECKING

from cli.plain.console import Console, full_terminal

__all__ = ["Console", "learn", "open_console", "show_replay", "sit", "start_menu"]

if TYPE_CHECKING:
    from cli.plain.game import learn, sit
    from cli.plain.menu import start_menu
    from cli.plain.replay import show_replay
else:
    _MODULES = {"learn": "game", "sit": "game", "start_menu": "menu", "show_replay": "replay"}

    def __getattr__(name):
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(importlib.import_module(f"cli.plain.{_MODULES[name]}"), name)


def open_console() -> Console:
    if not full_terminal():
        return Console()
    from cli.plain.line_editor import LineEditor

    return LineEditor()
