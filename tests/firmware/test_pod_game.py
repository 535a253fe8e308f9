"""The real firmware plays with the real service, on its threads, over ptys that come and go."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import ExitStack
from random import Random
from types import SimpleNamespace

import pytest

from pi_app.app.outputs import NO_SEAT
from pi_app.app.runner import Clock, Runner
from pi_app.app.service import Service
from pi_app.app.settings import load_settings
from pi_app.buttons import Press
from pi_app.devices.hardware import open_hardware
from pi_app.system.threads import on_a_thread
from pi_app.table.events import NewPodPress
from tests.support.evening import Evening
from tests.support.live_pod import DARK, LivePod, rows_of, until

SETTINGS = """
[table]
kit = "usb-pods"
lessons = false
board = "screen"
pace = "fast"
[usb]
devices = "{folder}/tty*"
[buttons]
hold_seconds = 5
"""
SEATS = (1, 2, 3)


class LiveEvening(Evening):
    """An evening's people at real pods. All that they know of the table is noted on its loop."""

    def __init__(self, folder, stack):
        (config := folder / "settings.toml").write_text(SETTINGS.format(folder=folder))
        self.pods = {n: LivePod(folder / f"flash{n}", f"E6{n:014X}") for n in SEATS}
        for pod in self.pods.values():
            stack.callback(pod.unplug)
        self.frames, self.rows = {}, defaultdict(lambda: rows_of(DARK))
        self.seen, self.presses, self._clock = None, 0, Clock()
        settings = load_settings(config)
        wires = stack.enter_context(open_hardware(settings))
        self._service = Service(settings, wires, self._clock, state_dir=folder / "state", seed=4)
        self._service.outputs.add_frame_listener(self._note_frame)
        self._service.outputs.add_scene_listener(self._note_scene)
        self._count_presses(self._service.table)
        runner = Runner(self._service, self._clock)
        self.running = stack.enter_context(ExitStack())
        self.running.enter_context(on_a_thread("table", runner.run, runner.stop, lambda: None))
        until(lambda: self.seen)

    now = property(lambda self: self._clock())
    scene = property(lambda self: self.seen.scene)

    def record(self):
        return self.seen.record

    def page(self, seat):
        return self.seen.pages[seat]

    def screen(self, seat):
        until(lambda: self.pods[seat].pixels() == self.frames[seat].pixels)
        return self.frames[seat]

    def wait(self, seconds):
        """Does nothing: it is only asked for so that a secret list always takes as long."""

    def press(self, seat, button, settle=True):
        until(lambda: not self.seen.busy and self.now > self.seen.ready_at)
        before = self.presses
        self.pods[seat].drive(button, True)
        until(lambda: self.seen.presses > before)
        self.pods[seat].drive(button, False)
        time.sleep(0.05)
        until(lambda: not self.seen.busy)

    def _count_presses(self, table):
        def counting(event, now, handle=table.handle):
            self.presses += isinstance(event, Press | NewPodPress)
            return handle(event, now)

        table.handle = counting

    def _note_frame(self, screen, frame):
        self.frames[screen] = frame
        self.rows[screen] |= rows_of(frame.pixels)

    def _note_scene(self, scene, _):
        table = self._service.table
        self.seen = SimpleNamespace(
            scene=scene,
            pages={seat: table.page(seat) for seat in SEATS},
            record=table.record(),
            busy=table.busy,
            ready_at=table.ready_at,
            presses=self.presses,
            missed={fault.pod for fault in table.faults},
            asking=len(table.new_pod_pages()),
        )


@pytest.mark.long
def test_a_whole_game_with_two_pods_swapped_and_one_replugged(tmp_path, monkeypatch):
    monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))
    with ExitStack() as stack:
        table, rng = LiveEvening(tmp_path, stack), Random(4)
        pods = table.pods

        def move(ports):
            for seat in ports:
                pods[seat].unplug()
            until(lambda: table.seen.missed == set(ports))
            for seat, port in ports.items():
                pods[seat].plug(tmp_path / port)
            until(lambda: not table.seen.missed)

        def play_until(done):
            while not done():
                table.play_like_novices(rng, 1)
                assert all(table.screen(seat) for seat in SEATS)

        for seat, pod in pods.items():
            pod.plug(tmp_path / f"tty{seat}")
        until(lambda: table.seen.asking == 3 and DARK not in [p.pixels() for p in pods.values()])
        for seat in SEATS:
            table.press(seat, "ok")  # each is offered the first free seat
        table.start("Cluedo", *SEATS)
        play_until(lambda: table.status.turn > 1)
        move({1: "tty2", 2: "tty1"})
        play_until(lambda: any(action.get("do") == "show" for action in table.record()))
        move({3: "tty9"})
        play_until(lambda: table.record()[-1]["do"] == "end")
        suspect, weapon, room = table.record()[1]["envelope"]
        accuser = table.status.to_act
        table.enact(
            {"do": "accuse", "seat": accuser, "suspect": suspect, "weapon": weapon, "room": room}
        )

        assert table.status.over and table.status.winner == accuser
        for seat, pod in pods.items():
            table.screen(seat)
            assert pod.rows <= table.rows[seat] | table.rows[NO_SEAT]
            assert not pod.rows <= table.rows[seat % 3 + 1] | table.rows[NO_SEAT]
        table.running.close()
        until(lambda: all(pod.pixels() == DARK for pod in pods.values()))


@pytest.mark.long
def test_parlour_run_needs_no_pi_and_its_pod_goes_dark_when_it_is_killed(tmp_path):
    (config := tmp_path / "settings.toml").write_text(SETTINGS.format(folder=tmp_path))
    command = [sys.executable, "-m", "pi_app", "run", "--config", config, "--state-dir", tmp_path]
    with ExitStack() as stack:
        pod = LivePod(tmp_path / "flash", "E6").plug(tmp_path / "tty0")
        stack.callback(pod.unplug)
        environment = {**os.environ, "PARLOUR_LOCK": str(tmp_path / "lock")}
        table = stack.enter_context(subprocess.Popen(command, env=environment))
        stack.callback(table.kill)
        until(lambda: pod.pixels() != DARK, seconds=60)
        table.kill()
        until(lambda: pod.pixels() == DARK)
