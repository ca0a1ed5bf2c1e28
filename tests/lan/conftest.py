import os

import pytest

from tests.support.namespaces import Lan, obstacle


@pytest.fixture
def lan(tmp_path):
    if reason := obstacle():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with Lan(tmp_path) as lan:
        yield lan
