"""The bench wires the emulated chips together as the settings say. Drivers see only `wires`."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.buzzer import free_pin
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual.buzzer import PassiveBuzzer
from pi_app.devices.virtual.fit_reader import fit_reader
from pi_app.devices.virtual.i2c import Tca9548a
from pi_app.devices.virtual.oled import Oled
from pi_app.devices.virtual.pins import PinHeader
from pi_app.devices.virtual.plain_leds import PinLeds
from pi_app.devices.virtual.screens import ScreenWiring
from pi_app.devices.virtual.strip import Apa102, Sk9822, Strip, Ws2801, Ws2811, Ws2812b
from pi_app.seats import Colour

if TYPE_CHECKING:
    from pi_app.devices.virtual.usb_hub import UsbHub
    from pi_app.devices.virtual.usb_pod import VirtualPod

_STRIPS: dict[str, Callable[[int, Callable[[], None], str | None], Strip]] = {
    "sk9822": Sk9822,
    "apa102": Apa102,
    "ws2812b": Ws2812b,
    "ws2811": Ws2811,
    "ws2801": Ws2801,
}


class Bench:
    """This is an emulated table. Tests press its buttons, read its chips and break its parts."""

    def __init__(self, settings: Settings, led_count: int, clock: Callable[[], float]) -> None:
        self._watchers: list[Callable[[], None]] = []
        self._button_lock = threading.Lock()
        self._led_count = led_count

        buzzer_pin = free_pin(settings)
        header = PinHeader(clock, buzzer_pin)
        self._buttons = {
            (pod, button): header.wired(number)
            for pod in settings.wired_pods
            for button, number in zip(Button, settings.buttons.pins[pod], strict=True)
        }

        self._wiring = ScreenWiring(settings, header, self._written)
        self._screens, self.bus = self._wiring.chips, self._wiring.bus

        self.buzzer = PassiveBuzzer(clock)
        if buzzer_pin is not None:
            header.pin(buzzer_pin).load = self.buzzer.drive

        kind = settings.lights.chip
        order = None if settings.lights.colour_order == "chip" else settings.lights.colour_order
        self.strip = _STRIPS[kind](led_count, self._written, order) if kind in _STRIPS else None
        self._lights: Strip | PinLeds | None = self.strip
        if kind == "gpio":
            self._lights = PinLeds([*map(header.pin, settings.lights.pins.values())], self._written)
        i2c = None if wiring(settings).i2c_bus is None else self.bus
        spi = self.strip if settings.lights.on_header_spi else None
        self.wires = Wires(header, polled=False, i2c=i2c, spi=spi)
        self.usb: UsbHub | None = None
        if settings.uses_usb:
            from pi_app.devices.virtual import usb_hub

            self.usb = usb_hub.UsbHub(settings, self.strip, clock, self._written)
            self.wires.pod_ports, self.wires.seated_pods = self.usb, self.usb.seats
        self.reader = fit_reader(settings.reader, self.wires, header, clock, self.usb)
        self.wires.spi_screens.update(self._wiring.spi)

    @property
    def multiplexer(self) -> Tca9548a:
        """Returns the multiplexer, or raises `ValueError` if the settings have none."""
        if self._wiring.multiplexer is None:
            raise ValueError("this table has no multiplexer")
        return self._wiring.multiplexer

    def drive(self, pod: int, button: Button, down: bool) -> None:
        """Closes or opens a button's contact. Any thread may call it."""
        with self._button_lock:
            if on_usb := self._on_usb(pod):
                on_usb.drive(button, down)
            else:
                self._buttons[pod, button].ground(down)

    def tap(self, tag_id: str) -> None:
        """Touches the card reader with a tag. Any thread may call it."""
        self.reader.tap(tag_id)

    def screen(self, number: int) -> Oled:
        """Returns a seat's screen, or the public one for 0."""
        return pod.screen if (pod := self._on_usb(number)) else self._screens[number]

    def colours(self) -> list[Colour]:
        """Returns the colour that each LED gives out, in the chain's order."""
        return [(0, 0, 0)] * self._led_count if self._lights is None else list(self._lights.colours)

    @property
    def i2c_bytes(self) -> int:
        """Returns the bytes of payload sent over I2C so far, counted as `Bus` describes."""
        return self.bus.payload_bytes

    def watch(self, callback: Callable[[], None]) -> None:
        """Calls back after each write to a screen or the strip, on the thread that wrote."""
        self._watchers.append(callback)

    # Faults. Any thread may cause or mend one. A stuck button is `drive`.

    def unplug_screen(self, number: int) -> None:
        """Takes a screen off the bus, and cuts its power."""
        with self._changing_parts():
            if pod := self._on_usb(number):
                pod.has_screen = False
            else:
                self._wiring.plug(number, False)
            self.screen(number).power_up()

    def plug_screen(self, number: int) -> None:
        """Puts an unplugged screen back, dark and unconfigured."""
        with self._changing_parts():
            if pod := self._on_usb(number):
                pod.has_screen = True
                pod.set_up_screen()
            else:
                self._wiring.plug(number, True)

    def brown_out(self, number: int) -> None:
        """Restarts a screen, which is then dark and unconfigured, but still acknowledges."""
        with self._changing_parts():
            if pod := self._on_usb(number):
                pod.set_up_screen()
            else:
                self._screens[number].power_up()

    def jam(self, number: int) -> None:
        """Makes a pod hold SDA low, which blocks the bus. An SPI screen's device fails."""
        with self._changing_parts():
            if pod := self._on_usb(number):  # whose bus has only its own screen
                pod.has_screen = False
            else:
                self._wiring.jam(number, True)

    def unjam(self, number: int) -> None:
        """Makes a pod let go of SDA."""
        with self._changing_parts():
            if pod := self._on_usb(number):
                pod.has_screen = True
                pod.set_up_screen()
            else:
                self._wiring.jam(number, False)

    def break_multiplexer(self) -> None:
        """Cuts the multiplexer's power. The screens keep theirs, and their pictures."""
        with self._changing_parts():
            self.multiplexer.powered, self.multiplexer.control = False, 0

    def mend_multiplexer(self) -> None:
        """Gives the multiplexer its power back."""
        with self._changing_parts():
            self.multiplexer.powered = True

    def break_lights(self, silently: bool = False) -> None:
        """Darkens the LEDs: writing to them fails, or with `silently` they are unplugged."""
        with self._changing_parts():
            if self._lights is not None:
                self._lights.set_condition(plugged=False, broken=not silently)

    def mend_lights(self) -> None:
        """Makes the chain take frames again."""
        with self._changing_parts():
            if self._lights is not None:
                self._lights.set_condition(plugged=True, broken=False)

    def unplug_reader(self) -> None:
        """Removes the card reader's serial device."""
        self.reader.unplug()

    def plug_reader(self) -> None:
        """Plugs the card reader back in, as a new device."""
        self.reader.plug()

    def _on_usb(self, place: int) -> "VirtualPod | None":
        return self.usb.pods.get(place) if self.usb and place else None

    @contextmanager
    def _changing_parts(self) -> Iterator[None]:
        with self.bus.lock:
            yield
        self._written()

    def _written(self) -> None:
        for callback in self._watchers:
            callback()
