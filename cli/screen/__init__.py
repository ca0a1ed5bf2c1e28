"""The full-screen front end.

`table` draws the shared table state with `widgets`, and does no I/O. `pages` turn keys into calls
on the seat's controller. `navigation` leads from page to page, and `app` alone knows
prompt_toolkit's application. Each function here restores the terminal when the player quits.
"""

from cli.screen.navigation import learn, show_replay, sit, start_screen

__all__ = ["learn", "show_replay", "sit", "start_screen"]
