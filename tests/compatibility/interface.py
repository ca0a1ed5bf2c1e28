"""Describes what a program can rely on, as names with a short description of each.

`released/*.txt` are these descriptions of commit e21d352, and are never made again.
"""

import dataclasses
import importlib
import inspect
import json
import re
import shutil
import subprocess
import sys
import typing
from unittest import mock

import engine
import p2p
import protocol
from tests.compatibility.command import FORMAT_1, LOOPBACK, events_of, output_of

PACKAGES = ("engine", "protocol", "p2p", "cli")
LITERALS = (int, float, str, type(None))
OPERATORS = ("__aenter__", "__aexit__", "__contains__", "__getitem__", "__iter__", "__len__")


def python_names():
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            value, path = getattr(package, name), f"{package.__name__}.{name}"
            if inspect.isclass(value):
                yield from _class(path, value)
            elif inspect.isfunction(value):
                yield path, _signature(value)
            elif typing.get_origin(value) is typing.Literal:
                yield from ((f"{path} allows {each}", "yes") for each in typing.get_args(value))
            else:
                yield path, type(value).__name__


def _class(path, cls):
    own = [base for base in cls.__mro__ if base.__module__.split(".")[0] in PACKAGES]
    if any({"__init__", "__new__", "__struct_fields__"} & vars(base).keys() for base in own):
        yield path, _signature(cls)
    for base in cls.__mro__[1:-1]:
        package = importlib.import_module(base.__module__.split(".")[0])
        if base not in own or base.__name__ in package.__all__:
            yield f"{path} is a {base.__name__}", "yes"
    if dataclasses.is_dataclass(cls):
        for place, field in enumerate(dataclasses.fields(cls)):
            yield f"{path} field {place}", field.name
    if issubclass(cls, tuple):  # Callers unpack it, so it cannot grow.
        yield f"{path} unpacks to", ", ".join(cls._fields)
    if cls.__hash__:
        yield f"{path} is hashable", "yes"
    for name in sorted({name for base in own for name in _members(base)}):
        if name in OPERATORS or not name.startswith("_"):
            member = getattr(cls, name, None)
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            yield f"{path}.{name}", _signature(member) if is_method else "attribute"


def _members(cls):
    assigned = re.findall(r"\bself\.(\w+)(?=(?:, self\.\w+)*(?::.+)? = )", inspect.getsource(cls))
    return [*vars(cls), *inspect.get_annotations(cls), *assigned]


def _signature(function):
    """As in a `def`, without annotations, and with `...` for a default that is no literal."""
    parameters = []
    for each in inspect.signature(function).parameters.values():
        literal = each.default is each.empty or isinstance(each.default, LITERALS)
        default = each.default if literal else ...
        parameters.append(each.replace(annotation=each.empty, default=default))
    written = str(inspect.Signature(parameters)).replace("Ellipsis", "...")
    return f"{'async ' * inspect.iscoroutinefunction(function)}def {written}"


def command_line():
    commands = re.findall(r"^  (\w+)  ", output_of("--help").partition("Commands:")[2], re.M)
    for command in [[], *([name] for name in commands)]:
        path, text = " ".join(["talong", *command]), output_of(*command, "--help")
        if argument := re.search(r"\[OPTIONS\] (\S)", text):
            yield f"{path} ARGUMENT", "optional" if argument[1] == "[" else "required"
        for flags, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)(?: (\S+))?", text, re.M):
            for flag in flags.split(", "):
                yield f"{path} {flag}", "takes a value" if value else "switch"
                for choice in re.findall(r"\b[a-z]+\b", value):
                    yield f"{path} {flag} {choice}", "allowed"


def json_events(home):
    """The type of each field, from running every command that has `--json`."""
    for event in [*_at_a_table(home), *_about_a_table(), *_offline(home)]:
        yield from _fields(event.pop("event"), event)


def _fields(path, fields):
    for name, value in fields.items():
        if value is not None:
            yield f"{path}.{name}", type(value).__name__
        for item in value if isinstance(value, list) else ():
            if isinstance(item, dict):
                yield from _fields(f"{path}.{name}[]", item)


def _at_a_table(home):
    """A practice match, with the events that it lacks slipped in before the first turn."""
    real_events = p2p.Session.events

    async def events(session):
        slipped_in = False
        async for event in real_events(session):
            if isinstance(event, protocol.Turn) and not slipped_in:
                slipped_in = True
                for rare in _rare_events(event.view):
                    yield rare
            yield event

    shutil.copytree(FORMAT_1 / "journals" / "practice", home / "seats")
    with mock.patch.object(p2p.Session, "events", events):
        return events_of("resume", "--auto")


def _rare_events(view):
    text, other = engine.Text("It is not your turn."), (view.seat + 1) % len(view.counts)
    return [
        protocol.Dealt(view),  # With a top card, which Pesten does not turn up.
        protocol.Drew(view.seat, 1, view.hand[:1], view),
        protocol.Chat("Eva", "hej"),
        protocol.Away(other, 1.0),
        protocol.Outnumbered(("Eva",)),
        protocol.Outnumbered(()),
        protocol.Back(other),
        protocol.Cheated(other, "Eva", text),
        protocol.Left(other, "cheated", view),
        p2p.Notice(text),
        p2p.Refused(text),
    ]


def _about_a_table():
    command = [sys.executable, "-m", "cli", "host", "--port", "0", "--json", *LOOPBACK]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        lobby = json.loads(host.stdout.readline())
        seen = [*events_of("tables", *LOOPBACK), *events_of("doctor", *LOOPBACK)]
        host.communicate()
    return [lobby, *seen]


def _offline(home):
    return [
        *events_of("history"),
        *events_of("verify", *home.glob("records/*.talong")),
        *events_of("verify", FORMAT_1 / "rules" / "no-game.toml", status=1),
        *events_of("arena", "--matches", 1, "--rounds", 1),
    ]
