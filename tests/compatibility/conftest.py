import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A folder of the test's own, and English."""
    monkeypatch.setenv("TALONG_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.delenv("TALONG_PASSWORD", raising=False)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"
