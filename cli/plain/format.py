"""What the full screen draws, told in lines: the lobby, the table, a turn, the score sheet.

Cards are written in the notation, so that what is read is what can be typed.
"""

from collections.abc import Sequence

import protocol
from cli.i18n.translate import _, card_name, ngettext, suit_name
from cli.plain.commands import move_word, word_for
from cli.shared.narration import Narrator, quote_name
from engine import Move, View
from p2p import Lobby

MAX_LISTED_MOVES = 12


def welcome(lobby: Lobby) -> list[str]:
    lines = [_("Table {table}: {game}.", table=quote_name(lobby.table), game=lobby.rules.title)]
    if changed := tuple(lobby.rules.house_rules()):
        lines.append(
            _(
                "House rules: {keys}. Type {rules} to read them.",
                keys=changed,
                rules=word_for("rules"),
            )
        )
    if lobby.hosting:
        lines += [
            _(
                "Others join with `talong join`, or with `talong join {address}`.",
                address=lobby.address,
            ),
            _(
                "The match starts when the table is full. Type {start} to start sooner, "
                "{bot} to add a bot, or {help}.",
                start=word_for("start"),
                bot=word_for("bot"),
                help=word_for("help"),
            ),
        ]
    elif not lobby.started:
        lines.append(
            _("Waiting for the match to start. Type {help} for help.", help=word_for("help"))
        )
    return lines


def company(lobby: Lobby) -> str:
    names = tuple(f"{number}. {quote_name(name)}" for number, name in enumerate(lobby.players, 1))
    return _("Seated, {n} of {seats}: {names}", n=len(names), seats=lobby.seats, names=names)


def opening(narrator: Narrator) -> str:
    table = narrator.table
    names = tuple(map(narrator.name, range(len(table.players))))
    return _("{game} begins. In order of play: {names}.", game=table.rules.title, names=names)


def greeting(narrator: Narrator) -> list[str]:
    table, lines = narrator.table, []
    if table.bots.count(False) > 1:
        lines.append(_("Everyone at this table should see the words: {words}", words=table.words))
    if table.seat is None:
        lines.append(_("You are watching. Type {help} for help.", help=word_for("help")))
    else:
        name = narrator.name(table.seat)
        lines.append(_("You are {name}. Type {help} for help.", name=name, help=word_for("help")))
    return lines


def table(view: View, narrator: Narrator) -> list[str]:
    """The other hands in the order that they will play, the pile, and one's own hand."""
    seats = len(view.counts)
    first = view.seat if view.seat is not None else view.turn or 0
    order = [(first + step * view.direction) % seats for step in range(seats)]
    others = tuple(
        _holding(view, seat, narrator) for seat in order if view.present[seat] and seat != view.seat
    )
    lines = [
        _("Cards held: {others}. Stock: {stock}.", others=others, stock=view.stock),
        pile(view),
    ]
    return lines if view.seat is None else [*lines, hand(view, narrator)]


def _holding(view: View, seat: int, narrator: Narrator) -> str:
    name, count = narrator.name(seat), view.counts[seat]
    if view.calls[seat]:
        return _("{name}: {count} (has called)", name=name, count=count)
    return f"{name}: {count}"


def pile(view: View) -> str:
    if view.top is None:
        return _("The pile is empty.")
    top = f"{view.top} ({card_name(view.top)})"
    if view.suit and view.suit != view.top.suit:
        return _(
            "On the pile: {card}, and the suit is {suit}.", card=top, suit=suit_name(view.suit)
        )
    return _("On the pile: {card}.", card=top)


def hand(view: View, narrator: Narrator) -> str:
    return _("Your hand: {cards}", cards=narrator.cards(view.hand))


def choices(view: View) -> list[str]:
    """What the player can do, with each card once however many suits it could name."""
    legal = view.legal()
    lines = []
    if view.penalty:
        lines.append(
            ngettext(
                "To draw now is to take {n} card.",
                "To draw now is to take {n} cards.",
                view.penalty,
            )
        )
    if [move.kind for move in legal] == ["draw"]:
        return [*lines, _("You cannot play. Press Enter to draw.")]
    if [move.kind for move in legal] == ["pass"]:
        return [*lines, _("You cannot play. Press Enter to pass.")]
    short = dict.fromkeys(written(Move(move.kind, move.cards)) for move in legal)
    moves = sorted(short, key=lambda text: text.count(" "))
    if len(moves) > MAX_LISTED_MOVES:
        singles = tuple(text for text in moves if " " not in text)
        return [
            *lines,
            _(
                "Your moves: {moves}, or a set in the order you choose, such as {example}.",
                moves=singles or moves[0],
                example=moves[-1],
            ),
        ]
    return [*lines, _("Your moves: {moves}", moves=tuple(moves))]


def reminder(view: View) -> str:
    return _(
        'You may go out next turn. To call "{call}", add {word} to your move.',
        call=view.rules.call,
        word=move_word("call"),
    )


def not_understood() -> str:
    return _("That is neither a move nor a command. Type {help} for help.", help=word_for("help"))


def written(move: Move) -> str:
    """A move as the player would type it."""
    words = [str(Move(move.kind, move.cards, move.suit)) if move.cards else move_word(move.kind)]
    return " ".join([*words, move_word("call")] if move.call else words)


def spoken(move: Move) -> str:
    cards = ", ".join(map(card_name, move.cards))
    return f"{cards}: {suit_name(move.suit)}" if move.suit else cards


def score_sheet(score: protocol.Scored, narrator: Narrator) -> list[str]:
    lines = []
    for seat, points in enumerate(score.points):
        name, cards = narrator.name(seat), narrator.points(score, seat)
        if points is not None:
            lines.append(
                ngettext(
                    "{name}: {cards}. Scores {n} point.",
                    "{name}: {cards}. Scores {n} points.",
                    points,
                    name=name,
                    cards=cards,
                )
            )
    return lines


def totals(points: Sequence[int | None], narrator: Narrator) -> str:
    scores = tuple(
        f"{narrator.name(seat)}: {total}" for seat, total in enumerate(points) if total is not None
    )
    return _("Totals: {scores}.", scores=scores)


def how_to_move(view: View) -> list[str]:
    suits = tuple(f"{suit} {suit_name(suit)}" for suit in "CDHS")
    lines = [
        _("A card is its rank and its suit: {suits}.", suits=suits),
        _("J is the jack, Q the queen, K the king and A the ace."),
        _(
            "Type a card to play it: 7S, s7 and 7 spades are all the same. "
            "Or type {draw} or {skip}.",
            draw=move_word("draw"),
            skip=move_word("pass"),
        ),
        _("A card that names a suit asks for it, or type both at once: 8D:C."),
    ]
    if view.rules.sets:
        lines.append(_("For a set, type its cards in order, the bottom one first: 9S 9H."))
    if view.rules.call:
        lines.append(
            _(
                'To call "{call}", add {word} to your move: 5H {word}.',
                call=view.rules.call,
                word=move_word("call"),
            )
        )
    return lines
