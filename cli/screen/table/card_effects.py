"""What the special cards do, in a few words each, for those who are new to a game."""

from cli.i18n.translate import _, rank_letter
from cli.screen.widgets.text import Line, Span, wrap
from engine import Rules

_RANK_WIDTH = 6


def powers(rules: Rules, rank: str) -> str:
    """Empty for an ordinary card."""
    penalty, shower = dict(rules.draw).get(rank), dict(rules.others_draw).get(rank)
    phrases = {
        _("name a suit"): rank in (*rules.wild, "JOKER"),
        _("next player draws {count}", count=penalty or 0): penalty,
        _("in suit, all others draw {count}", count=shower or 0): shower,
        _("next player is skipped"): rank in rules.skip,
        _("direction changes"): rank in rules.reverse,
        _("play again"): rank in rules.again,
    }
    return ", ".join(phrase for phrase, holds in phrases.items() if holds)


def effect_lines(rules: Rules, room: int) -> list[Line]:
    indent = Span(" " * _RANK_WIDTH)
    lines: list[Line] = []
    for rank in rules.ranks:
        if text := powers(rules, rank):
            label = "Joker" if rank == "JOKER" else rank_letter(rank)
            lines += wrap([Span(label.ljust(_RANK_WIDTH), "gold"), Span(text)], room, [indent])
    return lines
