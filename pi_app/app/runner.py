"""The service in real time. One loop owns the table; the slow bus and the bots work beside it."""

import logging
import sys
import time
from collections.abc import Callable
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from pi_app.app.service import Service
from pi_app.table.jobs import Job, JobResult

log = logging.getLogger(__name__)

SWITCH_INTERVAL = 0.001
"""Seconds that a thinking bot may keep the interpreter from a press. Python's default is 5 ms."""
RIGHT_OF_WAY = 0.04
"""The most seconds that the loop waits for a pressed pod's screen: a whole frame, and a little."""


class Clock:
    """Seconds since it was made, optionally sped up."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed
        self._zero = time.monotonic()

    def __call__(self) -> float:
        return (time.monotonic() - self._zero) * self.speed


class Alarm:
    """A sleep that another thread or a signal handler can cut short. `Event` has a lock that a
    signal handler could deadlock on; `SimpleQueue` is made for this."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._rings: SimpleQueue[None] = SimpleQueue()

    def ring(self) -> None:
        self._rings.put(None)

    def sleep_until(self, deadline: float | None) -> None:
        clock = self._clock
        timeout = None if deadline is None else max(0.0, deadline - clock()) / clock.speed
        try:
            self._rings.get(timeout=timeout)
            while True:
                self._rings.get_nowait()
        except Empty:
            return


class Heartbeat(NamedTuple):
    seconds: float
    beat: Callable[[], None]


class Runner:
    def __init__(self, service: Service, clock: Clock, heartbeat: Heartbeat | None = None) -> None:
        self._heartbeat = heartbeat
        self._next_beat = clock()
        self._bus_alive = True
        self._service = service
        self._clock = clock
        self._loop_alarm = Alarm(clock)
        self._bus_alarm = Alarm(clock)
        self._thoughts: SimpleQueue[Job | None] = SimpleQueue()
        self._answered = Event()
        self._stopping = False
        self._failure: BaseException | None = None
        service.wake = self._loop_alarm.ring
        service.wake_bus = self._bus_alarm.ring
        service.yield_to_bus = self._yield_to_bus

    def run(self) -> None:
        """Until `stop`. However it ends, the screens and lights go dark."""
        sys.setswitchinterval(SWITCH_INTERVAL)
        bus = self._beside("screens", self._pump)
        self._beside("bots", self._think)
        try:
            while not self._stopping:
                self._service.step()
                for thought in self._service.table.take_thoughts():
                    self._thoughts.put(thought)
                self._loop_alarm.sleep_until(self._beat(self._service.deadline()))
        finally:
            self.stop()
            bus.join()
            self._service.close()
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        """From any thread, or a signal handler."""
        self._stopping = True
        self._thoughts.put(None)
        self._bus_alarm.ring()
        self._loop_alarm.ring()

    def _beat(self, deadline: float | None) -> float | None:
        """Beats if it is time, and returns the deadline, brought forward to the next beat.

        Frozen screens are as dead a table as a frozen loop, so each beat wakes their thread, and
        there is no next beat unless it has answered.
        """
        if self._heartbeat is None:
            return deadline
        if (now := self._clock()) >= self._next_beat:
            self._next_beat = now + self._heartbeat.seconds
            if self._bus_alive:
                self._bus_alive = False
                self._heartbeat.beat()
            else:
                log.warning("The screens' bus is stuck.")
            self._bus_alarm.ring()
        return self._next_beat if deadline is None else min(deadline, self._next_beat)

    def _yield_to_bus(self) -> None:
        """A frame is some fifty messages, and after each the bus's thread would have to win the
        interpreter back from a loop that is drawing the other screens."""
        self._answered.clear()
        if self._service.screens.urgent:
            self._answered.wait(RIGHT_OF_WAY)

    def _pump(self) -> None:
        screens = self._service.screens
        while not self._stopping:
            self._bus_alive = True
            more = screens.pump(self._clock())
            if not (more and screens.urgent):
                self._answered.set()
            if not more:
                self._bus_alarm.sleep_until(screens.deadline())

    def _think(self) -> None:
        while thought := self._thoughts.get():
            self._service.post(JobResult(thought, thought.think()))

    def _beside(self, name: str, work: Callable[[], None]) -> Thread:
        def guarded() -> None:
            # A dead worker would leave a table that looks alive, so it ends the whole service.
            try:
                work()
            except BaseException as failure:
                self._failure = failure
                self.stop()

        thread = Thread(target=guarded, name=name, daemon=True)
        thread.start()
        return thread
