import ast
import string

import pytest

from cli.i18n import translate
from cli.i18n.catalogue import Catalogue, catalogue_path
from cli.i18n.translate import locale_language, ngettext, say
from cli.i18n.vocabulary import VOCABULARIES
from cli.shared.move_parser import fold
from engine import Card, Text
from tests.support.run_cli import talong
from tests.tools import update_translations
from tests.tools.update_translations import TRANSLATED, forms

SAMPLE = r"""
msgid ""
msgstr "Plural-Forms: nplurals=2; plural=(n != 1);\n"

#: somewhere.py
msgid "{card} is no \"{what}\"."
msgstr ""
"{card} är "
"ingen \"{what}\"."

msgid "ace"
msgstr "ess"

#, fuzzy
msgid "guess"
msgstr "gissning"

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "ett kort"
msgstr[1] "{n} kort"

msgid "Usage:"
msgstr "Användning:"

msgid "Your name at the table."
msgstr "Ditt namn."

msgid "Open a table for others to join."
msgstr "Öppna ett bord."

msgid "Missing argument"
msgstr "Argument saknas"
"""


@pytest.fixture
def sample(tmp_path, monkeypatch):
    """Swedish is the catalogue above, saved as Git on Windows would save it."""
    path = tmp_path / "sample.po"
    path.write_text(SAMPLE, encoding="utf-8", newline="\r\n")
    monkeypatch.setattr(translate, "catalogue_path", lambda code: path)


def placeholders(template):
    return {field[1:] for field in string.Formatter().parse(template) if field[1] is not None}


@pytest.fixture(scope="module")
def texts():
    return update_translations.texts()


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_text_lacks_a_translation(code, texts):
    done = {
        message.id
        for message in update_translations.load(code)
        if message.id and all(forms(message.string)) and not message.fuzzy
    }
    assert set(texts) == done, (
        "run `python -m tests.tools.update_translations` and fill in the new entries"
    )


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_placeholders_and_are_read_as_babel_reads_them(code):
    ours = Catalogue(catalogue_path(code).read_text(encoding="utf-8"))
    for message in update_translations.load(code):
        english, translated = forms(message.id), forms(message.string)
        if not (message.id and all(translated)) or message.fuzzy:
            continue
        for n, (source, form) in enumerate(zip(english, translated, strict=True), 1):
            # A singular may spell its number out, or give it where the English does not.
            assert placeholders(form) in (placeholders(source), placeholders(english[-1])), form
            assert (ours.ngettext(*english, n) if english[1:] else ours.gettext(source)) == form


def test_every_template_is_a_literal_and_gets_its_values():
    for path, call, templates in update_translations.marked_calls():
        where = f"{path}:{call.lineno}"
        assert not any(isinstance(node, ast.JoinedStr | ast.BinOp) for node in templates), where
        given = {keyword.arg for keyword in call.keywords}
        if call.func.id in ("later", "_plural") or None in given:
            continue
        given |= {"n"} if call.func.id == "ngettext" else set()
        # The protocol words a charge first, and fills in the name once it has a culprit.
        given |= {"name"} if path.startswith("protocol/") else set()
        for node in templates:
            if isinstance(node, ast.Constant):
                assert {field[0] for field in placeholders(node.value)} <= given, where


@pytest.mark.usefixtures("sample")
def test_values_are_translated_too_and_what_is_missing_stays_english():
    translate.set_language("sv")
    text = Text('{card} is no "{what}".', card=Card.parse("7S"), what=(Text("ace"), "{x}"))
    assert say(text) == '7S är ingen "ess, {x}".'
    assert say(text, translate.card_name).startswith("spader 7 ")
    assert [ngettext("{n} card", "{n} cards", n) for n in (1, 2)] == ["ett kort", "2 kort"]
    assert [say(Text("guess")), say(Text("new")), say(Text(""))] == ["guess", "new", ""]


@pytest.mark.usefixtures("sample")
def test_help_and_clicks_own_errors_are_translated():
    shown = talong("host", "--help", "--lang=SV").out
    assert all(part in shown for part in ("Användning:", "Ditt namn.", "Öppna ett bord."))
    assert "Argument saknas" in talong("--lang", "sv", "verify").err
    assert "Usage:" in talong("--help").out


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "sv_SE.UTF-8"}, "sv"),
        ({"LANG": "sv_SE.UTF-8", "LC_ALL": "nl_BE@euro"}, "nl"),
        ({"LANG": "sv_SE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "fy:nl:en"}, "nl"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
    ],
)
def test_the_language_comes_from_the_locale(environment, code, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, environment.get(name, ""))
    assert locale_language() == code


def test_no_word_is_two_commands():
    pairs = {
        (fold(word), command)
        for vocabulary in VOCABULARIES.values()
        for command, words in vocabulary.commands.items()
        for word in words.split()
    }
    assert len(pairs) == len(dict(pairs))
