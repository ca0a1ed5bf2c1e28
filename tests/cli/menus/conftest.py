import pytest

import p2p


@pytest.fixture
def home(home):
    return p2p.Home(home)
