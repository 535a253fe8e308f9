"""Runs the service in real time. One loop owns the table; the screens and jobs work beside it."""

import logging
import sys
import time
from collections.abc import Callable
from threading import Event, Thread
from typing import NamedTuple

from pi_app.app.job_worker import JobWorker
from pi_app.app.narration import narrating
from pi_app.app.service import Service

log = logging.getLogger(__name__)

SWITCH_INTERVAL = 0.001
"""Seconds that a thinking bot may keep the interpreter from a press. Python's default is 5 ms."""
LONGEST_SEND = 0.04
"""The most seconds that the loop waits for a pressed pod's screen: a whole frame, and a little."""


class Clock:
    """Counts the seconds since it was made, optionally sped up."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed
        self._zero = time.monotonic()

    def __call__(self) -> float:
        return (time.monotonic() - self._zero) * self.speed

    def real_seconds_until(self, deadline: float | None) -> float | None:
        """Returns how long to sleep for this clock to reach a deadline, if there is one."""
        return None if deadline is None else max(0.0, deadline - self()) / self.speed


class Heartbeat(NamedTuple):
    """How often to tell a watchdog that the table is alive, and how."""

    seconds: float
    beat: Callable[[], None]


class Runner:
    """Owns the loop, and the threads that send the screens and run the jobs."""

    def __init__(self, service: Service, clock: Clock, heartbeat: Heartbeat | None = None) -> None:
        self._service, self._clock, self._heartbeat = service, clock, heartbeat
        self._screens = service.devices.screens
        self._screens_wakeup = service.outputs.screens_wakeup
        # Apart, so that a notebook's secrets can never show in a bot's timing.
        self._bots = JobWorker("bots", service.post)
        self._notebooks = JobWorker("notebooks", service.post)
        self._next_beat = clock()
        self._screens_alive = True
        self._sent = Event()
        self._stopping = False
        self._failure: BaseException | None = None

    def run(self) -> None:
        """Runs the table until `stop`. However it ends, the screens and lights go dark."""
        service = self._service
        sys.setswitchinterval(SWITCH_INTERVAL)
        if service.devices.usb:
            service.devices.usb.start()
        screens = self._start("screens", self._send_screens)
        self._start("bots", self._bots.run)
        self._start("notebooks", self._notebooks.run)
        try:
            with narrating(service):
                self._loop()
        finally:
            self.stop()
            screens.join()
            service.close()
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        """Makes `run` return. Any thread, or a signal handler, may call this."""
        self._stopping = True
        self._bots.stop()
        self._notebooks.stop()
        self._screens_wakeup.set()
        self._service.wakeup.set()

    def _loop(self) -> None:
        service = self._service
        while not self._stopping:
            service.step(self._wait_for_pressed_screen)
            for job in service.take_jobs():
                (self._bots if job.kind == "bot" else self._notebooks).add(job)
            deadline = self._beat(service.deadline())
            while self._has_time(deadline) and service.draw_ahead():
                pass
            service.wakeup.wait(self._clock.real_seconds_until(deadline))

    def _has_time(self, deadline: float | None) -> bool:
        return not self._service.wakeup.is_set() and self._clock.real_seconds_until(deadline) != 0

    def _beat(self, deadline: float | None) -> float | None:
        """Beats if it is time, and returns the deadline, brought forward to the next beat.

        Frozen screens are as dead a table as a frozen loop, so each beat wakes their thread, and
        there is no next beat unless it has answered.
        """
        if self._heartbeat is None:
            return deadline
        if (now := self._clock()) >= self._next_beat:
            self._next_beat = now + self._heartbeat.seconds
            if self._screens_alive:
                self._screens_alive = False
                self._heartbeat.beat()
            else:
                log.warning("The screens' bus is stuck.")
            self._screens_wakeup.set()
        return self._next_beat if deadline is None else min(deadline, self._next_beat)

    def _wait_for_pressed_screen(self) -> None:
        # A frame is some fifty messages, and after each the screens' thread would have to win the
        # interpreter back from a loop that is drawing the other screens.
        self._sent.clear()
        if self._screens.urgent:
            self._sent.wait(LONGEST_SEND)

    def _send_screens(self) -> None:
        screens = self._screens
        while not self._stopping:
            self._screens_alive = True
            more = screens.pump(self._clock())
            if not (more and screens.urgent):
                self._sent.set()
            if not more:
                self._screens_wakeup.wait(self._clock.real_seconds_until(screens.deadline()))

    def _start(self, name: str, work: Callable[[], None]) -> Thread:
        def guarded() -> None:
            # A dead thread would leave a table that looks alive, so it ends the whole service.
            try:
                work()
            except BaseException as failure:
                self._failure = failure
                self.stop()

        thread = Thread(target=guarded, name=name, daemon=True)
        thread.start()
        return thread
