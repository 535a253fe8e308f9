"""Makes the table's devices from its settings."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buttons import Buttons
from pi_app.devices.drivers.buzzer import Buzzer
from pi_app.devices.drivers.lights import Lights
from pi_app.devices.drivers.readers import Reader
from pi_app.devices.drivers.screens import Screens
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.led_layout import led_names
from pi_app.model.faults import Fault


@dataclass(frozen=True)
class Devices:
    """One device for each role."""

    buttons: Buttons
    screens: Screens
    lights: Lights
    reader: Reader
    sound: Buzzer
    close: Callable[[], None]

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
        times = (part.deadline() for part in (self.buttons, self.lights, self.reader, self.sound))
        return min((time for time in times if time is not None), default=None)


def build_devices(
    wires: Wires, settings: Settings, clock: Callable[[], float], wake: Callable[[], None]
) -> Devices:
    """Opens every device. `wake` is called, from any thread, when one has news."""
    with ExitStack() as opened:
        screens = Screens(wires, settings)
        opened.callback(screens.close)
        screens.on_faults = wake
        lights = Lights(wires, settings, len(led_names(settings.lights)))
        opened.callback(lights.close)
        buttons = Buttons(wires, settings, clock, wake)
        opened.callback(buttons.close)
        reader = Reader(wires, settings, clock, wake)
        opened.callback(reader.close)
        sound = Buzzer(wires, settings)
        opened.callback(sound.close)
        return Devices(buttons, screens, lights, reader, sound, opened.pop_all().close)
