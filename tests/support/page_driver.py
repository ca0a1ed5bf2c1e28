"""Someone in front of a page, with no terminal in between: for the many quick tests."""

from cli.screen.pages.session import Sitting
from cli.screen.widgets.canvas import Canvas
from cli.screen.widgets.theme import Theme
from engine import GAMES
from tests.support.fake_session import StackedSession

FULL_COLOUR = Theme()


class Reader:
    def __init__(self, page):
        self.page = page
        self.now = 0.0

    def canvas(self, size=(80, 24), theme=FULL_COLOUR):
        canvas = Canvas(*size, theme, self.now)
        self.page.render(canvas)
        return canvas

    @property
    def screen(self):
        return str(self.canvas())

    def press(self, *keys):
        for key in keys:
            self.page.handle(key)

    def click_on(self, text):
        """On the lowest place where the text stands."""
        y, row = [(y, row) for y, row in enumerate(self.screen.split("\n")) if text in row][-1]
        self.press(self.canvas().key_at(row.index(text), y))


class Player(Reader):
    """At a table with a stacked deck."""

    def __init__(self, game, top, *hands, remind=True, auto=False, options=None, **table):
        self.session = StackedSession(GAMES[game].with_options(options or {}), top, *hands, **table)
        super().__init__(Sitting(self.session, remind, auto))
        self.hear()

    @property
    def sent(self):
        return self.session.sent

    def hear(self, *events):
        for event in events:
            self.session.tell(event)
        while not self.session.news.empty():
            self.page.apply(self.session.news.get_nowait(), self.now)

    def press(self, *keys):
        for key in keys:
            super().press(key)
            self.hear()
