import sys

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_keeps_comments_spellings_and_line_endings(encoding, newline, tmp_path):
    path = tmp_path / "settings.toml"
    text = "# Åkes inställningar\nLang = 'Svenska'\n\nFour-Color = TRUE  # för mormor\nBell = 'no'"
    path.write_text(text, encoding, newline=newline)
    settings = Settings.load(path)
    settings.four_colour, settings.name = False, "Åke"
    settings.save()
    expected = text.replace("TRUE", "false") + '\nversion = 1\nname = "Åke"\n'
    assert path.read_bytes() == expected.replace("\n", newline).encode()
    assert Settings.load(path) == settings


def test_saving_keeps_what_was_edited_meanwhile(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text("bell = true")
    settings = Settings.load(path)
    settings.ascii = True
    path.write_text("bell = fals")
    with pytest.raises(BadSettings):
        settings.save()
    path.write_text("bell = false")
    settings.save()
    assert Settings.load(path) == Settings(ascii=True, bell=False, path=path)


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges there")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    path, target = tmp_path / "settings.toml", tmp_path / "dotfiles" / "talong.toml"
    path.symlink_to("dotfiles/talong.toml")
    Settings(name="North", path=path).save()
    target.chmod(0o600)
    Settings(name="South", path=path).save()
    assert path.is_symlink()
    assert (Settings.load(target).name, target.stat().st_mode & 0o777) == ("South", 0o600)
    assert list(target.parent.iterdir()) == [target]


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


def test_a_setting_that_the_first_release_lacks_stays_out_of_its_file(tmp_path):
    path = tmp_path / "settings.toml"
    settings = Settings.load(path)
    settings.card_words = True
    settings.save()
    assert Settings.load(path) == settings
    assert "card_words" not in path.read_text()
