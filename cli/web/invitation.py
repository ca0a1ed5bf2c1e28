"""The address that lets a browser in, as a QR code for a terminal or a page."""

import io
import sys

import segno

from cli.i18n.translate import _
from cli.stdio import output
from cli.stdio.terminal import can_show, is_terminal

_BORDER = 2  # modules; the standard's four would not fit 24 lines
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}
_BLACK_ON_WHITE = "\x1b[30;107m{}\x1b[0m"


class Invitation:
    def __init__(self, url: str) -> None:
        self.url = url
        self._code = segno.make_qr(url, error="l")

    @property
    def how(self) -> str:
        """It leads up to the `url`."""
        return _("Scan the code with a phone on this network, or open this address:")

    def qr_lines(self) -> list[str]:
        """Two modules to a character, to be shown in black on white."""
        rows = [list(row) for row in self._code.matrix_iter(border=_BORDER)]
        rows.append([0] * len(rows[0]))
        return [
            "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
            for upper, lower in zip(rows[::2], rows[1::2], strict=True)
        ]

    def qr_svg(self) -> bytes:
        image = io.BytesIO()
        self._code.save(image, kind="svg", light="white", omitsize=True)
        return image.getvalue()

    def show(self) -> None:
        """On standard output."""
        paint = _BLACK_ON_WHITE if is_terminal(sys.stdout) else "{}"
        code = self.qr_lines() if can_show("".join(_BLOCKS.values())) else []
        output.show(*map(paint.format, code), output.wrap(self.how), self.url)
