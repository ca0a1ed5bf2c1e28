"""Ctrl-Z and `fg`, for a prompt_toolkit application that holds the terminal.

The shell gets its screen, modes and mouse back before the process stops, and the application
takes them again when it continues. Windows has no job control, so nothing happens there.
"""

import asyncio
import contextlib
import os
import signal
import sys
from collections.abc import Iterator
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.application.current import set_app
from prompt_toolkit.key_binding import KeyBindings

from cli.stdio.background import wait_until_written

if sys.platform == "win32":

    def bind_suspend_key(keys: KeyBindings) -> None:
        pass

    @contextlib.contextmanager
    def job_control(app: Application[Any]) -> Iterator[None]:
        yield

else:

    def bind_suspend_key(keys: KeyBindings) -> None:
        """In raw mode Ctrl-Z is a key like any other. It stops the whole job, wrappers too."""
        keys.add("c-z", eager=True)(lambda event: _suspend(event.app, -os.getpgrp()))

    @contextlib.contextmanager
    def job_control(app: Application[Any]) -> Iterator[None]:
        """Handles the signals that stop and continue a process."""
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, _suspend, app, os.getpid())
        loop.add_signal_handler(signal.SIGCONT, _take_back, app)
        try:
            yield
        finally:
            loop.remove_signal_handler(signal.SIGTSTP)
            loop.remove_signal_handler(signal.SIGCONT)

    def _suspend(app: Application[Any], target: int) -> None:
        async def stop() -> None:
            with set_app(app):
                async with in_terminal():
                    wait_until_written()
                    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                    os.kill(target, signal.SIGTSTP)
                    signal.signal(signal.SIGTSTP, handler)

        app.create_background_task(stop())

    def _take_back(app: Application[Any]) -> None:
        """SIGSTOP cannot be caught, so the shell may have changed the modes and the screen."""
        app.input.raw_mode().__enter__()  # The application restores the modes that it first found.
        app.renderer.erase()
        app.invalidate()
