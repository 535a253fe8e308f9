"""The installer, on a folder that looks like a Pi. `os` stands in for the system's commands."""

import os
import pty
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.installer import CMDLINE, CONFIG, PROJECT, Pi

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the installer is for Linux")

I2C = ["dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"]
EXAMPLE = (PROJECT / "pi_app/config/example.toml").read_text()
NEW_SETTINGS = EXAMPLE.replace('#pace = "normal"\n', '#pace = "normal"\npace = "wait"\n')


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path / "a pi")


def test_a_first_install_sets_everything_up_and_asks_for_a_reboot(pi):
    said = pi.install()

    assert "sudo reboot" in said
    assert pi.added() == [*I2C, "dtoverlay=spi0-0cs,no_miso"]
    assert pi.read("boot/firmware/config.txt.before-parlour") == CONFIG
    assert pi.read("boot/firmware/cmdline.txt") == CMDLINE
    assert "i2c-dev" in pi.read("etc/modules-load.d/parlour.conf")
    assert "Type=notify" in pi.read("etc/systemd/system/parlour.service")
    assert pi.read("etc/parlour/parlour.toml") == NEW_SETTINGS
    assert "python3-lgpio python3-spidev python3-rpi.gpio" in pi.read("commands")
    assert "restart" not in pi.read("commands")


def test_an_upgrade_keeps_games_and_settings_and_only_the_new_release(pi):
    pi.install()
    old, boot = (pi.root / "opt/parlour/current").resolve(), pi.read("boot/firmware/config.txt")
    pi.write("etc/parlour/parlour.toml", "# ours")
    pi.write("var/lib/parlour/games", "ours")

    assert "The table is running." in pi.install()

    assert pi.read("etc/parlour/parlour.toml") == "# ours"
    assert pi.read("var/lib/parlour/games") == "ours"
    assert pi.read("boot/firmware/config.txt") == boot
    assert pi.read("commands").count("useradd") == 1
    assert (pi.root / "opt/parlour/current").exists()
    assert not old.exists()


@pytest.mark.parametrize("step", ["apt-get", "-m venv", "pip install", "import pi_app", "restart"])
@pytest.mark.long
def test_an_upgrade_that_fails_leaves_the_old_release_running(pi, step):
    pi.install()
    pi.write("running", "")
    before = pi.files()

    pi.install(code=1, fail=step)

    assert pi.files() == before


def test_a_failed_upgrade_says_so_if_the_old_release_no_longer_starts(pi):
    pi.install()
    pi.write("running", "")
    pi.write("keep-failing", "")

    assert "does not start either" in pi.install(code=1, fail="restart")


def test_uninstalling_restores_the_boot_settings_and_says_where_the_games_are(pi):
    pi.write(SETTINGS, 'reader.kind = "rdm6300"')
    pi.install()
    assert pi.read("boot/firmware/cmdline.txt") == "console=tty1 root=PARTUUID=1234-02 rootwait\n"
    pi.write("var/lib/parlour/games", "ours")
    pi.write("boot/firmware/config.txt", pi.read("boot/firmware/config.txt") + "gpu_mem=16\n")

    assert "var/lib/parlour" in pi.install("--uninstall")

    assert pi.read("boot/firmware/config.txt").split() == [*CONFIG.split(), "[all]", "gpu_mem=16"]
    assert pi.read("boot/firmware/cmdline.txt") == CMDLINE
    assert pi.read("var/lib/parlour/games") == "ours"
    assert not [*pi.root.glob("etc/systemd/system/*"), *pi.root.glob("opt/*")]
    assert not (pi.root / "usr/local/bin/parlour").is_symlink()
    pi.install("--uninstall")


@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize(
    "options",
    [[], ["--uninstall"], ["--virtual"], ["--kiosk", "--phones", "--hotspot", "--kit=breadboard"]],
)
@pytest.mark.long
def test_a_dry_run_changes_nothing(pi, options, installed):
    pi.write("commands", "")
    if installed:
        pi.install("--kiosk")
    before = pi.files(), pi.read("commands")

    assert "would run" in pi.install("--dry-run", *options)

    assert (pi.files(), pi.read("commands")) == before


