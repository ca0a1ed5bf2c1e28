import pytest

from tests.support.simulator import shared_checks


@pytest.fixture
def quick_checks():
    with shared_checks():
        yield
