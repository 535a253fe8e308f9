"""What a test does when a program that it needs is not installed."""

import os
import shutil

import pytest


def missing(reason):
    """Skips the test, but fails it in CI, where every tool must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def require(program):
    """Returns the program's path."""
    return shutil.which(program) or missing(f"{program} is not on PATH")
