"""Builds the preloaded library, and starts `parlour run` under it."""

import os
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.pi import ZERO_2
from tests.support.tools import missing, require

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
LIBRARIES = CACHE / "parlour" / f"pi-libraries-{sys.implementation.cache_tag}"
"""They are kept out of .venv, where other tests rely on their absence."""


@pytest.fixture(scope="session")
def preloaded(tmp_path_factory):
    """Returns the environment in which a process has the real libraries and our kernel."""
    if sys.platform != "linux":
        pytest.skip("the stand-in is for Linux")
    if not (LIBRARIES / "RPi").is_dir():
        missing(f"lgpio, spidev and rpi-lgpio are not in {LIBRARIES}: see tests/kernel/README.md")
    here, library = Path(__file__).parent, tmp_path_factory.mktemp("kernel") / "preload.so"
    flags = ["-shared", "-fPIC", "-Wall", "-Werror", "-U_FORTIFY_SOURCE"]
    subprocess.run([require("gcc"), *flags, here / "preload.c", "-o", library], check=True)
    return {"LD_PRELOAD": str(library), "PYTHONPATH": f"{here.parents[1]}:{LIBRARIES}"}


@pytest.fixture
def pi(preloaded, tmp_path):
    """Returns a function that makes a Pi from the text of its settings."""
    from tests.kernel.real_table import RealTable

    with ExitStack() as stack:
        yield lambda settings, board=ZERO_2: stack.enter_context(
            closing(RealTable(tmp_path, settings, board, preloaded))
        )
