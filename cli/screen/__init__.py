"""The full-screen front end.

`table` draws the shared table state with `widgets`, and does no I/O. `pages` turn keys into calls
on the seat's controller. `navigation` leads from page to page, and `app` alone knows
prompt_toolkit's application. Each function here restores the terminal when the player quits.
"""

from collections.abc import Sequence

from cli.screen.app import Terminal
from cli.screen.navigation import browse, stay
from cli.screen.pages.replay import ReplayPage
from cli.settings import Settings
from cli.shared.narration import Narrator
from cli.stdio import output
from p2p import SessionLike, Sitter
from protocol import Scene

__all__ = ["show_replay", "sit", "start_screen"]


async def start_screen(sitter: Sitter, settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(browse(terminal, sitter))


async def sit(session: SessionLike, sitter: Sitter, settings: Settings) -> None:
    """From the lobby to the last rematch. Closes the session, and leaves the result in view."""
    terminal = Terminal(settings)
    table = await terminal.run(stay(terminal, session, sitter))
    if table and table.match and table.ended:
        output.show(Narrator(table.match.started).tell(table.ended))


async def show_replay(scenes: Sequence[Scene], settings: Settings) -> None:
    terminal = Terminal(settings)
    await terminal.run(terminal.show(ReplayPage(scenes)))
