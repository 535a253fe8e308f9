"""`parlour doctor` names a plug-in game that does not load."""

import json
import os
import subprocess
import sys

import pytest

from pi_app.cli import main


@pytest.fixture
def doctor(tmp_path):
    """Runs the command beside an installed package whose game cannot be imported."""
    metadata = tmp_path / "matches-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: matches\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[parlour.games]\nnim = matches:GAME\n")
    (tmp_path / "matches.py").write_text("print('hello')\nimport matchbox\n")
    command = [sys.executable, "-m", "pi_app", "doctor", "--virtual", "--only", "machine"]
    return lambda *options: subprocess.run(
        [*command, "--state-dir", str(tmp_path), *options],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )


def test_a_broken_plug_in_is_named_with_its_cause_and_a_fix(doctor):
    result = doctor()
    said = " ".join(result.stdout.split())

    assert result.returncode == 1
    assert "ok Games cluedo, quintet FAIL Game nim" in said
    assert "No module named 'matchbox'. Fix: " in said


def test_the_json_names_it_too_and_holds_nothing_else(doctor):
    result = doctor("--json")
    report = json.loads(result.stdout)
    (failed,) = (check for check in report["checks"] if check["status"] == "fail")

    assert (result.returncode, report["ok"], failed["topic"]) == (1, False, "Game nim")
    assert "No module named 'matchbox'" in failed["found"]
    assert "pip uninstall" in failed["fix"]


def test_the_json_of_a_working_table_has_the_guided_test_s_results(tmp_path, capsys):
    options = ["--only", "machine", "--only", "buzzer", "--state-dir", str(tmp_path)]

    assert main(["doctor", "--virtual", "--json", *options]) == 0

    report = json.loads(capsys.readouterr().out)
    found = {check["topic"]: check["found"] for check in report["checks"]}
    assert report["ok"] is True
    assert (found["Games"], found["Buzzer"]) == ("cluedo, quintet", "The tune was heard.")
