"""The ways to run the simulator."""

from contextlib import contextmanager

from tests.simulation.lobby.observing import observing
from tests.simulation.lobby.virtual_machine import virtual_machine
from tests.simulation.patching import shared_reading
from tests.simulation.stand_ins import stand_in_deck, stand_ins
from tests.support.simulator import shared_checks


@contextmanager
def fast():
    with stand_ins(), shared_reading():
        yield


@contextmanager
def real():
    with shared_checks(), shared_reading():
        yield


@contextmanager
def lobby():
    with stand_in_deck(), shared_reading(), virtual_machine(), observing():
        yield


MODES = {"fast": fast, "real": real, "lobby": lobby}
