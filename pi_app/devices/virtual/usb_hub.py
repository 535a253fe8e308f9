"""This holds the bench's USB pods, and is all that the table can find on USB."""

import errno
import os
from collections.abc import Callable

from pi_app.config.settings import Settings
from pi_app.devices.drivers.ports import Port
from pi_app.devices.drivers.usb.ports import SerialDevice
from pi_app.devices.virtual.reader import id_bytes
from pi_app.devices.virtual.screens import OLEDS
from pi_app.devices.virtual.strip import Strip
from pi_app.devices.virtual.usb_pod import VirtualPod

_CARRIER = 0


class UsbHub:
    """This starts with a pod at every USB seat. The first carries any reader and lights."""

    slow_to_find = False

    def __init__(
        self,
        settings: Settings,
        strip: Strip | None,
        clock: Callable[[], float],
        written: Callable[[], None],
    ) -> None:
        self._settings, self._clock, self._written = settings, clock, written
        self._all: list[VirtualPod] = []
        self.pods = {place: self.new_pod(place) for place in settings.usb.pods or (_CARRIER,)}
        """This holds the pod that lies at each place, whichever seat the table has given it."""
        self.seats = {pod.id.hex().upper(): place for place, pod in self.pods.items() if place}
        """This is where the first pods sit, as if each had been asked already."""
        self.carrier = next(iter(self.pods.values()))
        self.carrier.has_screen = bool(settings.usb.pods)
        self.carrier.has_reader = settings.reader.kind == "pod"
        self.carrier.strip = strip if settings.lights.on_a_pod else None

    def new_pod(self, place: int, id: bytes | None = None) -> VirtualPod:
        """Plugs in one more pod, with the kind of screen that the settings give this place."""
        screens = self._settings.screens
        oled = OLEDS[screens.controller_of(place)](place)
        oled.upside_down = screens.is_upside_down(place)
        pod = VirtualPod(
            id or b"virtual" + bytes((len(self._all),)), oled, self._clock, self._written
        )
        self._all.append(pod)
        pod.plug()
        return pod

    def find(self) -> list[SerialDevice]:
        return [
            SerialDevice(pod.cable.device, (n, pod.plugs))
            for n, pod in enumerate(self._all)
            if pod.cable
        ]

    def open(self, device: str) -> Port:
        for pod in self._all:
            if pod.cable and pod.cable.device == device:
                return pod.open()
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), device)

    def close(self) -> None:
        for pod in self._all:
            pod.unplug()


class ReaderOnPod:
    """This is the RC522 that a pod carries."""

    kind = "pod"
    connected = True
    tag_waiting = False
    unread = 0

    def __init__(self, pod: VirtualPod) -> None:
        self._pod = pod

    def tap(self, tag: str) -> None:
        self._pod.tap(id_bytes(self.kind, tag))

    def send(self, data: bytes) -> None:
        raise ValueError("an RC522 sends no bytes of its own: tap a tag instead")

    def unplug(self) -> None:
        self._pod.has_reader = False

    def plug(self) -> None:
        self._pod.has_reader = True