def test_virtual_and_offline_touch_no_boot_settings_and_no_index(pi):
    (pi.root / "proc/device-tree/model").unlink()
    assert "--virtual" in pi.install(code=2)
    wheel = pi.write("wheels/parlour_table-1-py3-none-any.whl", "")

    pi.install("--virtual", "--wheels", wheel.parent)

    assert pi.read("boot/firmware/config.txt") == CONFIG
    assert "--virtual" in pi.read("etc/systemd/system/parlour.service.d/virtual.conf")
    assert "--no-index" in pi.read("commands")
    assert "apt-get" not in pi.read("commands")


@pytest.mark.parametrize(
    ("model", "have"), [("5 Model B Rev 1.0", ""), ("4 Model B Rev 1.5", "python3-rpi-lgpio")]
)
def test_rpi_gpio_is_left_out_where_it_would_do_harm(pi, model, have):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model}\0")

    pi.install(have=have)

    assert "python3-rpi.gpio" not in pi.read("commands")


@pytest.mark.parametrize(
    ("model", "built", "overlay"),
    [
        ("Zero 2 W Rev 1.0", "(2023-11-24)", "spi0-1cs"),
        ("3 Model B Plus Rev 1.3", "Mon Apr  3 17:24:16 BST 2023", "spi0-1cs"),
        ("Zero 2 W Rev 1.0", "(2024-01-25)", "spi0-0cs"),
        ("4 Model B Rev 1.4", "(2023-11-24)", "spi0-0cs"),
    ],
)
@pytest.mark.long
def test_an_old_kernel_gets_the_overlay_that_it_can_handle(pi, model, built, overlay):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    pi.write("proc/version", f"Linux version 6.1.0 #1 SMP {built}\n")

    pi.install()

    assert f"dtoverlay={overlay},no_miso" in pi.read("boot/firmware/config.txt")


@pytest.mark.long
def test_a_block_saved_with_crlf_is_replaced_and_one_with_no_end_is_refused(pi):
    pi.install()
    config = pi.read("boot/firmware/config.txt")
    pi.write("boot/firmware/config.txt", config.replace("\n", "\r\n"))
    pi.install()
    assert pi.read("boot/firmware/config.txt").count("BEGIN Parlour") == 1

    pi.write("boot/firmware/config.txt", config.replace("# END Parlour", "gpu_mem=16"))
    before = pi.files()
    assert "END Parlour" in pi.install(code=2) + pi.install("--uninstall", code=2)
    assert pi.files() == before


@pytest.mark.parametrize(
    "options", [["--unistall"], ["--wheels"], ["--wheels", "/"], ["--kit"], ["--kit", "bread"]]
)
def test_a_wrong_option_is_refused(pi, options):
    before = pi.files()

    assert "install.sh: " in pi.install(*options, code=2)
    assert pi.files() == before


SETTINGS = "etc/parlour/parlour.toml"
KIOSK = "etc/systemd/system/parlour-kiosk.service"


@pytest.mark.long
def test_the_kiosk_and_phones_outlast_an_upgrade_and_go_with_the_program(pi):
    pi.install("--kiosk", "--phones")
    settings = pi.read(SETTINGS)
    pi.install("--kiosk", "--phones")
    pi.install()

    assert pi.read(SETTINGS) == settings
    assert tomllib.loads(settings)["web"] == {"kiosk": True, "lan": True}
    assert "User=parlour-kiosk" in pi.read(KIOSK)
    assert os.access(pi.root / "opt/parlour/current/kiosk.sh", os.X_OK)
    assert "cage xwayland chromium" in pi.read("commands")
    assert "LIBINPUT_IGNORE_DEVICE" in pi.read("etc/udev/rules.d/70-parlour-kiosk.rules")
    assert "enable --quiet parlour-kiosk" in pi.read("commands")
    assert pi.read("commands").count("nologin parlour-kiosk") == 1

    pi.install("--uninstall")

    assert pi.read(SETTINGS) == NEW_SETTINGS
    assert not [*pi.root.glob("etc/systemd/system/*"), *pi.root.glob("etc/udev/rules.d/*")]
    assert "userdel --force parlour-kiosk" in pi.read("commands")


