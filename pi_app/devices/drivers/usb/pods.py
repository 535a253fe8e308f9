"""This keeps every USB pod up to date, by its id and never by the name of its port.

It decides nothing about seats: the table says which id has which. No call waits for a pod.
"""

import logging
import os
import select
import socket
import sys
import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from math import inf

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import Settings
from pi_app.devices.drivers.screen import turned
from pi_app.devices.drivers.usb import pod_protocol as wire
from pi_app.devices.drivers.usb.contacts import Contacts
from pi_app.devices.drivers.usb.finder import REST, Finder
from pi_app.devices.drivers.usb.link import GIVE_UP, Chain, Flood, Link, Picture
from pi_app.devices.drivers.usb.ports import PodPorts, SerialDevice
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.usb import PluggedPods

log = logging.getLogger(__name__)

PATIENCE = 3.0
"""A pod may be silent for this long, at the start or later, before it counts as unplugged."""
WINDOWS_POLL = 0.002
"""Windows cannot wait on a serial port, so there the ports are read this many seconds apart."""
_CAN_WAIT = sys.platform != "win32"
_OTHER_FIRMWARE = {"older": Fault("old_pod"), "newer": Fault("new_pod")}
_FIRST_COLUMN = {"sh1106": 2, "ssd1306": 0}


