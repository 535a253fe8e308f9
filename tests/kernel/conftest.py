"""Builds the preloaded library, and starts `parlour run` under it."""

import sys
from contextlib import ExitStack, closing

import pytest

from tests.kernel.libraries import MISSING, are_installed, preloading
from tests.support.pi import ZERO_2
from tests.support.tools import missing, require


@pytest.fixture(scope="session")
def preloaded(tmp_path_factory):
    """Returns the environment in which a process has the real libraries and our kernel."""
    if sys.platform != "linux":
        pytest.skip("the stand-in is for Linux")
    if not are_installed():
        missing(MISSING)
    return preloading(tmp_path_factory.mktemp("kernel"), require("gcc"))


@pytest.fixture
def pi(preloaded, tmp_path):
    """Returns a function that makes a Pi from the text of its settings."""
    from tests.kernel.real_table import RealTable

    with ExitStack() as stack:
        yield lambda settings, board=ZERO_2: stack.enter_context(
            closing(RealTable(tmp_path, f"table.lessons = false\n{settings}", board, preloaded))
        )
