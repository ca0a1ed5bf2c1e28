"""An input is a msgpack value, and is changed field by field, also inside encoded messages.

Changing bytes alone would break some length nearly every time, and get no further.
"""

import math

import msgpack

_NUMBERS = [0, 1, 2, 3, 7, 8, 9, 63, 64, 255, 256, 1001, 65536, -1, 2**31, 2**32 - 1, 2**64 - 1]
_TEXTS = ["", " ", "\0", "\x1b[2J", "{0}%s", "../x", "å" * 24, "x" * 300, "²", "9" * 5000, "JOKER"]
_OTHERS = [None, True, False, 0.5, 1e300, math.inf, math.nan, b"", bytes(32), [], [[]], {}]


def packed(value):
    return msgpack.packb(value)


def unpacked(data):
    """None if it is no msgpack."""
    try:
        return msgpack.unpackb(data)
    except (ValueError, msgpack.UnpackException):
        return None


def mutated(data, rng, change_bytes):
    """`change_bytes` is the fuzzer's own mutation, which learns from comparisons."""
    root = [unpacked(data)]
    if not isinstance(root[0], list | dict):
        return change_bytes(data)
    places = list(_places(root))
    holder, key = rng.choice(places[1:] or places)
    holder[key] = _changed(holder[key], [h[k] for h, k in places], rng, change_bytes)
    return packed(root[0])


def _places(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], list | dict):
            yield from _places(holder[key])


def _changed(value, neighbours, rng, change_bytes):
    if (lot := rng.random()) < 0.1:
        return rng.choice(_NUMBERS + _TEXTS + _OTHERS)
    if lot < 0.3:
        return unpacked(packed(rng.choice([n for n in neighbours if type(n) is type(value)])))
    match value:
        case bool():
            return not value
        case int():
            return rng.choice([*_NUMBERS, *(abs(value) + by & 2**64 - 1 for by in (-1, 1) * 4)])
        case bytes():
            return mutated(value, rng, change_bytes)
        case str() if lot < 0.8:
            return change_bytes(value.encode()).decode(errors="ignore")
        case str():
            return rng.choice(_TEXTS)
        case [_, *_]:
            at = rng.randrange(len(value))
            return value[:at] + [value[at]] * rng.choice([0, 0, 2, 2, 9]) + value[at + 1 :]
        case dict() if value:
            left_out = rng.choice(list(value))
            return {key: item for key, item in value.items() if key != left_out}
    return rng.choice(_NUMBERS + _OTHERS)
