"""The builder picks a driver for each role from the settings. No other module names a driver.

`wake` is called, from any thread, when a device has news for the table's loop.
"""

from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buttons import GpioButtons
from pi_app.devices.drivers.buzzer import Buzzer
from pi_app.devices.drivers.direct_screens import DirectI2c, DirectSpi
from pi_app.devices.drivers.lights import LedChain
from pi_app.devices.drivers.multiplexer import Multiplexer
from pi_app.devices.drivers.readers.reader import SerialReader
from pi_app.devices.drivers.screen_bus import ScreenBus, screen_channel
from pi_app.devices.drivers.screens import OledScreens
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.led_layout import led_names
from pi_app.devices.roles import Buttons, Lights, Reader, Screens, Sound
from pi_app.model.deadlines import soonest
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen

if TYPE_CHECKING:
    from pi_app.devices.drivers.usb.pods import UsbPods


@frozen
class Devices:
    """This holds one device for each role."""

    buttons: Buttons
    screens: Screens
    lights: Lights
    reader: Reader
    sound: Sound
    close: Callable[[], None]
    usb: "UsbPods | None" = None
    """The USB pods fill the roles above, and have besides ids that the table gives seats to."""

    @property
    def faults(self) -> frozenset[Fault]:
        """Returns what is wrong with any of the devices now."""
        return self.screens.faults | self.lights.faults | self.buttons.faults | self.reader.faults

    def tick(self, now: float) -> None:
        """Does the timed work of the lights and the sound."""
        self.lights.tick(now)
        self.sound.tick(now)

    def deadline(self) -> float | None:
        """Returns when the loop must next read or tick a device. Screens have their own thread."""
        parts = (self.buttons, self.lights, self.reader, self.sound)
        return soonest(*(part.deadline() for part in parts))


def build_devices(
    wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
) -> Devices:
    """Builds a device for every role. If one fails, those before it are closed again."""
    with ExitStack() as opened:
        if usb := _build_usb(wires, settings, clock, wake):
            opened.callback(usb.close)
        screens = opened.enter_context(closing(build_screens(wires, settings, wake)))
        lights = opened.enter_context(closing(build_lights(wires, settings, usb)))
        buttons = opened.enter_context(closing(build_buttons(wires, settings, clock, wake)))
        reader = opened.enter_context(closing(build_reader(wires, settings, clock, wake, usb)))
        sound = opened.enter_context(closing(build_sound(wires, settings)))
        if usb:
            from pi_app.devices.drivers.usb.roles import PodButtons, PodScreens

            buttons, screens = PodButtons(usb, buttons), PodScreens(usb, screens, settings)
        return Devices(buttons, screens, lights, reader, sound, opened.pop_all().close, usb)


def _build_usb(
    wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
) -> "UsbPods | None":
    if wires.pod_ports is None:
        return None
    from pi_app.devices.drivers.usb.pods import UsbPods  # only these tables wait for it to load

    return UsbPods(wires.pod_ports, settings, clock, wake)


def build_buttons(
    wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
) -> Buttons:
    """Builds the driver of the wired pods' buttons."""
    return GpioButtons(wires, settings, clock, wake)


def build_screens(
    wires: Wires, settings: Settings, wake: Callable[[], None] = lambda: None
) -> Screens:
    """Builds the driver of the wired screens. With no bus, it takes pictures and shows none."""
    return OledScreens(_screen_bus(wires, settings), settings, wake)


def _screen_bus(wires: Wires, settings: Settings) -> ScreenBus | None:
    if wires.spi_screens:
        return DirectSpi(wires.spi_screens, settings.screens, wires.pins)
    if wires.i2c is None:
        return None
    numbers = settings.wired_screens
    addresses = {screen_channel(settings, n): settings.screen_address(n) for n in numbers}
    if not settings.has_multiplexer:
        return DirectI2c(wires.i2c, addresses)
    return Multiplexer(wires.i2c, settings.screens, wires.pins, addresses.keys(), addresses)


def build_lights(wires: Wires, settings: Settings, usb: "UsbPods | None" = None) -> Lights:
    """Builds the driver of the LEDs, with room for the longest board."""
    if settings.lights.chip == "gpio":
        from pi_app.devices.drivers.plain_leds import PlainLeds

        return PlainLeds(wires.pins, settings.lights)
    if usb and settings.lights.on_a_pod:
        from pi_app.devices.drivers.usb.roles import PodLights

        return PodLights(usb, settings, len(led_names(settings.lights)))
    return LedChain(wires, settings, len(led_names(settings.lights)))


def build_reader(
    wires: Wires,
    settings: Settings,
    clock: Callable[[], float],
    wake: Callable[[], None],
    usb: "UsbPods | None" = None,
) -> Reader:
    """Builds the driver of the card reader. If the settings have none, it reports no taps."""
    if settings.reader.kind == "rc522":
        from pi_app.devices.drivers.readers.rc522 import Rc522Reader

        return Rc522Reader(wires, settings, clock)
    if settings.reader.kind == "keyboard":
        from pi_app.devices.drivers.readers.keyboard import KeyboardReader

        return KeyboardReader(wires, settings, clock, wake)
    if settings.reader.kind != "none" and (pods := usb or _build_usb(wires, settings, clock, wake)):
        from pi_app.devices.drivers.usb.roles import PodReader, ReaderBesidePods

        if settings.reader.kind == "pod":
            return PodReader(pods, clock, alone=usb is None)
        return ReaderBesidePods(pods, wires, settings, clock, wake, alone=usb is None)
    return SerialReader(wires, settings, clock, wake)


def build_sound(wires: Wires, settings: Settings) -> Sound:
    """Builds the driver that plays the table's sounds."""
    return Buzzer(wires, settings)
