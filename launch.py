#!/usr/bin/env python3
"""Sets Parlour up in .venv, beside this file, and starts it. It needs nothing but Python.

    python3 launch.py play [options]     open the table in a browser
    python3 launch.py test [options]     run the quick tests; options go to pytest
    python3 launch.py test -m long       run the long ones
    python3 launch.py lint               run ruff and mypy and, if Node is installed, Biome and tsc

Any other parlour command works too: python3 launch.py simulate cluedo
"""

# This file keeps to old syntax, so that an old Python gets far enough to be told so.
from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "parlour-installed"
LINTERS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy",))
NODE_STAMP = ROOT / "node_modules" / "parlour-installed"


class SetupError(Exception):
    pass


def main(argv: list[str]) -> int:
    if not argv or argv[0] in ("-h", "--help"):
        print(__doc__)
        return 0 if argv else 2
    command, options = argv[0], argv[1:]
    try:
        set_up("[test]" if command in ("test", "lint") else "")
        if command == "test":
            # The slow browser tests come last, so a worker that is free must take some over.
            return call("pytest", "-n", "auto", "--dist", "worksteal", "-m", "not long", *options)
        if command == "lint":
            return max(*(call(*linter) for linter in LINTERS), lint_javascript())
        return become("pi_app", *argv)
    except SetupError as error:
        print(f"launch.py: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def set_up(extra: str) -> None:
    if sys.version_info[:2] < OLDEST:
        raise SetupError(
            "Parlour needs Python {}.{} or newer, and this is {}.{}. "
            "See https://www.python.org/downloads/".format(*OLDEST, *sys.version_info[:2])
        )
    # The install points at this folder, so moving the folder calls for a new one.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = STAMP.read_text(errors="replace") if STAMP.is_file() else ""
    if stamp in (wanted + extra, wanted + "[test]") and works("import pi_app"):
        return
    print(f"Setting up in {VENV}. This is done once, and takes a minute.", file=sys.stderr)
    try:
        if not works(f"import sys, pip._internal.cli.main; assert sys.version_info >= {OLDEST}"):
            make_venv()
        STAMP.unlink(missing_ok=True)
        quiet = ("--quiet", "--disable-pip-version-check")
        if call("pip", "install", *quiet, "--editable", f".{extra}", output=sys.stderr.fileno()):
            raise SetupError("pip failed, as shown above. Check the network, then try again.")
        STAMP.write_text(wanted + extra)
    except OSError as error:
        raise SetupError(f"cannot set up {VENV}: {error.strerror}") from None


def lint_javascript() -> int:
    """Runs package.json's `lint`. Without npm that is skipped, except in CI, where it fails."""
    npm = shutil.which("npm")
    if npm is None:
        if os.environ.get("CI"):
            raise SetupError("npm is not on PATH, so the JavaScript cannot be checked.")
        print("The JavaScript was not checked: that needs Node and npm.", file=sys.stderr)
        return 0
    wanted = (ROOT / "package.json").read_bytes()
    if not NODE_STAMP.is_file() or NODE_STAMP.read_bytes() != wanted:
        if subprocess.call([npm, "install", "--no-audit", "--no-fund"], cwd=ROOT):
            raise SetupError("npm failed, as shown above. Check the network, then try again.")
        NODE_STAMP.write_bytes(wanted)
    return 1 if subprocess.call([npm, "run", "--silent", "lint"], cwd=ROOT) else 0


def make_venv() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        raise SetupError(
            "this Python lacks its venv module. On Debian, Ubuntu and Raspberry Pi OS: "
            "sudo apt install python3-venv"
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        raise SetupError(f"could not make {VENV}, as shown above.")


def works(code: str) -> bool:
    """Returns whether .venv can run this. One that is half-made or has no Python cannot."""
    check = f"import sys; assert sys.prefix != sys.base_prefix; {code}"
    try:
        return subprocess.call([str(PYTHON), "-I", "-c", check], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def call(*module_and_options: str, output: int | None = None) -> int:
    code = subprocess.call([str(PYTHON), "-m", *module_and_options], cwd=ROOT, stdout=output)
    return code if code >= 0 else 128 - code


def become(*module_and_options: str) -> int:
    """Hands this process over where the system can, so that signals reach the table itself."""
    command = [str(PYTHON), "-m", *module_and_options]
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
