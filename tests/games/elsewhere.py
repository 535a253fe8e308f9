"""Runs a Python of its own, which sees games that this one must not."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests/fixtures/released"


def files_of(page):
    """Returns the code blocks of a Markdown page that follow a file's name, by that name."""
    return dict(re.findall(r"^`(\S+\.\w+)`\n\n```\w+\n(.*?)```", page, re.S | re.M))


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


class Python:
    """Starts in the folder `cwd`, and looks for packages in `first` before the checkout."""

    def __init__(self, cwd, *first):
        path = os.pathsep.join(map(str, (*first, ROOT)))
        env = {**os.environ, "PYTHONPATH": path, "PYTHONUTF8": "1"}
        self.options = {"cwd": cwd, "env": env, "encoding": "utf-8"}

    def run(self, *arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, capture_output=True, timeout=120, **self.options)

    def __call__(self, *arguments):
        """Returns the output of a run that must succeed with nothing on standard error."""
        done = self.run(*arguments)
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout
