"""This gives setup the parts that are plugged in, on a Pi or on the emulated bench."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Protocol

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.config.wiring import UART_PINS, wiring
from pi_app.devices.drivers.gpio import open_pins
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.hardware import open_hardware
from pi_app.devices.led_layout import led_names
from pi_app.display.frame import HEIGHT, WIDTH
from pi_app.system.boot_config import pi_model, read, read_boot_config
from pi_app.system.lock import hardware_lock

_TURN_ON = {"/dev/i2c-1": "i2c_arm=on", "/dev/spidev0.0": "spi=on"}
_BRAILLE_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


class Hardware(Protocol):
    """Setup reaches the parts, and the passing of time, only through this."""

    has_header: bool
    """Whether this is a Pi. Any other computer has only USB."""

    def wires(self, settings: Settings) -> AbstractContextManager[Wires]:
        """Opens the wires to the screens and the reader that these settings describe."""

    def pins(self, settings: Settings) -> AbstractContextManager[Any]:
        """Opens a gpiozero pin factory."""

    def missing_devices(self, settings: Settings) -> list[str]:
        """Tries to turn on the buses of these settings, and lists those that are still off."""

    def held_pins(self) -> set[int]:
        """Returns the pins that the kernel drives, which must not be listened to."""

    def has_monitor(self) -> bool: ...
    def now(self) -> float: ...
    def pause(self, seconds: float) -> None: ...

    def asked_to_press(self, pod: int, button: Button) -> None:
        """Hears which button setup now waits for."""

    def asked_to_look(self) -> None:
        """Hears that setup is about to ask what the screens show."""


class RealHardware:
    """These are the parts on a real machine, where a person presses and looks."""

    def __init__(self, root: Path) -> None:
        self._root, self.has_header = root, bool(pi_model(root))

    def wires(self, settings: Settings) -> AbstractContextManager[Wires]:
        needs = wiring(settings).devices
        return open_hardware(settings, "outputs" if needs else "reader", root=self._root)

    @contextmanager
    def pins(self, settings: Settings) -> Iterator[Any]:
        model = pi_model(self._root) or ""
        with hardware_lock(), closing(open_pins(settings.buttons.library, model, self._root)) as f:
            yield f

    def missing_devices(self, settings: Settings) -> list[str]:
        def missing() -> list[str]:
            return [d for d in wiring(settings).devices if not (self._root / d[1:]).exists()]

        # As raspi-config does. It lasts until the next reboot, and changes no file.
        for device in missing():
            if device in _TURN_ON and os.geteuid() == 0:
                run_command("dtparam", _TURN_ON[device])
                run_command("modprobe", "i2c-dev" if "i2c" in device else "spidev")
                run_command("udevadm", "settle")
        return missing()

    def held_pins(self) -> set[int]:
        config = read_boot_config(self._root)
        held = {held.pin for held in config.held_pins()} if config else set()
        return held | set(UART_PINS)

    def has_monitor(self) -> bool:
        sockets = self._root.glob("sys/class/drm/card*-*/status")
        return any(read(status) == "connected" for status in sockets)

    def now(self) -> float:
        return time.monotonic()

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def asked_to_press(self, pod: int, button: Button) -> None:
        pass

    def asked_to_look(self) -> None:
        pass


class EmulatedHardware:
    """These are the parts of some settings, emulated. It presses each button that is asked for,
    and draws the screens in the terminal."""

    has_header = True

    def __init__(self, plugged_in: Settings) -> None:
        from pi_app.devices.virtual.bench import Bench

        self._plugged_in = plugged_in
        self._time = 0.0
        self._down: tuple[int, Button] | None = None
        self.bench = Bench(plugged_in, len(led_names(plugged_in.lights)), self.now)

    def wires(self, settings: Settings) -> AbstractContextManager[Wires]:
        return nullcontext(self.bench.wires)

    def pins(self, settings: Settings) -> AbstractContextManager[Any]:
        return nullcontext(self.bench.wires.pins)

    def missing_devices(self, settings: Settings) -> list[str]:
        return []

    def held_pins(self) -> set[int]:
        return set(UART_PINS)

    def has_monitor(self) -> bool:
        return self._plugged_in.web.kiosk

    def now(self) -> float:
        return self._time

    def pause(self, seconds: float) -> None:
        self._time += seconds

    def asked_to_press(self, pod: int, button: Button) -> None:
        if self._down:
            self.bench.drive(*self._down, False)
        pods = self._plugged_in.wired_pods
        # With no multiplexer, setup numbers the pods from 1.
        theirs = dict(zip(pods, pods, strict=True) if self._has_channels else enumerate(pods, 1))
        self._down = (theirs[pod], button) if pod in theirs else None
        if self._down:
            self.bench.drive(*self._down, True)

    def asked_to_look(self) -> None:
        for number in self._plugged_in.wired_screens:
            print(*_braille(self.bench.screen(number).pixels()), "", sep="\n")

    @property
    def _has_channels(self) -> bool:
        return self._plugged_in.has_multiplexer


def run_command(*command: str) -> bool:
    """Runs a command of the system quietly, and returns whether it worked."""
    with suppress(OSError):
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        return done.returncode == 0
    return False


def _braille(pixels: bytes) -> Iterator[str]:
    """Yields a screen's picture as text, with eight pixels to a character."""

    def cell(left: int, top: int) -> str:
        dots = (
            pixels[(top + y) // 8 * WIDTH + left + x] >> (top + y) % 8 for x, y in _BRAILLE_DOTS
        )
        return chr(0x2800 + sum((dot & 1) << bit for bit, dot in enumerate(dots)))

    for top in range(0, HEIGHT, 4):
        yield "".join(cell(left, top) for left in range(0, WIDTH, 2))
