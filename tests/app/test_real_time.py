"""The service with its real threads and a real clock. Waits are generous: nothing is timed."""

import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from pi_app.app.emulation import Emulation
from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.table.events import OpenMatch


def until(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def table_with_bot(bot, tmp_path):
    emulation = Emulation(Settings(), seed=1, state_dir=tmp_path)
    game = replace(load_game("cluedo"), bots={"novice": bot})
    emulation.service.post(OpenMatch(Match(Header(game, (1, 2, 3), {1: "novice"}))))
    return emulation


def test_a_press_is_drawn_while_a_bot_is_still_thinking(tmp_path):
    thinking, may_answer = threading.Event(), threading.Event()

    def ponderer(view, rng):
        thinking.set()
        while not may_answer.is_set():
            sum(range(1000))
        return {"do": "roll", "seat": 1}

    emulation = table_with_bot(ponderer, tmp_path)
    with emulation.running():
        try:
            until(thinking.is_set)
            emulation.bench.drive(2, Button.RIGHT, True)
            until(lambda: emulation.text(2)[:1] == ["Menu"])
        finally:
            may_answer.set()

    assert not any(emulation.bench.screen(2).pixels())
    assert not any(map(any, emulation.lights().values()))


def test_a_failure_beside_the_loop_ends_the_service_instead_of_freezing_it(tmp_path):
    ended = threading.Event()
    emulation = Emulation(Settings(), state_dir=tmp_path)
    emulation.service.devices.screens.pump = lambda *_: 1 / 0

    with pytest.raises(ZeroDivisionError), emulation.running(on_end=ended.set):
        assert ended.wait(20)


def test_a_bot_that_never_answers_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setattr("pi_app.app.job_worker.JOB_SECONDS", 0.05)
    released = threading.Event()
    emulation = table_with_bot(lambda view, rng: released.wait(), tmp_path)

    with emulation.running():
        until(lambda: "failed" in " ".join(emulation.text(2)))
    released.set()

    assert isinstance(emulation.service.failures[0], TimeoutError)


def test_run_virtual_starts_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "pi_app", "run", "--virtual", "--state-dir", tmp_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as service:
        assert "ready" in service.stderr.readline()
        service.send_signal(signal.SIGTERM)

        assert service.wait(20) == 0
        assert "Traceback" not in service.stderr.read()


@pytest.mark.skipif(Path("/proc/device-tree/model").exists(), reason="this may be a Pi")
def test_run_off_a_pi_points_to_play(tmp_path):
    command = [sys.executable, "-m", "pi_app", "run", "--state-dir", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True, timeout=20)

    assert result.returncode == 2
    assert "Raspberry Pi" in result.stderr
    assert "parlour play" in result.stderr
