"""`parlour doctor --only buzzer`."""

import pytest

from pi_app.cli import main
from pi_app.config.settings import Settings
from pi_app.devices.virtual.buzzer import PassiveBuzzer
from pi_app.doctor.findings import CheckStatus
from pi_app.doctor.report import Report
from pi_app.doctor.run import DoctorRun
from pi_app.system import paths
from tests.support.pi import PretendPi

COMMAND = ["doctor", "--virtual", "--only", "buzzer"]


@pytest.fixture(autouse=True)
def nothing_installed(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "CONFIG", tmp_path / "absent.toml")
    monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))


def test_a_working_buzzer_is_heard(capsys):
    assert main(COMMAND) == 0
    assert "The tune was heard." in capsys.readouterr().out


def test_a_buzzer_that_is_not_joined_fails_with_a_fix(capsys, monkeypatch):
    monkeypatch.setattr(PassiveBuzzer, "plugged", False)
    assert main(COMMAND) == 1
    said = capsys.readouterr().out
    assert "No tune was heard." in said and "sound.buzzer_pin" in said


def test_a_busy_pin_is_named_and_nobody_is_asked_to_listen(tmp_path, monkeypatch):
    pi, report = PretendPi(tmp_path / "pi", monkeypatch), Report()
    pi.busy.add(18)
    DoctorRun(Settings(), report, ["buzzer"], guided=True, root=pi.root).check_real_parts()
    assert [(check.status, check.found) for check in report.checks] == [
        (CheckStatus.FAIL, "GPIO 18 cannot be used: GPIO busy.")
    ]