@pytest.mark.parametrize(
    "ours",
    [
        "",
        "[table]\npods = []",
        "\N{BYTE ORDER MARK}[ web ] # ours\r\nport = 8080\r\n[table]\r\npods = []\r\n",
        "[web]\nlan=false # not yet\n",
        "web.port = 8080\n[table]\npods = []\n",
        "web = { lan = true }\n",
    ],
)
@pytest.mark.long
def test_phones_are_turned_on_however_the_settings_were_written(pi, ours):
    pi.write(SETTINGS, ours)
    wanted = tomllib.loads(ours.lstrip("\N{BYTE ORDER MARK}"))
    wanted.setdefault("web", {})["lan"] = True

    pi.install("--phones")

    assert tomllib.loads(pi.read(SETTINGS)) == wanted
    assert not (pi.root / KIOSK).exists()


@pytest.mark.parametrize(
    ("ours", "place"),
    [("[web", ", line 1: "), ("web = 1", ", line 1: "), ("web = { port = 8080 }", ": ")],
)
def test_settings_that_cannot_be_changed_stop_the_installer_at_once(pi, ours, place):
    pi.write(SETTINGS, ours)
    before = pi.files()

    assert f"parlour.toml{place}" in pi.install("--kiosk", code=2)
    assert pi.files() == before


def test_a_failed_upgrade_takes_back_the_kiosk_the_settings_and_the_boot_files(pi):
    pi.install()
    pi.write("running", "")
    before = pi.files()

    pi.install("--kiosk", "--kit", "screen-and-phones", code=1, fail="restart")

    assert pi.files() == before


def test_one_command_sets_up_a_kit_and_running_it_again_keeps_what_was_added(pi):
    assert "sudo reboot" in pi.install("--kit", "breadboard")
    assert tomllib.loads(pi.read(SETTINGS))["table"] == {"kit": "breadboard", "pace": "wait"}
    assert pi.added() == I2C
    ours = pi.read(SETTINGS).replace("#buzzer_pin", "buzzer_pin")
    pi.write(SETTINGS, ours)

    assert "sudo reboot" in pi.install("--kit", "breadboard")

    assert pi.read(SETTINGS) == ours


def test_the_narrator_gets_its_programs_and_sound_and_goes_with_the_program(pi):
    group = pi.root / "etc/systemd/system/parlour.service.d/audio.conf"
    pi.install()
    assert "espeak-ng" not in pi.read("commands") and not group.exists()

    pi.install("--narrator")
    pi.install()

    assert tomllib.loads(pi.read(SETTINGS))["narrator"] == {"on": True}
    assert pi.read("commands").count("espeak-ng alsa-utils") == 2
    assert "SupplementaryGroups=audio" in group.read_text()

    pi.install("--uninstall")

    assert pi.read(SETTINGS) == NEW_SETTINGS
    assert not group.parent.exists()


def test_a_table_with_no_pins_installs_on_any_debian(pi):
    (pi.root / "proc/device-tree/model").unlink()
    shutil.rmtree(pi.root / "boot")

    said = pi.install("--kit", "usb-pods")

    assert "The table is running." in said and "sudo parlour firmware" in said
    assert "gpio" not in "".join(re.findall("apt-get.*", pi.read("commands")))
    assert not (pi.root / "etc/systemd/system/parlour.service.d").exists()
    assert 'ID_MM_DEVICE_IGNORE}="1"' in pi.read("etc/udev/rules.d/70-parlour-picos.rules")


def test_a_touchscreen_gets_the_kiosk(pi):
    pi.install("--touch")

    assert tomllib.loads(pi.read(SETTINGS))["web"] == {"touch": True}
    assert (pi.root / KIOSK).exists()


