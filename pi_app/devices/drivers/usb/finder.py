"""This opens the devices that may be pods as they appear, and lets go of those that are not."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import floor, inf

from pi_app.devices.drivers.ports import Port, why_not
from pi_app.devices.drivers.usb.link import Link
from pi_app.devices.drivers.usb.ports import PodPorts, SerialDevice

log = logging.getLogger(__name__)

LOOK_AGAIN = 1.0
REST = 10.0
"""A device that is silent or floods is left alone for this long, so that others may use it."""


class Finder:
    """This owns the open ports. Opening or closing one can hang, so that is left to `aside`."""

    def __init__(self, ports: PodPorts, aside: Callable[[Callable[[], None]], None]) -> None:
        self.ports, self._aside = ports, aside
        self.links: dict[SerialDevice, Link] = {}
        self.look_at = -inf
        self.opening: set[SerialDevice] = set()
        self.listing = False
        """This is true while the list of devices is being made."""
        self.others: frozenset[str] = frozenset()
        """These devices have been listened to, and are no pods."""
        self._lists: deque[list[SerialDevice]] = deque()
        self._opened: deque[tuple[SerialDevice, Port | Exception]] = deque()
        self._resting: dict[SerialDevice, float] = {}
        self._told: dict[SerialDevice, str] = {}
        self._closed = False

    def look(self, now: float) -> None:
        """Starts to open any new device if it is time, and takes those that have been opened."""
        if now >= self.look_at:
            self.look_at = (floor(now / LOOK_AGAIN) + 1) * LOOK_AGAIN
            if not self.ports.slow_to_find:
                self._list()
            elif not self.listing:
                self.listing = True
                self._aside(self._list)
        if self._lists:
            there, self.listing = set(self._lists.popleft()), False
            self._resting = {d: end for d, end in self._resting.items() if d in there and end > now}
            self._told = {device: said for device, said in self._told.items() if device in there}
            self.others &= {device.name for device in self._told}
            for device in sorted(there - {*self.links, *self.opening, *self._resting}, key=str):
                self.opening.add(device)
                self._aside(partial(self._open, device))
        while self._opened:
            device, port = self._opened.popleft()
            self.opening.discard(device)
            if isinstance(port, Exception):
                if device.name not in self.others:  # or the card reader has it by now
                    self.tell(device, why_not(device.name, port))
            else:
                self.links[device] = Link(device.name, port, now)

    def let_go(self, device: SerialDevice, until: float = -inf, why: str = "") -> None:
        """Closes a device, and does not open it again before `until`."""
        link = self.links.pop(device)
        self._resting[device] = until
        if why:
            self.tell(device, why)
        self._aside(partial(_close, link.port))
        if why and not link.id:
            self.others |= {device.name}

    def tell(self, device: SerialDevice, sentence: str) -> None:
        """Logs something about a device, unless that was the last thing said of it."""
        if self._told.get(device) != sentence:
            self._told[device] = sentence
            log.warning("USB: %s", sentence)

    def close(self) -> None:
        """Tells every pod to go dark, and closes every port."""
        self._closed = True
        links, self.links = self.links, {}
        for link in links.values():
            with suppress(Exception):  # an unplugged port raises several kinds
                link.say_goodbye()
            _close(link.port, drain=link.answering)
        for _, port in list(self._opened):
            if not isinstance(port, Exception):
                _close(port)

    def _list(self) -> None:
        try:
            self._lists.append(self.ports.find())
        except Exception:  # a device was pulled out meanwhile, and the next look will do
            self.listing = False

    def _open(self, device: SerialDevice) -> None:
        try:
            port = self.ports.open(device.name)
        except Exception as error:
            self._opened.append((device, error))
        else:
            self._opened.append((device, port))
            if self._closed:
                _close(port)


def _close(port: Port, *, drain: bool = False) -> None:
    if not drain:
        with suppress(Exception):  # or closing would wait for unsent bytes
            port.reset_output_buffer()
    with suppress(Exception):
        port.close()
