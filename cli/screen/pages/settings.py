"""The form for the settings."""

from functools import partial

from cli.i18n.translate import _
from cli.screen.widgets import markup
from cli.screen.widgets.menu import Menu, Row, switch
from cli.settings import BadSettings, Settings


class SettingsForm(Menu):
    label_width = 50

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def heading(self) -> str:
        return _("Settings")

    def rows(self) -> list[Row]:
        switches = {
            "remind": (_("Remind me to call"), _("You still have to make the call yourself.")),
            "bell": (_("Ring the bell on my turn"), _("The window's title tells you as well.")),
            "four_colour": (_("Four-colour deck"), _("Green clubs and blue diamonds.")),
            "ascii": (_("ASCII only"), _("For a font that lacks the suits or the frames.")),
        }
        return [
            switch(label, getattr(self._settings, key), partial(self._flip, key), about)
            for key, (label, about) in switches.items()
        ]

    def _flip(self, key: str) -> None:
        setattr(self._settings, key, not getattr(self._settings, key))
        self.problem = save(self._settings)


def save(settings: Settings) -> str:
    """Returns what went wrong, if anything. The change holds for this run either way."""
    try:
        settings.save()
    except BadSettings as error:
        return markup.text(error.text)
    return ""
