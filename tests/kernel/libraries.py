"""Finds the Pi's own libraries, and builds the one that puts our kernel under them."""

import os
import subprocess
import sys
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
LIBRARIES = CACHE / "parlour" / f"pi-libraries-{sys.implementation.cache_tag}"
"""They are kept out of .venv, where other tests rely on their absence."""
MISSING = f"lgpio, spidev and rpi-lgpio are not in {LIBRARIES}: see tests/kernel/README.md"


def are_installed():
    return (LIBRARIES / "RPi").is_dir()


def preloading(folder, compiler):
    """Returns the environment in which a process has the real libraries and our kernel."""
    here, library = Path(__file__).parent, folder / "preload.so"
    flags = ["-shared", "-fPIC", "-Wall", "-Werror", "-U_FORTIFY_SOURCE"]
    subprocess.run([compiler, *flags, here / "preload.c", "-o", library], check=True)
    return {"LD_PRELOAD": str(library), "PYTHONPATH": f"{here.parents[1]}:{LIBRARIES}"}
