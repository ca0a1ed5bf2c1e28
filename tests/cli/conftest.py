import pytest

from cli.i18n.translate import set_language


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A folder of the test's own, and English."""
    monkeypatch.setenv("TALONG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    for name in ("TALONG_PASSWORD", "TALONG_DEBUG"):
        monkeypatch.delenv(name, raising=False)
    yield tmp_path / "home"
    set_language("en")
