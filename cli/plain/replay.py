"""A record told step by step, with the hands face up. A script is told all of it at once."""

from collections.abc import Sequence

import protocol
from cli.i18n.translate import _
from cli.plain.commands import command_in, listing, meanings
from cli.plain.console import Console
from cli.plain.event_printer import Story
from cli.shared.narration import Narrator

_COMMANDS = ("back", "round", "all", "table", "quit")

Step = list[protocol.Scene]


async def show_replay(scenes: Sequence[protocol.Scene], console: Console) -> None:
    steps = _steps(scenes)
    story = Story(console, live=False)
    until = None if console.person else "all"
    if console.person:
        console.say(_("Press Enter for the next step, or type:"))
        console.say(*listing(_COMMANDS), indent="  ")
    at = 0
    while at < len(steps):
        step = steps[at]
        _tell(step, story, console)
        if until == "round" and isinstance(step[0].event, protocol.Scored):
            until = None
        at += 1
        while not until and at < len(steps):
            console.offer("", meanings(_COMMANDS))
            line = await console.read()
            command = "quit" if line is None else command_in(line)[0]
            if command == "quit":
                return
            if command == "table" and story.narrator:
                console.say(*_hands(step[-1], story.narrator), indent="  ")
                continue
            at = max(at - 2, 0) if command == "back" else at
            until = command if command in ("round", "all") else None
            break
    if not any(isinstance(scene.event, protocol.Ended) for scene in scenes[-1:]):
        console.say(_("The record ends here: the match was not finished."))


def _steps(scenes: Sequence[protocol.Scene]) -> list[Step]:
    """Each deal, move and score, with what follows from it."""
    steps: list[Step] = [[]]
    begun = False
    for scene in scenes:
        opens = isinstance(scene.event, protocol.Dealt | protocol.Moved | protocol.Scored)
        if opens and begun:
            steps.append([])
        begun = begun or opens
        steps[-1].append(scene)
    return steps


def _tell(step: Step, story: Story, console: Console) -> None:
    for scene in step:
        story.tell(scene.event)
    if story.narrator is None:
        return
    changes = [scene.event for scene in step]
    if any(isinstance(event, protocol.Dealt) for event in changes):
        console.say(*_hands(step[-1], story.narrator), indent="  ")
        return
    seats = {event.seat for event in changes if isinstance(event, protocol.Moved | protocol.Drew)}
    hands = _hands(step[-1], story.narrator)
    console.say(*(hands[seat] for seat in sorted(seats)), indent="  ")


def _hands(scene: protocol.Scene, narrator: Narrator) -> list[str]:
    lines = []
    for seat, hand in enumerate(scene.hands):
        opened = sorted(card for card in hand if card is not None)
        cards = " ".join([*map(str, opened), *"?" * (len(hand) - len(opened))])
        lines.append(f"{narrator.name(seat)}: " + (cards or _("no cards")))
    return lines
