import functools

import pytest

from tests.support.simulator import remembered, shared_checks

# Most tests begin with the same seed, and so with the same shuffles.
_remembered_between_tests = functools.cache(remembered)


@pytest.fixture
def quick_checks():
    with shared_checks(_remembered_between_tests):
        yield
