"""The reference names every command, flag, input, event and plain mode word that there is."""

import re
from pathlib import Path

import pytest

from cli.commands.app import talong
from cli.i18n.vocabulary import VOCABULARIES
from cli.jsonl.inputs import KEYS

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
QUOTED = {word for span in re.findall("`([^`\n]+)`", PAGE) for word in span.split()}


def test_every_command_and_flag():
    commands = talong.commands
    assert [name for name in commands if f"| `talong {name}" not in PAGE] == []
    options = [option for each in (talong, *commands.values()) for option in each.params]
    assert {flag for each in options for flag in each.opts if flag.startswith("--")} <= QUOTED


def test_every_input():
    assert set(re.findall(r'^\| `\{"(\w+)":', PAGE, re.MULTILINE)) == set(KEYS)


def test_every_event():
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "cli").rglob("*.py")}
    at_table = re.findall(r'return "(\w+)",', sources[ROOT / "cli" / "jsonl" / "events.py"])
    others = re.findall(r'\bemit\(\s*"(\w+)"', "".join(sources.values()))
    assert {"turn", "standing"} <= {*at_table, *others} <= QUOTED


@pytest.mark.parametrize("language", VOCABULARIES)
def test_every_command_of_plain_mode(language):
    commands = VOCABULARIES[language].commands
    unlisted = {name for name, words in commands.items() if not QUOTED & set(words.split())}
    assert unlisted <= {"yes", "no"}
