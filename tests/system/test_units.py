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
        text = re.sub(r"/opt/parlour/current/\w+\.sh", "/bin/true", text)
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


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


@pytest.mark.skipif(sys.platform != "linux", reason="the kiosk's script is for Linux")
@pytest.mark.parametrize(
    ("cards", "sockets", "given", "chosen"),
    [
        ("Headphones vc4hdmi0 vc4hdmi1", "connected connected", "", "vc4hdmi0"),
        ("Headphones vc4hdmi0 vc4hdmi1", "disconnected connected", "", "vc4hdmi1"),
        ("Headphones vc4hdmi0 vc4hdmi1", "disconnected disconnected", "", "vc4hdmi0"),
        ("Headphones vc4hdmi", "connected", "", "vc4hdmi"),
        ("Headphones vc4hdmi", "connected", "Headphones", "Headphones"),
        ("PCH", "connected", "", ""),
    ],
)
def test_the_kiosks_sound_goes_to_the_screen(tmp_path, cards, sockets, given, chosen):
    text = (PROJECT / "systemd/kiosk.sh").read_text()
    (tmp_path / "kiosk.sh").write_text(re.sub(r"/(sys/class/drm|proc/asound)", str(tmp_path), text))
    for card in cards.split():
        (tmp_path / card).mkdir()
    for number, status in enumerate(sockets.split(), 1):
        (tmp_path / f"card1-HDMI-A-{number}").mkdir()
        (tmp_path / f"card1-HDMI-A-{number}/status").write_text(f"{status}\n")
    program(tmp_path / "bin/cage", 'echo "$ALSA_CARD"')
    env = {"PATH": f"{tmp_path}/bin:{os.defpath}", "XDG_RUNTIME_DIR": "/", "ALSA_CARD": given}

    with socket.create_server(("127.0.0.1", 0)) as table:
        program(tmp_path / "bin/python", f"echo {table.getsockname()[1]}")
        said = subprocess.check_output(["bash", tmp_path / "kiosk.sh"], env=env, timeout=30)

    assert said.decode().strip() == chosen


@pytest.mark.skipif(sys.platform != "linux", reason="the hotspot's script is for Linux")
@pytest.mark.parametrize(
    ("devices", "starts"),
    [
        ("wifi:disconnected\nloopback:connected (externally)\nethernet:unavailable", True),
        ("wifi:connecting (need authentication)", True),
        ("wifi:connected", False),
        ("wifi:disconnected\nethernet:connected", False),
    ],
)
def test_the_hotspot_starts_only_with_no_known_network(tmp_path, devices, starts):
    program(tmp_path / "nmcli", f'[ "$1" = connection ] && echo "$*" || echo "{devices}"')
    env = {"PATH": f"{tmp_path}:{os.defpath}", "PARLOUR_HOTSPOT_WAIT": "0"}

    said = subprocess.check_output([PROJECT / "systemd/hotspot.sh"], env=env, timeout=30)

    assert (b"connection up id parlour-hotspot" in said) == starts
