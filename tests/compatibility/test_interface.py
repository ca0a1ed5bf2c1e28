"""A program written against the release keeps working: its interface may only grow."""

import inspect
from pathlib import Path

import pytest

from tests.compatibility import interface


def broken(snapshot, described):
    text = (Path(__file__).parent / "released" / snapshot).read_text(encoding="utf-8")
    today = dict(described)
    return [
        f"{name}: was {was}, is {today.get(name, 'gone')}"
        for name, was in (line.split(": ", 1) for line in text.splitlines())
        if not keeps(was, today.get(name, "gone"))
    ]


def keeps(was, now):
    (old_kind, _, old), (new_kind, _, new) = was.partition("def ("), now.partition("def (")
    if old and new and old_kind == new_kind:
        return takes_the_same_calls(parameters(old[:-1]), parameters(new[:-1]))
    return was == now or (was, now) == ("required", "optional")


def parameters(written):
    return inspect.signature(eval(f"lambda {written}: None")).parameters


def takes_the_same_calls(old, new):
    positional = [name for name, p in old.items() if p.kind <= p.VAR_POSITIONAL]
    kept = all(
        name in new
        and new[name].kind in (p.kind, p.POSITIONAL_OR_KEYWORD)
        and p.default in (p.empty, new[name].default)
        for name, p in old.items()
    )
    added_are_optional = all(
        p.default is not p.empty or p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        for name, p in new.items()
        if name not in old
    )
    return kept and added_are_optional and list(new)[: len(positional)] == positional


def test_every_released_name_is_used_as_before():
    assert not (faults := broken("python.txt", interface.python_names())), "\n".join(faults)


def test_every_released_command_has_its_flags():
    assert not (faults := broken("commands.txt", interface.command_line())), "\n".join(faults)


def test_every_released_event_has_its_fields(home):
    assert not (faults := broken("events.txt", interface.json_events(home))), "\n".join(faults)


@pytest.mark.parametrize(
    ("now", "allowed"),
    [
        ("def (a, b=1, d=2, *, c=None, e=3)", True),
        ("def (a=0, b=1, c=None, **more)", True),
        ("def (a, d=2, b=1, *, c=None)", False),
        ("def (a, b=1, *, c=None, d)", False),
        ("def (a, b=2, *, c=None)", False),
        ("def (a, b, *, c=None)", False),
        ("def (a, *, b=1, c=None)", False),
        ("def (a, /, b=1, *, c=None)", False),
        ("def (renamed, b=1, *, c=None)", False),
        ("def (a, b=1)", False),
        ("async def (a, b=1, *, c=None)", False),
        ("attribute", False),
    ],
)
def test_only_changes_that_keep_old_calls_working_pass(now, allowed):
    assert keeps("def (a, b=1, *, c=None)", now) == allowed
