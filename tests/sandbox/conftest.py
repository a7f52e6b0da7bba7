import sys

import pytest


@pytest.fixture(autouse=True)
def _needs_linux():
    if sys.platform != "linux":
        pytest.skip("graders are confined on Linux only")
