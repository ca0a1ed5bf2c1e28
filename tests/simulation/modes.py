"""The two ways to run the simulator."""

from contextlib import contextmanager

from tests.simulation.patching import shared_reading
from tests.simulation.stand_ins import stand_ins
from tests.support.simulator import shared_checks


@contextmanager
def fast():
    with stand_ins(), shared_reading():
        yield


@contextmanager
def real():
    with shared_checks(), shared_reading():
        yield


MODES = {"fast": fast, "real": real}