def test_a_table_of_phones_changes_no_boot_file_and_starts_at_once(pi):
    said = pi.install("--kit", "screen-and-phones")

    assert "The table is running." in said
    assert "again with --kiosk" in said
    assert sorted(path.read_text() for path in pi.root.glob("boot/firmware/*")) == [CMDLINE, CONFIG]
    assert "bin/parlour invite" in pi.read("commands")


def test_another_kit_keeps_the_old_settings_and_undoes_the_lines_that_it_does_not_need(pi):
    ours = '# ours\ntable.language = "fr"\n[reader]\nkind = "pn532"\n'
    pi.write(SETTINGS, ours)
    pi.install()

    assert "parlour.toml.old-1" in pi.install("--kit", "screen-and-phones")

    assert pi.read(f"{SETTINGS}.old-1") == ours
    table = {"language": "fr", "kit": "screen-and-phones"}
    assert tomllib.loads(pi.read(SETTINGS)) == {"table": table, "reader": {}}
    assert pi.read("boot/firmware/config.txt") == CONFIG
    assert pi.read("boot/firmware/cmdline.txt") == CMDLINE
    assert not [*pi.root.glob("etc/modules-load.d/*")]


def test_an_overlay_on_one_of_our_pins_is_named_with_the_way_out(pi):
    pi.write("boot/firmware/config.txt", "dtoverlay=pps-gpio,gpiopin=4\n")

    said = pi.install("--kit", "breadboard")

    assert "`dtoverlay=pps-gpio,gpiopin=4` (/boot/firmware/config.txt, line 1) holds GPIO 4" in said
    assert "pod 1's left button. Put a # before that line" in said


@pytest.mark.long
def test_the_hotspot_keeps_its_password_through_upgrades_and_goes_with_the_program(pi):
    profile = pi.root / "etc/NetworkManager/system-connections/parlour-hotspot.nmconnection"
    pi.write("sys/class/rfkill/rfkill0/type", "wlan\n")
    pi.write("sys/class/rfkill/rfkill0/soft", "1\n")
    assert "do_wifi_country" in pi.install("--hotspot")
    password = tomllib.loads(pi.read("etc/parlour/hotspot.toml"))["password"]

    pi.install("--hotspot")
    pi.install()

    assert {"mode=ap", "method=shared", f"psk={password}"} <= set(profile.read_text().split())
    assert profile.stat().st_mode & 0o777 == 0o600
    assert tomllib.loads(pi.read(SETTINGS))["web"] == {"lan": True}
    assert os.access(pi.root / "opt/parlour/current/hotspot.sh", os.X_OK)
    assert pi.read("commands").count("enable --quiet parlour-hotspot") == 2

    pi.install("--uninstall")

    assert not [*profile.parent.iterdir(), *pi.root.glob("etc/systemd/system/*")]
    pi.write("no-network-manager", "")
    assert "needs NetworkManager" in pi.install("--hotspot", code=2)


@pytest.mark.parametrize(
    ("typed", "answers", "added", "kiosk"),
    [
        ("", 'table.kit = "breadboard"', 2, False),
        ("y", 'table.kit = "screen-and-phones"', 0, True),
        ("y", None, 3, False),
        ("No", 'table.kit = "breadboard"', 3, False),
    ],
)
@pytest.mark.long
def test_on_a_terminal_setup_is_offered_and_the_install_follows_it(
    pi, typed, answers, added, kiosk
):
    if answers:
        pi.write("answers", answers)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{typed}\n".encode())
    env = {**os.environ, "PARLOUR_TEST_ROOT": str(pi.root)}

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    subprocess.run([PROJECT / "systemd/install.sh"], env=env, check=True, timeout=60, **streams)

    assert b"with a few questions?" in os.read(keyboard, 4096)
    assert len(pi.added()) == added
    assert (pi.root / KIOSK).exists() == kiosk == ("xwayland" in pi.read("commands"))
    os.close(keyboard)
    os.close(terminal)
