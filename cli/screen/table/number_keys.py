"""The digits that choose among any number of things, with as few key presses as can be."""

from math import ceil

DIGITS = "1234567890"


def number_keys(count: int) -> list[str]:
    """Past ten, the last digits each begin ten more keys: 1 to 9, then 01, 02 and so on."""
    leads = min(ceil(max(count - len(DIGITS), 0) / (len(DIGITS) - 1)), len(DIGITS))
    alone = len(DIGITS) - leads
    return [*DIGITS[:alone], *(lead + digit for lead in DIGITS[alone:] for digit in DIGITS)][:count]
