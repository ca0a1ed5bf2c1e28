"""Text from the command line and the environment."""

import os


def decode_argument(value: str) -> str:
    """Text as it was typed, also where the locale could not decode it."""
    if any("\udc80" <= letter <= "\udcff" for letter in value):
        return os.fsencode(value).decode("utf-8", "replace")
    return value
