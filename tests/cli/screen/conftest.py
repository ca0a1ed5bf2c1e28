import sys
import uuid

import pytest

from cli.i18n.translate import LANGUAGES, set_language
from tests.support.run_cli import LOOPBACK, next_seed


@pytest.fixture(params=LANGUAGES)
def language(request):
    set_language(request.param)


@pytest.fixture
def unique_name():
    """Other tests' tables are on loopback at the same time."""
    return f"T{uuid.uuid4().hex[:8]}"


@pytest.fixture
def open_window(tmp_path):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminal that Python can open")
    from tests.support.pty_window import Window

    windows = []

    def opener(*arguments, home="home", **options):
        windows.append(Window(tmp_path / home, *arguments, **options))
        return windows[-1]

    yield opener
    for window in windows:
        window.close()


@pytest.fixture
def talong(open_window):
    """The real program, seeded, on loopback only."""
    return lambda *arguments, **options: open_window(
        next_seed(), *arguments, *LOOPBACK, module="tests.support.seeded", **options
    )


@pytest.fixture
def stacked(open_window):
    return lambda *arguments, **options: open_window(
        *arguments, module="tests.support.fake_session", **options
    )
