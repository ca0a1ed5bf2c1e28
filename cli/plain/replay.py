"""A record told step by step, with the hands face up. A script is told all of it at once."""

from collections.abc import Sequence

from cli.i18n.translate import _
from cli.plain.commands import command_in, listing, meanings
from cli.plain.console import Console
from cli.plain.event_printer import EventPrinter
from cli.shared.narration import quote_name
from cli.shared.replay_cursor import ReplayCursor
from protocol import Dealt, Drew, Moved, Scene, Scored

_COMMANDS = ("back", "round", "all", "table", "quit")


async def show_replay(scenes: Sequence[Scene], console: Console) -> None:
    cursor = ReplayCursor(scenes)
    printer = EventPrinter(console, cursor.table)
    command: str | None = None if console.person else "all"
    if console.person:
        console.say(_("Press Enter for the next step, or type:"))
        console.say(*listing(_COMMANDS), indent="  ")
    while command != "quit":
        events = [scene.event for scene in cursor.steps[cursor.at]]
        for event in events:
            printer.tell(event)
        changed = {event.seat for event in events if isinstance(event, Moved | Drew)}
        console.say(*_hands(cursor, None if cursor.shows(Dealt) else changed), indent="  ")
        if cursor.at_end:
            if not cursor.table.ended:
                console.say(_("The record ends here: the match was not finished."))
            return
        if command != "all" and (command != "round" or cursor.shows(Scored)):
            command = await _ask(cursor, console)
        cursor.go_to(cursor.at + (-1 if command == "back" else 1))


async def _ask(cursor: ReplayCursor, console: Console) -> str | None:
    console.offer("", meanings(_COMMANDS))
    while (line := await console.read()) is not None:
        if (command := command_in(line)[0]) != "table":
            return command
        console.say(*_hands(cursor), indent="  ")
    return "quit"


def _hands(cursor: ReplayCursor, only: set[int] | None = None) -> list[str]:
    return [
        f"{quote_name(seat.name)}: "
        + (" ".join(str(card or "?") for card in seat.open_hand or ()) or _("no cards"))
        for number, seat in enumerate(cursor.table.match.seats if cursor.table.match else ())
        if only is None or number in only
    ]
