"""The full-screen front end.

Four layers keep it small. `model` folds events into state. Modules such as `table`, `hand` and
`seats` draw that state on a `canvas`, with no I/O. Pages such as `game` and `lobby` turn keys into
calls on a session. `visit` leads from page to page, and `terminal` alone knows prompt_toolkit's
application. Each function here returns when the player quits, with the terminal restored.
"""

from collections.abc import Sequence

from cli.screen.app import Terminal
from cli.screen.navigation import browse, stay, step_through
from cli.settings import Settings
from cli.stdio import output
from p2p import Session, Sitter
from protocol import Scene

__all__ = ["show_replay", "sit", "start_screen"]


async def start_screen(sitter: Sitter, settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(browse(terminal, sitter))


async def sit(session: Session, sitter: Sitter, settings: Settings) -> None:
    """From the lobby to the last rematch. Closes the session, and leaves the result in view."""
    terminal = Terminal(settings)
    if result := await terminal.run(stay(terminal, session, sitter)):
        output.show(result)


async def show_replay(scenes: Sequence[Scene], settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(step_through(terminal, scenes))