class UsbPods:
    """This drives all the USB pods. Any thread may call it."""

    def __init__(
        self,
        ports: PodPorts,
        settings: Settings,
        clock: Callable[[], float],
        wake: Callable[[], None],
    ) -> None:
        self._settings, self._clock, self._wake = settings, clock, wake
        self._lock = threading.RLock()
        self._finder = Finder(ports, self._aside)
        self._search_until = clock() + PATIENCE
        self._pods: dict[str, Link] = {}
        self._contacts: dict[str, Contacts] = {}
        self._clashes: dict[Link, float] = {}
        """This holds when each link first claimed the id of a pod that is open already."""
        self._seats: Mapping[str, int] = {}
        self._first_come = True
        self._pixels: dict[int | str, bytes] = {}
        self._brightness = settings.screens.brightness
        self._chain: Chain | None = None
        self._tags: deque[str] = deque(maxlen=32)
        self._seatless: deque[tuple[str, Button]] = deque(maxlen=32)
        self._thread: threading.Thread | None = None
        self._stopping = False
        self._failure: BaseException | None = None
        self._due = -inf
        self.plugged = PluggedPods()
        self.has_reader = False
        self._faults: frozenset[Fault] = frozenset()

    @property
    def seats(self) -> dict[int, str]:
        """Returns the id of the pod that is plugged in at each seat."""
        return {seat: id for id, seat in self._seats.items() if id in self.plugged.ids}

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns what is wrong with the pods that are there. A missing one is no fault."""
        with self._lock:
            lines = (line for pod in self._contacts.values() for line in pod.inputs)
            stuck = [Fault("button", ln.pod, ln.button) for ln in lines if ln.stuck and ln.pod]
        return self._faults.union(stuck)

    def may_be_a_pod(self, device: str) -> bool:
        """Returns whether a device is a pod, or has yet to show that it is none."""
        with self._lock:
            held = {each.name for each in (*self._finder.links, *self._finder.opening)}
            held |= {each.name for each in self._finder.ports.find()} - self._finder.others
        return os.path.realpath(device) in map(os.path.realpath, held)

    def assign(self, seats: Mapping[str, int]) -> None:
        """Gives ids their seats. Until this is called, pods are seated as they are found."""
        if self._first_come or seats != self._seats:
            with self._lock:
                self._seats, self._first_come = dict(seats), False
                self._update(self._clock())

    def show(self, whose: int | str, pixels: bytes) -> None:
        """Sets the picture of a seat, or that which a pod with this id shows while it has none."""
        with self._lock:
            self._pixels[whose] = pixels
            for id, link in self._pods.items():
                if self._seats.get(id, id) == whose:
                    self._update_one(id, link, self._clock())

    def set_brightness(self, percent: int) -> None:
        """Sets every screen's brightness. At 0 they are switched off."""
        with self._lock:
            self._brightness = min(max(percent, 0), 100)
            self._update(self._clock())

    def show_lights(self, chain: Chain) -> None:
        """Sends the colours to every pod, since none can tell whether it has the chain."""
        with self._lock:
            self._chain = chain
            self._update(self._clock())

    def presses(self, now: float) -> list[Press | Hold]:
        """Returns the presses and holds of the pods that have a seat, and keeps the others'."""
        if self._failure:
            raise self._failure
        self.pump(now)
        found = []
        with self._lock:
            for id, contacts in self._contacts.items():
                for press in contacts.read(self._seats.get(id, 0), now):
                    if press.pod:
                        found.append(press)
                    elif isinstance(press, Press):
                        self._seatless.append((id, press.button))
        return found

    def take_seatless_presses(self) -> list[tuple[str, Button]]:
        """Returns the presses that `presses` has kept, each with its pod's id."""
        return [self._seatless.popleft() for _ in range(len(self._seatless))]

    def presses_due(self) -> float | None:
        """Returns when `presses` next has work, even if no byte comes."""
        with self._lock:
            times = [line.deadline() for pod in self._contacts.values() for line in pod.inputs]
        return soonest(*times)

    def take_tags(self) -> list[str]:
        """Returns every reading of a tag since the last call."""
        return [self._tags.popleft() for _ in range(len(self._tags))]

    def pump(self, now: float) -> bool:
        """Reads and writes a little, and returns whether to call again at once.

        After `start` it does nothing, since the thread does that work.
        """
        return self._thread is None and self._pump(now)

    def deadline(self) -> float | None:
        """Returns when `pump` next has work, even if no byte comes."""
        return None if self._thread else self._next_due()

    def start(self) -> None:
        """Starts a thread that attends to the pods the moment that they speak."""
        self._alarm, self._alarm_heard = socket.socketpair()
        self._thread = threading.Thread(target=self._serve, name="usb", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Leaves every pod dark, and closes the ports."""
        self._stopping = True
        if self._thread:
            self._alarm.close()
            self._thread.join()
            self._alarm_heard.close()
        with self._lock:
            self._pods.clear()
            self._finder.close()

    def _serve(self) -> None:
        try:
            while not self._stopping:
                self._pump(self._clock())
                with self._lock:
                    ports = [
                        link.port.fileno() for link in self._finder.links.values() if _CAN_WAIT
                    ]
                    seconds = max(0.0, self._next_due() - self._clock())
                seconds = seconds if _CAN_WAIT else min(seconds, WINDOWS_POLL)
                alarm = self._alarm_heard.fileno()
                if alarm in select.select([alarm, *ports], [], [], seconds)[0]:
                    self._alarm_heard.recv(64)
        except BaseException as failure:  # the loop raises it: a table with dead pods is dead
            self._failure = failure
            self._wake()

    def _aside(self, work: Callable[[], None]) -> None:
        def work_and_tell() -> None:
            work()
            with suppress(OSError):
                self._alarm.send(b"!")

        if self._thread:
            threading.Thread(target=work_and_tell, name="usb port", daemon=True).start()
        else:
            work()

    def _next_due(self) -> float:
        with self._lock:
            links = self._finder.links.values()
            return min(self._due, self._finder.look_at, *(link.deadline() for link in links))

    def _pump(self, now: float) -> bool:
        if self._stopping:
            return False
        with self._lock:
            self._finder.look(now)
            busy = False
            for device, link in list(self._finder.links.items()):
                try:
                    busy |= self._attend(device, link, now)
                except Flood:
                    self._finder.let_go(device, now + REST, f"{link.device} floods its line.")
                except OSError:  # which pyserial's own errors are too
                    self._finder.let_go(device)
            self._take_stock(now)
            return self._update(now) or busy

    def _attend(self, device: SerialDevice, link: Link, now: float) -> bool:
        frames, found = link.read(now), link.found
        if found and found.kind == "bridge":
            self._finder.let_go(device, inf, f"{link.device} is the card reader's bridge.")
        elif found and found.kind == "other":
            self._finder.let_go(device, now + REST, found.trouble)
        elif found and found.trouble:
            self._finder.tell(device, found.trouble)
        elif link.greeted:
            self._welcome(device, link, now)
            return True
        for kind, payload in frames if self._pods.get(link.id) is link else ():
            if kind == wire.TAG:
                self._tags.append(payload.hex().upper())
                self._wake()
            elif contacts := self._contacts.get(link.id):
                contacts.report(payload[-5:])
            else:
                hold = self._settings.buttons.hold_seconds
                self._contacts[link.id] = Contacts(payload[-5], hold, self._clock, self._wake)
        return bool(frames)

    def _welcome(self, device: SerialDevice, link: Link, now: float) -> None:
        """Opens a pod, unless another that still answers has its id. Then it gets a new one."""
        holder, link.greeted = self._pods.get(link.id, link), False
        if holder is not link and holder.id == link.id and holder in self._finder.links.values():
            since = self._clashes.setdefault(link, now)
            if holder.answered_at > since:
                self._finder.tell(device, f"Two pods have the id {link.id}: one gets a new id.")
                link.rename(os.urandom(8))
                del self._clashes[link]
                return
            if now < since + GIVE_UP:
                return
            holder.drop()
        self._clashes.pop(link, None)
        self._pods[link.id] = link
        self._contacts.pop(link.id, None)
        link.open(now)

    def _take_stock(self, now: float) -> None:
        """Works out who is here, and wakes the loop if that has changed."""
        links = list(self._finder.links.values())
        self._pods = {id: ln for id, ln in self._pods.items() if ln.id == id and ln in links}
        self._clashes = {link: since for link, since in self._clashes.items() if link in links}
        answering = {id for id, link in self._pods.items() if link.answering}
        self._contacts = {id: each for id, each in self._contacts.items() if id in answering}
        ends = {id: link.answered_at + PATIENCE for id, link in self._pods.items()}
        here = {id: self._pods[id].found for id in ends if id in answering or now < ends[id]}
        finding = self._finder.listing or self._finder.opening
        if not (finding or any(not ln.found or ln.opening for ln in links)):
            self._search_until = -inf
        times = (self._search_until, *(ends[id] for id in here if id not in answering))
        self._due = min((time for time in times if time > now), default=inf)

        blind = frozenset(id for id, found in here.items() if found and not found.screen)
        plugged = PluggedPods(frozenset(here), blind, searching=now < self._search_until)
        for id in sorted(plugged.ids - self.plugged.ids):
            log.info("The pod %s is on %s.", id, self._pods[id].device)
            taken = self._seats.values()
            free = [seat for seat in self._settings.usb.pods if seat not in taken]
            if self._first_come and free and id not in self._seats and id not in blind:
                self._seats = {**self._seats, id: free[0]}
        for id in self.plugged.ids - plugged.ids:
            log.info("The pod %s has gone.", id)
        kinds = {link.found.kind for link in links if link.found}
        faults = {Fault("screen", self._seats[id]) for id in blind if id in self._seats}
        faults.update(fault for kind, fault in _OTHER_FIRMWARE.items() if kind in kinds)
        news = plugged, frozenset(faults), any(found and found.reader for found in here.values())
        if news != (self.plugged, self._faults, self.has_reader):
            self.plugged, self._faults, self.has_reader = news
            self._wake()

    def _update(self, now: float) -> bool:
        sent = [self._update_one(id, link, now) for id, link in self._pods.items()]
        return any(sent)

    def _update_one(self, id: str, link: Link, now: float) -> bool:
        if not link.ready or link.id != id:
            return False
        screens, seat = self._settings.screens, self._seats.get(id)
        picture = Picture()
        if pixels := self._pixels.get(seat or id):
            upside_down = screens.is_upside_down(seat) if seat else screens.upside_down is True
            column = _FIRST_COLUMN[screens.controller_of(seat) if seat else screens.controller]
            picture = Picture(turned(pixels) if upside_down else pixels, column, self._brightness)
        try:
            return link.update(picture, self._chain, now)
        except OSError:  # the next read finds the port dead too, and lets it go
            return False
