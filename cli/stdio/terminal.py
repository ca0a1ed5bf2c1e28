"""Whether a stream is a terminal, and what that can show."""

import sys
from typing import IO, Any


def is_terminal(stream: IO[Any] | None) -> bool:
    """Use this and not `isatty`, which on Windows is true of any device, even `NUL`."""
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE

        handle = HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(DWORD())))
    return True


def can_show(text: str) -> bool:
    """Has standard output's encoding got every character of the text?"""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, "ignore").decode(encoding) == text
