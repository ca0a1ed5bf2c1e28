"""Where plain mode's lines go and come from.

This console needs nothing of the terminal. A capable one gets a subclass with line editing.
"""

import asyncio
import getpass
import os
import signal
import sys
from collections.abc import Mapping, Sequence

from cli.errors import UserInterrupt
from cli.i18n.translate import _
from cli.plain.commands import command_in
from cli.stdio import output
from cli.stdio.input import Lines
from cli.stdio.terminal import is_terminal


def full_terminal() -> bool:
    """Can the cursor be moved? Not in a pipe, which is also what Git Bash's window is to Python."""
    dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return is_terminal(sys.stdin) and is_terminal(sys.stdout) and not dumb


def person_present() -> bool:
    """Is there someone to ask, as opposed to a script?"""
    git_bash = sys.platform == "win32" and "MSYSTEM" in os.environ
    return is_terminal(sys.stdin) or git_bash


class Console:
    def __init__(self) -> None:
        self.person = person_present()
        self._lines = Lines()
        self._held: list[str] | None = None

    def say(self, *paragraphs: str, indent: str = "") -> None:
        """Lines that are broken for the terminal go on indented, so none seems to start afresh."""
        self._put([output.wrap(text, indent, indent + "  ") for text in paragraphs])

    def say_unbroken(self, line: str) -> None:
        """For what may be copied, such as a path."""
        self._put([line])

    def quote(self, text: str) -> None:
        """Shows what another person wrote, marked on every line as not being ours."""
        self._put([output.wrap(" ".join(text.split()), "| ", "| ")])

    def hold(self) -> None:
        """Keeps what is said until the program next waits, so that it can still be taken back."""
        self.release()
        self._held = []
        asyncio.get_running_loop().call_soon(self.release)

    def release(self) -> None:
        held, self._held = self._held, None
        if held:
            self._write(held)

    def take_back(self) -> None:
        self._held = None

    def offer(self, prompt: str, completions: Mapping[str, str]) -> None:
        """What may be typed next, each with its meaning. Only a full terminal can show this."""

    def ring(self) -> None:
        if is_terminal(sys.stdout):
            output.show("\a", end="")

    async def read(self) -> str | None:
        """The next line, or None at the end of input."""
        line = await self._lines.read()
        if line is None:
            return None
        try:
            return line.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            return line.decode(sys.stdin.encoding, "replace").strip()

    async def read_secret(self, question: str) -> str | None:
        if not is_terminal(sys.stdin):
            self.say(question)
            return await self.read()
        # asyncio's own handler would hold Ctrl-C back until the line is done.
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            return getpass.getpass(question + " ")
        except (EOFError, KeyboardInterrupt) as error:
            raise UserInterrupt from error
        finally:
            signal.signal(signal.SIGINT, handler)

    async def ask(self, question: str, default: str) -> str | None:
        self.say(_("{question} [Enter: {default}]", question=question, default=default))
        self.offer("", {})
        answer = await self.read()
        return answer if answer is None else answer or default

    async def ask_number(self, question: str, low: int, high: int, default: int) -> int | None:
        """None if the player would rather not."""
        while (answer := await self.ask(question, str(default))) is not None:
            if command_in(answer)[0] in ("quit", "back"):
                break
            if answer.rstrip(".") in map(str, range(low, high + 1)):
                return int(answer.rstrip("."))
            self.say(_("Type a number from {low} to {high}.", low=low, high=high))
        return None

    async def choose(self, question: str, choices: Sequence[str]) -> int | None:
        """The index of the choice, or None if the player makes none."""
        self.say(*(f"{number}. {text}" for number, text in enumerate(choices, 1)), indent="  ")
        number = await self.ask_number(question, 1, len(choices), 1)
        return None if number is None else number - 1

    def _put(self, lines: list[str]) -> None:
        if self._held is None:
            self._write(lines)
        else:
            self._held += lines

    def _write(self, lines: list[str]) -> None:
        if lines:
            output.show(*lines)
