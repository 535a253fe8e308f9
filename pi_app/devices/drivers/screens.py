"""This driver shares one slow bus between up to seven screens.

`show` only notes the picture that a screen should have. `pump` closes the gap a page at a time,
sending just the bytes that differ, so the seat that pressed never waits for a whole frame of
somebody else's, and a picture that is replaced before its turn costs nothing.

A screen that browns out gives no error. So when there is nothing else to send, each in turn is set
up and sent again.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buses import PATIENCE, DeviceAbsent
from pi_app.devices.drivers.screen import PAGES, WIDTH, ScreenState, changed_spans, turned
from pi_app.devices.drivers.screen_bus import BusState, ScreenBus, screen_channel
from pi_app.devices.drivers.screen_queue import ScreenQueue
from pi_app.model.faults import Fault

log = logging.getLogger(__name__)

FAILURES, QUICK_RETRY = 3, 0.01
"""A failure is a fault once it has happened this often, this many seconds apart."""
RETRY = 1.0
"""A screen or a multiplexer with a fault is tried again after this many seconds."""
JAM_RETRY = 5.0
"""A pod that holds SDA low waits longer: each try can block the bus until the kernel gives up."""
REFRESH = 2.0
"""This many seconds pass from one screen's refresh to the next screen's."""


class OledScreens:
    """This driver fills the `Screens` role with SH1106 and SSD1306 chips on any `ScreenBus`."""

    def __init__(
        self, bus: ScreenBus | None, settings: Settings, on_faults: Callable[[], None]
    ) -> None:
        """Calls `on_faults`, on the thread that pumps, whenever `faults` changes."""
        self.refreshing = True
        """Benchmarks switch the slow refresh off."""
        self._on_faults = on_faults
        chosen = self._settings = settings.screens
        self._lock = threading.Lock()  # for the queue and pictures; never held during I/O
        self._bus_lock = threading.Lock()
        self._now = self._started_at = 0.0
        self._screens: dict[int, ScreenState] = {}
        if bus is not None:
            self._bus = bus
            self._screens = {
                n: ScreenState(n, screen_channel(settings, n), chosen.controller_of(n))
                for n in settings.wired_screens
            }
        self._queue = ScreenQueue(self._screens.values(), chosen.brightness)
        self._refresh_order = deque(self._screens.values())
        self._refresh: Iterator[None] | None = None  # under way, for the head of the order
        self._refresh_at: float | None = None
        self._bus_failures, self._bus_retry_at = 0, -inf
        self._bus_fault: Fault | None = None
        self._faults: frozenset[Fault] = frozenset()

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns the current faults. One of the whole bus hides those of its screens."""
        return self._faults

    @property
    def urgent(self) -> bool:
        """Returns whether a screen that answers has an urgent picture still to come."""
        with self._lock:
            return not self._bus_failures and self._queue.urgent

    def show(self, screen: int, pixels: bytes, urgent: bool = False) -> None:
        """Queues a picture. A screen that this table lacks is ignored."""
        if len(pixels) != WIDTH * PAGES:
            raise ValueError(f"a picture is {WIDTH * PAGES} bytes, not {len(pixels)}")
        pixels = turned(bytes(pixels)) if self._settings.is_upside_down(screen) else bytes(pixels)
        pages = [pixels[at : at + WIDTH] for at in range(0, len(pixels), WIDTH)]
        with self._lock:
            if (target := self._screens.get(screen)) is not None:
                target.wanted = pages
                self._queue.add(target, urgent)

    def set_brightness(self, percent: int) -> None:
        """Queues a new brightness. At 0 the panels are off and the bus is quiet."""
        with self._lock:
            self._queue.set_brightness(percent)

    def pump(self, now: float) -> bool:
        """Sets one screen up or sends one page, and returns whether there is more to do now."""
        with self._bus_lock:
            with self._lock:
                self._now = now
                if self._refresh_at is None:
                    self._started_at, self._refresh_at = now, now + REFRESH
                screen = None if self._bus_failures else self._queue.next_screen(now)
                if screen is None and self._due() > now:
                    return False
            if self._bus_failures:
                self._recover_bus()
            elif screen is None:
                self._refresh_one()
            elif self._run_on(screen, self._send_next) and not self._faults:
                return True  # the usual case, and nothing below could have changed
            with self._lock:
                more = self._due() <= now
            if not more:
                self._bus.rest()
            before, self._faults = self._faults, self._find_faults()
        if self._faults != before:
            self._on_faults()
        return more

    def deadline(self) -> float | None:
        """Returns when `pump` next has work, which may be now, or None if it has none."""
        with self._lock:
            due = self._due()
            return None if due == inf else max(due, self._now)

    def close(self) -> None:
        with self._bus_lock:
            with self._lock:
                screens, self._screens, self._queue = self._screens, {}, ScreenQueue((), 0)
            if not screens:
                return
            for screen in sorted(screens.values(), key=lambda screen: screen.fault is not None):
                for _ in range(2):  # there is no later to retry in, and it may show a secret
                    with suppress(Exception):
                        self._bus.select(screen.channel)
                        self._bus.darken()
                        break
                    self._bus.recover()
            self._bus.close()

    def _due(self) -> float:
        """Returns when `pump` next has work, or infinity. The caller holds `_lock`."""
        if not self._screens:
            return inf
        if self._bus_failures:
            return self._bus_retry_at
        if self.refreshing and self._queue.brightness and self._refresh_at is not None:
            return min(self._refresh_at, self._queue.due())
        return self._queue.due()

    # The methods below use the bus, so their caller holds `_bus_lock`.

    def _run_on(self, screen: ScreenState, work: Callable[[ScreenState], None]) -> bool:
        """Selects a screen and does the work. Returns True if it went well and more remains."""
        try:
            self._bus.select(screen.channel)
            try:
                try:
                    work(screen)
                finally:
                    self._check_delivery(screen)
            except Exception:
                self._forget(screen)
                raise
        except Exception as error:  # luma raises its own errors as well as OSError
            self._record_failure(screen, error)
            return False
        if screen.behind and self._queue.brightness and not screen.failures:
            return True  # so it is in the queue, which only this thread takes it off
        with self._lock:
            self._queue.add(screen)  # the brightness may have changed meanwhile
            if screen.brightness == self._queue.brightness:
                if screen.fault:
                    log.info("Screen %d is back", screen.number)
                screen.failures, screen.fault = 0, None
            if not (more := screen.has_work(self._queue.brightness)):
                screen.urgent = False
            return more

    def _check_delivery(self, screen: ScreenState) -> None:
        """Raises if the wrong channels were connected while the last page was sent.

        Any screen that may have received it is darkened before anything else is sent.
        """
        connected = self._bus.connected()
        if connected == {screen.channel}:
            return
        for other in self._screens.values():
            if other.channel in connected - {screen.channel}:
                self._forget(other)
                with self._lock:
                    self._queue.put_first(other)
        raise OSError(f"the multiplexer left channel {screen.channel}")

    def _send_next(self, screen: ScreenState) -> None:
        brightness = self._queue.brightness
        if brightness == 0 or screen.panel is None:
            if brightness == 0:
                self._bus.darken()
                self._forget(screen)  # no refresh will watch over it while it sleeps
            else:
                screen.panel = self._bus.set_up(screen.controller)
            screen.brightness = 0
            return
        with self._lock:
            stale = self._queue.take_page(screen)
        if stale is not None:
            page, pixels = stale
            for column, span in changed_spans(screen.ram[page], pixels):
                screen.panel.write(page, column, span)
            screen.ram[page] = pixels
            screen.pages_sent += 1
        if screen.brightness != brightness and (screen.brightness or screen.presentable):
            screen.panel.light(brightness)
            screen.brightness = brightness

    def _refresh_one(self) -> None:
        screen = self._refresh_order[0]
        if screen.brightness and not screen.failures:
            self._run_on(screen, self._refresh_step)
        else:
            self._refresh = None
        if self._refresh is None or screen.failures:
            self._refresh, self._refresh_at = None, self._now + REFRESH
            self._refresh_order.rotate(-1)

    def _refresh_step(self, screen: ScreenState) -> None:
        self._refresh = self._refresh or screen.refresh()
        try:
            next(self._refresh)
        except StopIteration:
            self._refresh = None

    def _forget(self, screen: ScreenState) -> None:
        with self._lock:
            screen.forget()
            self._queue.add(screen)
        if screen is self._refresh_order[0]:
            self._refresh = None

    def _record_failure(self, screen: ScreenState, error: Exception) -> None:
        if isinstance(error, DeviceAbsent) and self._now < self._started_at + PATIENCE:
            with self._lock:
                screen.retry_at, screen.urgent = self._now + RETRY / 4, False
            return
        state = self._recover_bus()
        if self._bus_failures:
            return
        screen.failures += 1
        wait = QUICK_RETRY
        if screen.failures >= FAILURES:
            jams = state is BusState.FREED
            fault = Fault("jam" if jams else "screen", screen.number)
            if fault != screen.fault:
                cause = "holds SDA low" if jams else f"does not answer: {error}"
                log.warning("Screen %d %s", screen.number, cause)
            screen.fault, wait = fault, JAM_RETRY if jams else RETRY
            self._forget(screen)
        with self._lock:
            screen.retry_at = self._now + wait
            self._queue.add(screen)

    def _recover_bus(self) -> BusState:
        state = self._bus.recover()
        if state in (BusState.FINE, BusState.FREED):
            if self._bus_fault:
                log.info("The screens' bus is back")
                for screen in self._screens.values():  # they may have lost their power too
                    self._forget(screen)
            self._bus_failures, self._bus_fault = 0, None
            return state
        self._bus_failures += 1
        self._bus_retry_at = self._now + (QUICK_RETRY if self._bus_failures < FAILURES else RETRY)
        if self._bus_failures == FAILURES:
            pods = [s.number for s in self._screens.values() if s.channel == self._bus.last]
            if state is BusState.JAMMED and pods:
                self._bus_fault = Fault("jam", pods[0])
                log.warning("Screen %d holds SDA low, and there is no reset line", pods[0])
            else:
                self._bus_fault = Fault("multiplexer")
                log.warning("The screens' multiplexer does not answer")
        return state

    def _find_faults(self) -> frozenset[Fault]:
        if self._bus_fault:
            return frozenset((self._bus_fault,))
        return frozenset(screen.fault for screen in self._screens.values() if screen.fault)
