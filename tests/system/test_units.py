"""The units and scripts, as systemd and shellcheck see them."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.tools import require

PROJECT = Path(__file__).parents[2]
UNIT = PROJECT / "systemd/parlour.service"


def tool(name, *arguments):
    return subprocess.run([require(name), *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(("spelling", "passes"), [("WatchdogSec", True), ("WatchdogSek", False)])
def test_systemd_accepts_every_line_of_the_units(tmp_path, spelling, passes):
    for unit in PROJECT.glob("systemd/parlour*"):
        # `verify` wants the programs to exist.
        text = unit.read_text().replace("/opt/parlour/current/bin/parlour", "/bin/true")
        text = text.replace("/opt/parlour/current/kiosk.sh", "/bin/true")
        (tmp_path / unit.name).write_text(text.replace("WatchdogSec", spelling))

    result = tool("systemd-analyze", "verify", "--recursive-errors=no", *tmp_path.iterdir())

    assert (result.returncode == 0) == passes, result.stderr


def test_the_sandbox_scores_two_and_a_half_or_less():
    result = tool("systemd-analyze", "security", "--offline=true", UNIT)

    assert float(re.search(r"exposure level for \S+ ([\d.]+)", result.stdout)[1]) <= 2.5


def test_the_sandbox_has_nothing_that_cuts_off_the_hardware_or_the_network():
    keys = dict(re.findall(r"^(\w+)=(.*)", UNIT.read_text(), re.MULTILINE))
    cutting = "PrivateDevices DeviceAllow DevicePolicy ProtectClock ProcSubset PrivateUsers"

    assert not keys.keys() & {*cutting.split(), "PrivateNetwork", "IPAddressDeny"}
    assert keys["SupplementaryGroups"] == "gpio i2c spi dialout"


def test_the_shell_scripts_are_clean():
    scripts = [*PROJECT.glob("systemd/*.sh"), *PROJECT.glob("tools/**/*.sh")]

    result = tool("shellcheck", *scripts)

    assert result.returncode == 0, result.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="the kiosk's script is for Linux")
@pytest.mark.parametrize("on", ["true", "false"])
def test_the_kiosk_opens_the_port_of_the_settings_or_says_what_is_off(tmp_path, on):
    settings, script = tmp_path / "parlour.toml", tmp_path / "kiosk.sh"
    text = (PROJECT / "systemd/kiosk.sh").read_text()
    script.write_text(text.replace("/etc/parlour/parlour.toml", str(settings)))
    (tmp_path / "bin").mkdir()
    for name, program in (("python", sys.executable), ("cage", "echo")):
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\nexec "{program}" "$@"\n')
        (tmp_path / "bin" / name).chmod(0o755)
    env = {"PATH": f"{tmp_path}/bin:{os.defpath}", "XDG_RUNTIME_DIR": str(tmp_path)}

    with socket.create_server(("127.0.0.1", 0)) as table:
        port = table.getsockname()[1]
        settings.write_text(f"[web]\nkiosk = {on}\nport = {port}\n")
        ran = subprocess.run(["bash", script], env=env, capture_output=True, text=True, timeout=30)

    assert (f"http://127.0.0.1:{port}/kiosk" in ran.stdout) == (on == "true")
    assert ("needs kiosk = true" in ran.stderr) == (on == "false")
