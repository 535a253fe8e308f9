"""The doctor and the self-test on a table of USB pods."""

import json
import re
import subprocess
import sys

import pytest

from pi_app.buttons import Button
from pi_app.cli import main
from pi_app.config.kits import kit_defaults
from pi_app.devices.drivers.ports import why_not
from pi_app.devices.drivers.usb.pod_protocol import VERSION
from pi_app.devices.drivers.usb.probe import Found
from pi_app.doctor import emulated_operator
from pi_app.doctor.usb_pods import check_usb_pods, seat_pods

KIT = 'table.kit = "usb-pods"\n'
CARRYING = KIT + 'reader.kind = "pod"\nlights.chip = "sk9822"\n'


@pytest.fixture
def doctor(capsys, monkeypatch, tmp_path):
    """Returns a function that runs the doctor, and gives the lines of each status."""

    def doctor(settings, *options, damage=lambda pods: None):
        def damaged(*arguments, bench=emulated_operator.Bench):
            damage((built := bench(*arguments)).usb.pods)
            return built

        monkeypatch.setattr(emulated_operator, "Bench", damaged)
        (config := tmp_path / "parlour.toml").write_text(settings)
        where = ["--config", str(config), "--state-dir", str(tmp_path)]
        main(["doctor", "--virtual", "--json", *where, *options])
        lines = {"ok": "", "note": "", "fail": ""}
        for check in json.loads(capsys.readouterr().out)["checks"]:
            lines[check["status"]] += "{topic}: {found} {fix}\n".format(**check)
        return lines

    return doctor


@pytest.mark.parametrize("settings", [CARRYING, 'table.kit = "breadboard"\nusb.pods = [3]'])
def test_each_pod_is_listed_and_walked_through(doctor, settings):
    said = doctor(settings)
    assert (said["fail"], said["note"]) == ("", "")
    for words in ("Pod 3: ", "Each button answered", "Each screen showed"):
        assert words in said["ok"]
    assert ("It read a tag" in said["ok"] and "Each LED lit" in said["ok"]) == ('pod"' in settings)


def test_a_pod_left_in_its_box_is_no_fault_but_having_none_is(doctor):
    said = doctor(KIT, damage=lambda pods: pods[2].unplug())
    assert said["fail"] == "" and "Pod 2" not in said["ok"] and "Each button" in said["ok"]
    said = doctor(CARRYING, damage=lambda pods: [pod.unplug() for pod in pods.values()])
    assert [line.partition(":")[0] for line in said["fail"].splitlines()] == [
        "USB pods",
        "LED chain",
        "Card reader",
    ]


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("version", VERSION - 1, "older firmware.*`parlour firmware --device "),
        ("version", VERSION + 1, "newer firmware.*upgrade Parlour"),
        ("has_screen", False, "finds no screen.*SDA to 6"),
    ],
)
def test_a_bad_pod_is_named_with_its_fix_and_the_others_are_walked(doctor, name, value, words):
    said = doctor(KIT + "table.pods = [1, 2]", damage=lambda pods: setattr(pods[1], name, value))
    assert re.fullmatch(f"USB pod: .*{words}.*\n", said["fail"])
    assert "Each button answered" in said["ok"]


def test_a_dead_button_is_named_with_the_pico_s_pins(doctor):
    def cut_ok(pods):
        drive = pods[2].drive
        pods[2].drive = lambda button, down: button is Button.OK or drive(button, down)

    failed = doctor(KIT, "--only", "buttons", damage=cut_ok)["fail"]
    assert "No press from pod 2 OK" in failed and "pins 14, 15 and 16" in failed


def test_a_port_that_may_not_be_opened_names_the_group():
    closed = Found("/dev/ttyACM0", "unopenable", trouble=why_not("it", PermissionError(13, "")))
    [check] = check_usb_pods(kit_defaults("usb-pods"), [closed], {})
    assert check.status == "FAIL" and "usermod -aG dialout" in check.fix


def test_a_known_pod_keeps_its_seat_and_a_new_one_borrows_a_free_one():
    plugged = [Found(id, "pod", id, screen=True) for id in ("new", "known")]
    assert seat_pods(kit_defaults("usb-pods"), plugged, {"known": 1}) == {"known": 1, "new": 2}


def test_a_port_that_windows_denies_is_one_that_another_program_has():
    denied = OSError(
        "could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)"
    )
    assert why_not("COM3", denied) == "Another program has COM3."


def test_the_doctor_checks_usb_pods_on_a_computer_with_no_fcntl(tmp_path):
    (config := tmp_path / "pods.toml").write_text(f'{KIT}usb.devices = "{tmp_path}/tty*"')
    program = (
        "import sys; sys.modules['fcntl'] = None; from pi_app.cli import main; "
        "import pi_app.doctor.run; sys.platform = 'darwin'; main(sys.argv[1:])"
    )
    words = ["doctor", "--only", "usb", "--config", config, "--state-dir", tmp_path]
    done = subprocess.run([sys.executable, "-c", program, *words], capture_output=True, text=True)
    assert "No pod is plugged in" in done.stdout, done.stderr
