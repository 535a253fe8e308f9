"""The small builds' pages agree with the kits, and work when they are followed as written."""

import re
import shlex
import shutil

import pytest

from pi_app.app.settings import load_settings
from pi_app.cli import main
from pi_app.config import kits
from pi_app.config.wiring import wiring
from pi_app.testing import VirtualTable
from tests.support.installer import Pi
from tools import wiring_pins as pins
from tools import wiring_usb_pod as usb_pod
from tools.wiring import GUIDE, HARDWARE, stale_builds
from tools.wiring_builds import BUILDS, is_hat, wires


def page(name):
    return (GUIDE / f"{name}.md").read_text("utf-8")


def test_the_pictures_and_wire_lists_are_what_the_kits_give():
    assert stale_builds() == [], "run: python -m tools.wiring"
    assert {file.stem for file in HARDWARE.glob("builds/*")} == {*BUILDS, "laptop", "usb-pod"}


def test_every_kit_has_a_build():
    assert {build.kit for build in BUILDS.values()} == set(kits.KITS) - {"reference", "usb-pods"}


def test_the_usb_pod_s_wires_and_pins_are_its_firmware_s():
    def constants(file, names):
        source = (HARDWARE.parent / "firmware/pod" / file).read_text("utf-8")
        return [f"GP{n}" for n in re.findall(r"\d+", re.search(f"\n{names} = (.*)", source)[1])]

    def listed(pattern):
        return [usb_pod.HEADER[int(n)] for n in re.search(pattern, page("usb-pods")).groups()]

    screen, *buttons = ([usb_pod.HEADER[n] for n in w.values()] for w in usb_pod.WIRES.values())
    assert screen == ["3V3", *constants("screen.py", "SDA, SCL"), "GND"]
    assert [sorted(b) for b in buttons] == [["GND", pin] for pin in constants("main.py", "BUTTONS")]
    assert listed(r"MISO (\d+), SDA (\d+), .* SCK (\d+), MOSI (\d+), RST (\d+)") == constants(
        "reader.py", "MISO, SELECT, SCK, MOSI, RESET"
    )
    assert listed(r"Data (\d+), clock (\d+)")[::-1] == constants("lights.py", "CLOCK, DATA")


def test_a_pin_that_moves_in_a_kit_is_caught(monkeypatch):
    kit = kits.KITS["breadboard"]
    moved = {**kit.tables, "buttons": {"pins": {"1": [4, 17, 22]}}}
    monkeypatch.setitem(kits.KITS, "breadboard", kit._replace(tables=moved))
    assert stale_builds() == ["breadboard.md", "breadboard.svg"]


def test_a_wire_list_edited_by_hand_is_caught(tmp_path):
    shutil.copytree(GUIDE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "add-ons.md").write_text(page("add-ons").replace("| 17 |", "| 2 |"), "utf-8")
    assert stale_builds(tmp_path) == ["add-ons.md"]


@pytest.mark.parametrize("name", BUILDS)
def test_power_goes_to_the_right_rail_and_no_pin_takes_two_wires(name):
    build = BUILDS[name]
    every = wires(build) + (wires(BUILDS[build.kit]) if build.added else [])
    assert len({wire.place for wire in every}) == len(every)
    for wire in every:
        rail = {"VCC": "3V3", "3.3V": "3V3", "GND": "GND"}.get(wire.terminal)
        assert pins.HEADER[wire.place] == rail if rail else pins.HEADER[wire.place].isdigit()
    wired = {pins.HEADER[wire.place] for wire in every} - {"3V3", "GND"}
    needed = {str(use.pin) for use in wiring(build.settings).pins if use.signal != "clock"}
    assert wired == needed
    assert is_hat(build) or all((w.part, "GND") in {x[1:] for x in every} for w in every)


@pytest.mark.parametrize("name", [name for name in BUILDS if BUILDS[name].page == "add-ons"])
def test_each_added_part_s_settings_pass_the_doctor(name, tmp_path, capsys):
    added = re.search(rf"wiring: {name} -->.*?```toml\n(.*?)```", page("add-ons"), re.S)[1]
    config = tmp_path / "parlour.toml"
    config.write_text(f'[table]\nkit = "breadboard"\n{added}')
    assert load_settings(config) == BUILDS[name].settings
    part = "lights" if "[lights]" in added else "reader"
    where = ["--config", str(config), "--state-dir", str(tmp_path)]
    assert main(["doctor", "--virtual", "--only", part, *where]) == 0
    assert "FAIL" not in capsys.readouterr().out


def test_the_ladder_s_prices_for_the_pi_and_the_full_table_are_the_parts_list_s():
    parts = (HARDWARE / "parts.md").read_text("utf-8")
    total = float(re.findall(r"So far.*\*\*([\d.]+)\*\*", parts)[-1])
    pi = re.findall(r"^\| (?:Raspberry Pi|Pi's supply|microSD card) .* ([\d.]+) \|$", parts, re.M)
    cost = dict(re.findall(r"^\| \[(.*?)\].*?\|.*?\| (\d+) \|", page("builds"), re.M))
    assert int(cost["The full table"]) == round(total)
    assert int(cost["A Pi with phones"]) == sum(map(float, pi))


def installed(tmp_path, command):
    """Runs a page's command on a fresh Pi, and returns that Pi."""
    sudo, script, *options = shlex.split(command.removesuffix(" && sudo reboot"))
    assert (sudo, script) == ("sudo", "systemd/install.sh")
    pi = Pi(tmp_path / "pi")
    said = pi.install(*options)
    assert "sudo reboot" not in said or command.endswith("sudo reboot")
    return pi


def commands(name):
    return re.findall(r"^sudo systemd/install.sh.*", page(name), re.M)


@pytest.mark.long
@pytest.mark.parametrize("command", commands("start") + commands("builds") + commands("usb-pods"))
def test_each_install_command_gives_its_build(command, tmp_path):
    settings = load_settings(installed(tmp_path, command).root / "etc/parlour/parlour.toml")
    assert wiring(settings) == wiring(kits.kit_defaults(re.search(r"--kit (\S+)", command)[1]))
    assert settings.web.lan or settings.table.pods


@pytest.mark.long
def test_the_breadboard_page_as_written_gives_a_game(tmp_path):
    rows = re.findall(r"^\| (\d+) \| .*? \| (\w+): (\w+) \|$", page("breadboard"), re.M)
    joined = {(part, terminal): pins.HEADER[int(place)] for place, part, terminal in rows}
    assert joined.pop(("Buttons", "GND")) == "GND"
    assert len(joined) == 7
    screen = [joined["Screen", name] for name in ("VCC", "GND", "SDA", "SCL")]
    assert screen == ["3V3", "GND", "2", "3"]

    (command,) = commands("breadboard")
    pi = installed(tmp_path, command)
    assert "dtparam=i2c_arm=on" in pi.added()
    with VirtualTable(tmp_path / "state", config=pi.root / "etc/parlour/parlour.toml") as table:

        def press(name):
            pin = table.bench.wires.pins.wired(int(joined["Buttons", name]))
            for down in (True, False):
                pin.ground(down)
                table.wait(0.1)
            table.wait(0.5)

        first = table.screen(1).text[-1]
        assert first == "Join"
        press("right")
        assert table.screen(1).text[-1] != first
        press("left")
        assert table.screen(1).text[-1] == first
        for _ in range(3):
            press("OK")
        assert table.record()[0]["game"] == "cluedo"
        assert len(table.record()[0]["seats"]) == 3
