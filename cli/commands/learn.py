"""The command `learn`."""

from collections.abc import Sequence

from cli import plain
from cli.commands.play import Launch
from cli.i18n.translate import say
from cli.shared.learning.coach import Coached, Lesson
from cli.stdio import output
from engine import Rules


def learn(launch: Launch, rules: Rules) -> None:
    sitter, settings = launch.sitter, launch.settings
    if launch.full_screen:
        from cli import screen

        launch.run(screen.learn(rules, sitter, settings))
    elif launch.console:
        launch.run(plain.learn(rules, sitter, settings, launch.console))
    else:
        launch.run(launch.sit(Coached.open(rules, sitter, _emit)))


async def _emit(lessons: Sequence[Lesson]) -> None:
    for lesson in lessons:
        output.emit("lesson", title=say(lesson.title), lines=list(map(say, lesson.lines)))
