"""The plain front end: one line after another, for screen readers, simple terminals and pipes."""

from cli.plain.console import Console, full_terminal
from cli.plain.game import learn, sit
from cli.plain.menu import start_menu
from cli.plain.replay import show_replay

__all__ = ["Console", "learn", "open_console", "show_replay", "sit", "start_menu"]


def open_console() -> Console:
    if not full_terminal():
        return Console()
    from cli.plain.line_editor import LineEditor

    return LineEditor()
