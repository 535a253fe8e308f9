"""Seven screens on one slow bus.

`show` only notes the picture that a screen should have. `pump` closes the gap a page at a time,
sending just the bytes that differ, so the seat that pressed never waits for a whole frame of
somebody else's, and a picture that is replaced before its turn costs nothing.

A screen that browns out gives no error. So when there is nothing else to send, each in turn is
set up and sent again.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from math import inf

from pi_app.config.settings import Settings
from pi_app.devices.drivers.multiplexer import Health, Multiplexer
from pi_app.devices.drivers.screen import PAGES, WIDTH, Screen, changed_spans
from pi_app.devices.drivers.wires import Wires
from pi_app.model.faults import Fault

log = logging.getLogger(__name__)

STRIKES, QUICK_RETRY = 3, 0.01
"""A failure is a fault once it has happened this often, this many seconds apart."""
RETRY = 1.0
"""Seconds before a screen or a multiplexer with a fault is tried again."""
JAM_RETRY = 5.0
"""The same for a pod that holds SDA low. Each try can block the bus until the kernel gives up."""
REFRESH = 2.0
"""Seconds from one screen's refresh to the next screen's."""
_SWEEPS = [(*range(first, PAGES), *range(first)) for first in range(PAGES)]


class Screens:
    def __init__(self, wires: Wires, settings: Settings) -> None:
        self.on_faults: Callable[[], None] = lambda: None
        """Called on the thread that pumps, when `faults` has changed."""
        self.refreshing = True
        """Benchmarks switch the slow refresh off."""
        chosen = settings.screens
        self._address = chosen.address
        self._brightness = _percent(chosen.brightness)
        self._lock = threading.Lock()  # for the queue and pictures; never held during I/O
        self._bus_lock = threading.Lock()
        self._now = 0.0
        self._screens: dict[int, Screen] = {}
        if wires.i2c is not None:
            self._screens = {
                n: Screen(n, chosen.channels[n], chosen.controllers.get(n, chosen.controller))
                for n in settings.screen_numbers
            }
            channels = [screen.channel for screen in self._screens.values()]
            self._bus, self._mux = wires.i2c, Multiplexer(wires.i2c, chosen, wires.pins, channels)
        # All start in the queue: a process that was killed has left its last pictures lit.
        self._queue = list(self._screens.values())
        self._rota = deque(self._queue)
        self._refresh: Iterator[None] | None = None  # under way, for the head of the rota
        self._refresh_at: float | None = None
        self._bus_strikes, self._bus_retry_at = 0, -inf
        self._bus_fault: Fault | None = None
        self._faults: frozenset[Fault] = frozenset()

    @property
    def faults(self) -> frozenset[Fault]:
        """From any thread. A fault of the whole bus hides those of the screens behind it."""
        return self._faults

    @property
    def urgent(self) -> bool:
        """From any thread: a screen that answers has an urgent picture still to come."""
        with self._lock:
            return not self._bus_strikes and any(s.urgent and not s.strikes for s in self._queue)

    def show(self, screen: int, pixels: bytes, urgent: bool = False) -> None:
        """Any thread may call this. A screen that this table lacks is ignored."""
        if len(pixels) != WIDTH * PAGES:
            raise ValueError(f"a picture is {WIDTH * PAGES} bytes, not {len(pixels)}")
        pixels = bytes(pixels)
        pages = [pixels[at : at + WIDTH] for at in range(0, len(pixels), WIDTH)]
        with self._lock:
            if (target := self._screens.get(screen)) is not None:
                target.wanted = pages
                self._enqueue(target, urgent)

    def set_brightness(self, percent: int) -> None:
        """From any thread; `pump` does the work. At 0 the panels are off and the bus is quiet."""
        with self._lock:
            self._brightness = _percent(percent)
            for screen in self._screens.values():
                self._enqueue(screen)

    def pump(self, now: float) -> bool:
        """Set one screen up or send one page. True if there is more to do right now."""
        with self._bus_lock:
            with self._lock:
                self._now = now
                if self._refresh_at is None:
                    self._refresh_at = now + REFRESH
                screen = None if self._bus_strikes else self._next(now)
                if screen is None and self._due() > now:
                    return False
            if self._bus_strikes:
                self._recover_bus()
            elif screen is None:
                self._refresh_one()
            elif self._visit(screen, self._serve) and not self._faults:
                return True  # the usual case, and nothing below could have changed
            with self._lock:
                more = self._due() <= now
            if not more:
                self._mux.rest()
            before, self._faults = self._faults, self._find_faults()
        if self._faults != before:
            self.on_faults()
        return more

    def deadline(self) -> float | None:
        """When `pump` next has work, which may be now. None if it has none to come."""
        with self._lock:
            due = self._due()
            return None if due == inf else max(due, self._now)

    def close(self) -> None:
        with self._bus_lock:
            with self._lock:
                screens, self._screens, self._queue = self._screens, {}, []
            if not screens:
                return
            from pi_app.devices.drivers.panels import darken

            for screen in sorted(screens.values(), key=lambda screen: screen.fault is not None):
                for _ in range(2):  # there is no later to retry in, and it may show a secret
                    with suppress(Exception):
                        self._mux.select(screen.channel)
                        darken(self._bus, self._address)
                        break
                    self._mux.recover()
            self._mux.close()

    # The queue. These need `_lock`.

    def _enqueue(self, screen: Screen, urgent: bool = False) -> None:
        if screen not in self._queue:
            if not screen.has_work(self._brightness):
                return
            screen.next_page = 0
            self._queue.append(screen)
        if urgent and not screen.urgent:
            screen.urgent, screen.next_page = True, 0
            self._to_back(screen)  # among the urgent, whoever pressed first is first

    def _to_back(self, screen: Screen) -> None:
        self._queue.remove(screen)
        self._queue.append(screen)

    def _due(self) -> float:
        if not self._screens:
            return inf
        if self._bus_strikes:
            return self._bus_retry_at
        due = inf
        if self.refreshing and self._brightness and self._refresh_at is not None:
            due = self._refresh_at
        for screen in self._queue:
            if screen.retry_at < due and screen.has_work(self._brightness):
                due = screen.retry_at
        return due

    def _next(self, now: float) -> Screen | None:
        first = None
        for screen in tuple(self._queue):
            if not screen.has_work(self._brightness):
                screen.urgent = False
                self._queue.remove(screen)
            elif screen.retry_at <= now and (first is None or screen.rank > first.rank):
                first = screen
        return first

    # The bus. These need `_bus_lock`.

    def _visit(self, screen: Screen, work: Callable[[Screen], None]) -> bool:
        """True if it went well, and this screen has more to come."""
        try:
            self._mux.select(screen.channel)
            try:
                try:
                    work(screen)
                finally:
                    self._check_delivery(screen)
            except Exception:
                self._forget(screen)
                raise
        except Exception as error:  # luma raises its own errors as well as OSError
            self._blame(screen, error)
            return False
        if screen.behind and self._brightness and not screen.strikes:
            return True  # so it is in the queue, which only this thread takes it off
        with self._lock:
            self._enqueue(screen)  # the brightness may have changed meanwhile
            if screen.brightness == self._brightness:
                if screen.fault:
                    log.info("Screen %d is back", screen.number)
                screen.strikes, screen.fault = 0, None
            if not (more := screen.has_work(self._brightness)):
                screen.urgent = False
            return more

    def _check_delivery(self, screen: Screen) -> None:
        """Whoever may have overheard the last page is darkened before anything else is sent."""
        connected = self._mux.connected()
        if connected == {screen.channel}:
            return
        for other in self._screens.values():
            if other.channel in connected - {screen.channel}:
                self._forget(other)
                with self._lock:
                    other.urgent = True
                    self._queue.remove(other)
                    self._queue.insert(0, other)
        raise OSError(f"the multiplexer left channel {screen.channel}")

    def _serve(self, screen: Screen) -> None:
        brightness = self._brightness
        if brightness == 0 or screen.panel is None:
            from pi_app.devices.drivers import panels  # luma is slow to import

            if brightness == 0:
                panels.darken(self._bus, self._address)
                self._forget(screen)  # no refresh will watch over it while it sleeps
            else:
                screen.panel = panels.set_up(screen.controller, self._bus, self._address)
            screen.brightness = 0
            return
        if (stale := self._take_page(screen)) is not None:
            page, pixels = stale
            for column, span in changed_spans(screen.held[page], pixels):
                screen.panel.write(page, column, span)
            screen.held[page] = pixels
            screen.pages_sent += 1
        if screen.brightness != brightness and (screen.brightness or screen.presentable):
            screen.panel.light(brightness)
            screen.brightness = brightness

    def _take_page(self, screen: Screen) -> tuple[int, bytes] | None:
        """Sweep from top to bottom, then queue again: a busy screen starves no page or screen."""
        with self._lock:
            held, wanted = screen.held, screen.wanted
            for page in _SWEEPS[screen.next_page]:
                if held[page] != wanted[page]:
                    break
            else:
                return None
            screen.next_page = below = page + 1
            if held[below:] == wanted[below:]:
                screen.next_page = 0
                self._to_back(screen)
            return page, wanted[page]

    def _refresh_one(self) -> None:
        screen = self._rota[0]
        if screen.brightness and not screen.strikes:
            self._visit(screen, self._refresh_step)
        else:
            self._refresh = None
        if self._refresh is None or screen.strikes:
            self._refresh, self._refresh_at = None, self._now + REFRESH
            self._rota.rotate(-1)

    def _refresh_step(self, screen: Screen) -> None:
        self._refresh = self._refresh or screen.refresh()
        try:
            next(self._refresh)
        except StopIteration:
            self._refresh = None

    def _forget(self, screen: Screen) -> None:
        with self._lock:
            screen.forget()
            self._enqueue(screen)
        if screen is self._rota[0]:
            self._refresh = None

    def _blame(self, screen: Screen, error: Exception) -> None:
        health = self._recover_bus()
        if self._bus_strikes:
            return
        screen.strikes += 1
        wait = QUICK_RETRY
        if screen.strikes >= STRIKES:
            jams = health is Health.FREED
            fault = Fault("jam" if jams else "screen", screen.number)
            if fault != screen.fault:
                cause = "holds SDA low" if jams else f"does not answer: {error}"
                log.warning("Screen %d, on channel %d, %s", screen.number, screen.channel, cause)
            screen.fault, wait = fault, JAM_RETRY if jams else RETRY
            self._forget(screen)
        with self._lock:
            screen.retry_at = self._now + wait
            self._enqueue(screen)

    def _recover_bus(self) -> Health:
        health = self._mux.recover()
        if health in (Health.FINE, Health.FREED):
            if self._bus_fault:
                log.info("The screens' bus is back")
                for screen in self._screens.values():  # they may have lost their power too
                    self._forget(screen)
            self._bus_strikes, self._bus_fault = 0, None
            return health
        self._bus_strikes += 1
        self._bus_retry_at = self._now + (QUICK_RETRY if self._bus_strikes < STRIKES else RETRY)
        if self._bus_strikes == STRIKES:
            pods = [s.number for s in self._screens.values() if s.channel == self._mux.last]
            if health is Health.JAMMED and pods:
                self._bus_fault = Fault("jam", pods[0])
                log.warning("Screen %d holds SDA low, and there is no reset line", pods[0])
            else:
                self._bus_fault = Fault("multiplexer")
                log.warning("The screens' multiplexer does not answer")
        return health

    def _find_faults(self) -> frozenset[Fault]:
        if self._bus_fault:
            return frozenset((self._bus_fault,))
        return frozenset(screen.fault for screen in self._screens.values() if screen.fault)


def _percent(value: int) -> int:
    return min(max(value, 0), 100)
