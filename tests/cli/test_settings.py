import pytest

from cli.i18n.translate import current_language, say
from cli.settings import BadSettings, Settings, at_home
from p2p import Home
from tests.support.run_cli import talong

TEXT = 'Version = "1"\r\nNAME = "Åke"\r\nLanguage = "sv-SE"\r\nFour-Colour = TRUE\r\n'


def test_what_is_saved_is_read_back(tmp_path):
    path = tmp_path / "new" / "settings.toml"
    settings = Settings.load(path)
    settings.name, settings.language, settings.bell = 'Å "\\ 名 🂡', "nl", False
    settings.save()
    assert Settings.load(path) == settings
    assert path.read_text(encoding="utf-8").startswith("version = 1\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_file_is_read_as_people_save_it(encoding, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_bytes(TEXT.encode(encoding))
    assert Settings.load(path) == Settings("Åke", "sv", four_colour=True, path=path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = North", "Line 1"),
        ("version = 2", "another version"),
        ("belll = true", "Did you mean bell?"),
        ("bell = 3", "true or false"),
        ('language = "xx"', "en, sv, nl"),
        ("name = 5", "in quotes"),
    ],
)
def test_a_file_with_a_mistake_is_reported_and_never_overwritten(text, cause, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text(text)
    settings = Settings.load(path)
    assert cause in say(settings.problem)
    with pytest.raises(BadSettings):
        settings.save()
    assert path.read_text() == text


def test_a_mistake_costs_only_its_own_key_and_stops_no_command():
    path = Home().settings
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('bell = 3\nname = "North"')
    assert Settings.load(path).name == "North"
    result = talong("rules")
    assert result.status == 0
    assert str(path) in result.err


def test_the_remembered_language_applies_unless_another_is_asked_for():
    Settings(language="nl", path=Home().settings).save()
    at_home("en")
    assert current_language() == "en"
    at_home(None)
    assert current_language() == "nl"
