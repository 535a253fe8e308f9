"""`parlour run`, with the test in systemd's place."""

import os
import signal
import socket
import subprocess
import sys
import threading
import time

import pytest

from pi_app.app.emulation import Emulation
from pi_app.app.runner import Heartbeat, Runner
from pi_app.app.service import Service
from pi_app.app.settings import known_wiring
from pi_app.app.shutdown_screen import blank_outputs, refusal, show_refusal
from pi_app.cli import main
from pi_app.config.settings import Settings
from pi_app.devices.virtual import bench
from pi_app.errors import ParlourError
from pi_app.system.lock import hardware_lock
from pi_app.system.notify import heartbeat_seconds
from pi_app.system.power import power_switch
from pi_app.words import LANGUAGES


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("notify")
        listener.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))
        monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
        monkeypatch.setattr(signal, "signal", lambda *_: None)
        yield lambda: listener.recv(4096).decode()


@pytest.fixture
def benches(monkeypatch):
    made = []

    class Kept(bench.Bench):
        def __init__(self, *args):
            super().__init__(*args)
            made.append(self)

    monkeypatch.setattr(bench, "Bench", Kept)
    return made


def until(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def test_it_says_ready_feeds_the_watchdog_holds_the_lock_and_says_stopping(systemd):
    command = [sys.executable, "-m", "pi_app", "run", "--virtual"]
    with subprocess.Popen(command, env={**os.environ, "WATCHDOG_USEC": "200000"}) as service:
        try:
            assert systemd().startswith("READY=1\n")
            assert [systemd() for _ in range(3)] == ["WATCHDOG=1"] * 3
            with pytest.raises(ParlourError, match="systemctl stop parlour"), hardware_lock():
                pass
        finally:
            service.terminate()
        until(lambda: systemd() == "STOPPING=1")

    assert service.returncode == 0


def test_stuck_screens_starve_the_watchdog(tmp_path, caplog):
    emulation, beats, free = Emulation(Settings(), state_dir=tmp_path), [], threading.Event()
    runner = Runner(emulation.service, emulation.clock, Heartbeat(0.01, lambda: beats.append(1)))
    stuck = threading.Event()
    loop = threading.Thread(target=runner.run)
    loop.start()
    try:
        until(lambda: len(beats) > 3)
        emulation.service.devices.screens.pump = lambda now: stuck.set() or not free.wait()
        until(stuck.is_set)
        fed, warned = len(beats), len(caplog.records)
        until(lambda: len(caplog.records) > warned + 5)
        assert len(beats) <= fed + 2
    finally:
        free.set()
        runner.stop()
        loop.join()


@pytest.mark.parametrize("mistake", ['pase = "fast"', "pace = fast"])
def test_a_wrong_setting_stays_on_the_screens_as_they_are_wired(
    systemd, benches, tmp_path, capsys, mistake
):
    file = tmp_path / "parlour.toml"
    file.write_text(f'[table]\n{mistake}\nlanguage = "fr"\n[screens]\ncontroller = "ssd1306"\n')

    assert main(["run", "--virtual", "--config", str(file)]) == 2

    cause = capsys.readouterr().err.strip().removeprefix("parlour: ")
    frame = refusal("settings", cause, "fr")
    assert frame.text[1].startswith("parlour.toml, line 2")
    assert all(benches[-1].screen(n).pixels() == frame.pixels for n in range(7))
    assert type(benches[-1].screen(1)).__name__ == "Ssd1306"
    assert systemd() == f"STATUS={cause}"


def test_a_refused_store_is_shown_too(systemd, benches, monkeypatch):
    def refuse(*_, **__):
        raise ParlourError("/var/lib/parlour/games is from a newer release.")

    monkeypatch.setattr("pi_app.app.service.Journal", refuse)

    assert main(["run", "--virtual"]) == 2

    frame = refusal("start", "games is from a newer release.", "en")
    assert benches[-1].screen(3).pixels() == frame.pixels


def test_the_service_asks_to_be_tried_again_while_a_command_has_the_hardware(systemd, benches):
    with hardware_lock():
        assert main(["run", "--virtual"]) == 75

    assert not benches


def test_a_crash_is_logged_without_its_message(systemd, monkeypatch, caplog):
    card = "candlestick"
    monkeypatch.setattr(Service, "deadline", lambda self: {}[card])

    with pytest.raises(SystemExit, match="1"):
        main(["run", "--virtual"])

    assert "KeyError" in caplog.text
    assert card not in caplog.text


@pytest.mark.parametrize(("status", "blanks"), [("ABRT", True), ("1", True), ("2", False)])
def test_screens_are_blanked_after_a_crash_and_not_after_a_refusal(
    systemd, benches, monkeypatch, status, blanks
):
    monkeypatch.setenv("EXIT_STATUS", status)

    assert main(["run", "--blank", "--virtual"]) == 0

    assert any(one.i2c_bytes for one in benches) == blanks


def test_blanking_darkens_what_a_killed_service_left(tmp_path):
    emulation = Emulation(Settings(), state_dir=tmp_path)
    chips = emulation.bench
    show_refusal(chips.wires, Settings(), "start", "Your cards")
    emulation.service.devices.lights.show([(255, 255, 255)] * 9)
    assert any(chips.screen(6).pixels())
    assert any(map(any, chips.colours()))

    blank_outputs(chips.wires, Settings())

    assert not any(any(chips.screen(n).pixels()) for n in range(7))
    assert not any(map(any, chips.colours()))
    emulation.service.close()


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", ["settings", "hardware", "start"])
def test_an_ordinary_refusal_fits(kind, language):
    cause = (
        "/etc/parlour/parlour.toml, line 2: table.pase: no such setting; did you mean table.pace?"
    )

    assert refusal(kind, cause, language).fits


@pytest.mark.parametrize(
    "text", ["[screens]\nbus = 999\naddress = 1", "[[screens]]\nbus = [", "\0", "[" * 900, "a = 1"]
)
def test_wiring_that_makes_no_sense_falls_back_to_the_reference_build(tmp_path, text):
    (tmp_path / "file").write_text(text)

    assert known_wiring(tmp_path / "file") == known_wiring(tmp_path / "missing")


def test_the_lock_is_readable_by_all_and_free_again_afterwards(tmp_path):
    before = os.umask(0o077)
    try:
        for _ in range(2):
            with hardware_lock(tmp_path / "lock"):
                assert (tmp_path / "lock").stat().st_mode & 0o777 == 0o644
    finally:
        os.umask(before)


def test_only_the_installed_service_has_a_power_switch(tmp_path, monkeypatch):
    assert power_switch() is None
    monkeypatch.setenv("PARLOUR_POWER_SWITCH", str(tmp_path / "off"))
    switch = power_switch()
    assert not (tmp_path / "off").exists()

    switch()

    assert (tmp_path / "off").exists()


def test_another_process_s_watchdog_is_not_fed(monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "20000000")
    assert heartbeat_seconds() == 5
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid() + 1))
    assert heartbeat_seconds() is None
