"""These fill the roles of buttons, screens, lights and reader with USB pods."""

from collections.abc import Callable, Sequence

from pi_app.buttons import Hold, Press
from pi_app.config.settings import Settings
from pi_app.devices.drivers.lights import check_length, in_wire_order, limited
from pi_app.devices.drivers.ports import Port, Ports
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.drivers.readers.reader import SerialReader
from pi_app.devices.drivers.readers.status import ReaderStatus
from pi_app.devices.drivers.readers.tap_filter import TapFilter
from pi_app.devices.drivers.usb.link import Chain
from pi_app.devices.drivers.usb.pod_protocol import MOST_LEDS
from pi_app.devices.drivers.usb.pods import UsbPods
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.roles import Buttons, Screens
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.glow import DARK
from pi_app.model.taps import Tap
from pi_app.seats import Colour

READER_PATIENCE = 4.0
"""A reader may be missing for this long while its Pico starts, or is told from the pods."""
POLL = 0.02


class PodButtons:
    """This adds the buttons of the USB pods to the wired ones."""

    def __init__(self, pods: UsbPods, wired: Buttons) -> None:
        self._pods, self._wired = pods, wired
        self.close = wired.close

    @property
    def faults(self) -> frozenset[Fault]:
        return self._wired.faults | self._pods.faults

    def read(self, now: float) -> list[Press | Hold]:
        return self._wired.read(now) + self._pods.presses(now)

    def deadline(self) -> float | None:
        return soonest(self._wired.deadline(), self._pods.presses_due())


class PodScreens:
    """This adds the screens of the USB pods to the wired ones. A pod's picture leaves at once."""

    def __init__(self, pods: UsbPods, wired: Screens, settings: Settings) -> None:
        self._pods, self._wired, self._on_usb = pods, wired, settings.usb.pods
        self.close = wired.close

    @property
    def faults(self) -> frozenset[Fault]:
        return self._wired.faults

    @property
    def urgent(self) -> bool:
        return self._wired.urgent

    def show(self, screen: int, pixels: bytes, urgent: bool = False) -> None:
        if screen in self._on_usb:
            self._pods.show(screen, pixels)
        else:
            self._wired.show(screen, pixels, urgent)

    def set_brightness(self, percent: int) -> None:
        self._wired.set_brightness(percent)
        self._pods.set_brightness(percent)

    def pump(self, now: float) -> bool:
        return self._wired.pump(now) | self._pods.pump(now)

    def deadline(self) -> float | None:
        return soonest(self._wired.deadline(), self._pods.deadline())


class PodLights:
    """This fills the `Lights` role with a chain on any USB pod."""

    def __init__(self, pods: UsbPods, settings: Settings, count: int) -> None:
        chosen = settings.lights
        check_length(chosen.chip, count, MOST_LEDS)
        self._pods, self._chosen, self._count = pods, chosen, count
        self._brightness, self._order = chosen.brightness, chosen.wire_order
        self._shown: object = None

    @property
    def faults(self) -> frozenset[Fault]:
        plugged = self._pods.plugged
        return frozenset(() if plugged.ids or plugged.searching else (Fault("lights"),))

    def set_brightness(self, percent: int) -> None:
        self._brightness = min(max(percent, 0), 100)

    def set_order(self, order: str) -> None:
        self._order = order

    def show(self, colours: Sequence[Colour]) -> None:
        wanted = (*colours, *[DARK] * (self._count - len(colours)))[: self._count]
        if (wanted, self._brightness, self._order) != self._shown:
            self._shown = wanted, self._brightness, self._order
            dimmed = limited(wanted, self._brightness, self._chosen.max_milliamps)
            self._pods.show_lights(Chain(self._chosen.chip, in_wire_order(dimmed, self._order)))

    def tick(self, now: float) -> None:
        """Does nothing, since a pod that comes back is sent everything again."""

    def deadline(self) -> float | None:
        return None

    def close(self) -> None:
        """Does nothing, since a pod darkens its chain when the table leaves."""


class PodReader(ReaderStatus):
    """This fills the `Reader` role with an RC522 on any USB pod."""

    def __init__(self, pods: UsbPods, clock: Callable[[], float], *, alone: bool) -> None:
        """With `alone`, nothing else uses the pods, so this pumps them and closes them."""
        self._pods, self._alone, self._clock = pods, alone, clock
        self._filter = TapFilter(KINDS["pod"].gone_after)
        self._give_up_at: float | None = clock() + READER_PATIENCE

    def read(self, now: float) -> list[Tap]:
        while self._alone and self._pods.pump(now):
            pass
        if self._pods.has_reader:
            self.device, self._give_up_at = "a USB pod", None
            self._report("")
        elif self.heard or (self._give_up_at is not None and now >= self._give_up_at):
            self.device, self._give_up_at = "", None
            self._report("No USB pod has an RC522 that answers.")
        self.heard = bool(self.device)
        return [tap for tag in self._pods.take_tags() if (tap := self._filter.read(tag, now))]

    def deadline(self) -> float | None:
        return self._clock() + POLL if self._alone else self._give_up_at

    def close(self) -> None:
        if self._alone:
            self._pods.close()


class _PortsLessPods:
    """This hides from a serial reader every device that is a pod, or may yet prove to be one."""

    def __init__(self, ports: Ports, pods: UsbPods) -> None:
        self._ports, self._pods = ports, pods
        self.backlog_seconds = ports.backlog_seconds
        self.is_a_guess, self.same, self.close = ports.is_a_guess, ports.same, ports.close

    def find(self, wanted: str, header: bool) -> list[str]:
        return [d for d in self._ports.find(wanted, header) if not self._pods.may_be_a_pod(d)]

    def open(self, device: str, baud: int) -> Port:
        return self._ports.open(device, baud)


class ReaderBesidePods(SerialReader):
    """This serial reader waits for the pods to be told from the other devices."""

    def __init__(
        self,
        pods: UsbPods,
        wires: Wires,
        settings: Settings,
        clock: Callable[[], float],
        wake: Callable[[], None],
        *,
        alone: bool,
    ) -> None:
        """With `alone`, nothing else uses the pods, so this pumps them and closes them."""
        self._pods, self._alone, self._patient_until = pods, alone, clock() + READER_PATIENCE
        super().__init__(
            Wires(None, serial=_PortsLessPods(wires.serial, pods)), settings, clock, wake
        )

    def read(self, now: float) -> list[Tap]:
        if self._alone:
            self._pods.pump(now)
        return super().read(now)

    def close(self) -> None:
        super().close()
        if self._alone:
            self._pods.close()

    def _report(self, trouble: str) -> None:
        if not trouble or self._clock() >= self._patient_until:
            super()._report(trouble)
