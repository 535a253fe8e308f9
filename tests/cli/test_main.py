import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from pi_app import __version__
from pi_app.cli import COMMANDS

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests" / "fixtures" / "cluedo.jsonl"
PARLOUR = [sys.executable, "-m", "pi_app"]


def test_the_version(parlour):
    run = parlour("--version")
    assert (run.code, run.out) == (0, f"parlour {__version__}\n")


@pytest.mark.parametrize("words", [(), ("dance",)])
def test_no_command_or_a_wrong_one_lists_the_commands(parlour, words):
    run = parlour(*words)
    assert run.code == 2
    assert all(command in run.err for command in COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_in_the_manual(parlour, command):
    run = parlour(command, "--help")
    assert run.code == 0
    manual = (ROOT / "docs/reference/commands.md").read_text(encoding="utf-8")
    assert f"## parlour {command}" in manual
    options = set(re.findall(r"--[a-z-]+", run.out))
    assert {option for option in options if f"`{option}" not in manual} == set()


def test_only_the_chosen_command_is_imported():
    code = "import sys, pi_app.cli as c; c.main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-c", code, "replay", RECORD], capture_output=True, text=True, cwd=ROOT
    )
    loaded = set(run.stderr.split())
    assert "pi_app.cli.replay" in loaded
    assert not loaded & {"pi_app.cli.play", "pi_app.cli.simulate", "starlette", "gpiozero"}


def test_ctrl_c_is_quiet(parlour, monkeypatch):
    def interrupt(*args):
        raise KeyboardInterrupt

    monkeypatch.setattr("pi_app.cli.simulate.simulate", interrupt)
    run = parlour("simulate", "cluedo")
    assert (run.code, run.err) == (130, "")


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe otherwise")
def test_a_reader_that_stops_early_is_no_error_message():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        run = subprocess.run(
            [*PARLOUR, "replay", RECORD, "--json"], stdout=pipe, stderr=subprocess.PIPE, cwd=ROOT
        )
    assert (run.returncode, run.stderr) == (141, b"")


def test_french_survives_an_ascii_terminal():
    run = subprocess.run(
        [*PARLOUR, "replay", RECORD, "--lang", "fr"],
        capture_output=True,
        cwd=ROOT,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"respecte les r?gles" in run.stdout
