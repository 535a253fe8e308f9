"""These probes check each part with nobody at the table. The wires may be real or emulated."""

from collections.abc import Iterator
from typing import TypeAlias

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices.builder import build_sound
from pi_app.devices.drivers.gpio import claim_input
from pi_app.devices.drivers.screen_bus import BusState
from pi_app.devices.drivers.screen_scan import ScreenResult, scan_screens
from pi_app.devices.drivers.wires import SpiDevice, Wires, button_pins
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.model.faults import Fault

ProbeResults: TypeAlias = Iterator[tuple[Check, Fault | None]]


def buttons(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that no button is held down."""
    stuck = False
    for pod, button, number in button_pins(settings):
        if not claim_input(wires.pins, number, f"the {button} button of pod {pod}").state:
            stuck = True
            found = f"The {_name(button)} button, on GPIO {number}, is down."
            fix = "Let go of it. If nobody is pressing, look for a jammed cap or a short to ground."
            yield Check(CheckStatus.FAIL, f"Pod {pod}", found, fix), Fault("button", pod, button)
    if not stuck:
        count = len(Button) * len(settings.table.pods)
        yield Check(CheckStatus.OK, "Contacts", f"None of the {count} buttons is stuck down."), None


def _name(button: Button) -> str:
    return "OK" if button is Button.OK else button.value


def screens(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that the multiplexer and each screen answer."""
    chosen, bus = settings.screens, wires.i2c
    if bus is None:
        fix = "Run `sudo raspi-config nonint do_i2c 0`, then reboot."
        found = f"/dev/i2c-{chosen.bus} cannot be opened."
        yield Check(CheckStatus.FAIL, "Multiplexer", found, fix), Fault("multiplexer")
        return
    scan = scan_screens(bus, wires.pins, settings)
    if scan.bus is BusState.JAMMED:
        fix = "Look for SDA or SCL shorted to ground: unplug the screens one at a time."
        yield (
            Check(CheckStatus.FAIL, "Multiplexer", "The bus is jammed.", fix),
            Fault("multiplexer"),
        )
        return
    if scan.bus is BusState.DEAD:
        fix = "Check its 3.3 V, ground, SDA and SCL, and that RESET is high."
        others = scan.answering
        if others and chosen.multiplexer not in others:
            fix = f"Something answers at 0x{others[0]:02X}: set screens.multiplexer to that."
        found = f"Nothing answers at 0x{chosen.multiplexer:02X}."
        yield Check(CheckStatus.FAIL, "Multiplexer", found, fix), Fault("multiplexer")
        return
    yield Check(CheckStatus.OK, "Multiplexer", f"It answers at 0x{chosen.multiplexer:02X}."), None
    for number, result in scan.screens.items():
        yield _screen(settings, number, result)


def _screen(settings: Settings, number: int, result: ScreenResult) -> tuple[Check, Fault | None]:
    topic = f"Screen {number}" if number else "Public screen"
    channel, address = settings.screens.channels[number], settings.screens.address
    if result == "answers":
        return Check(CheckStatus.OK, topic, f"It answers on channel {channel}."), None
    if result == "unchecked":
        found = "Not checked: the bus is still jammed."
        return Check(CheckStatus.NOTE, topic, found), Fault("screen", number)
    if result == "jams":
        found = f"The bus jams when channel {channel} is selected."
        fix = "Unplug that screen, and look for SDA or SCL shorted to ground in its cable."
        return Check(CheckStatus.FAIL, topic, found, fix), Fault("jam", number)
    without = "leave it out of table.pods" if number else "set screens.public = false"
    fix = f"Check its cable: 3.3 V, ground, SDA and SCL. If there is none, {without}."
    if result == "other_address":
        fix = f"It answers at 0x{address ^ 1:02X}: move its jumper, or set screens.address."
    found = f"Nothing answers at 0x{address:02X} on channel {channel}."
    return Check(CheckStatus.FAIL, topic, found, fix), Fault("screen", number)


def _takes_data(spi: SpiDevice) -> bool:
    try:
        spi.writebytes2(bytes(4))
    except OSError:
        return False
    return True


def lights(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that the SPI device takes data."""
    spi, device = wires.spi, f"/dev/spidev{settings.lights.bus}.0"
    if settings.lights.chip == "none":
        yield Check(CheckStatus.OK, "LED chain", "The settings say that there is none."), None
    elif spi is not None and _takes_data(spi):
        found = f"{device} takes data. LEDs cannot answer, so only the walk proves them."
        yield Check(CheckStatus.OK, "LED chain", found), None
    else:
        fix = 'Turn SPI on (`parlour doctor --only machine` says how), or set lights.chip = "none".'
        yield Check(CheckStatus.FAIL, "LED chain", f"{device} takes no data.", fix), Fault("lights")


def buzzer(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that the buzzer's pin can be driven."""
    number, driver = settings.sound.buzzer_pin, build_sound(wires, settings)
    driver.close()
    if number is None:
        yield Check(CheckStatus.OK, "Buzzer pin", "The settings say that there is no buzzer."), None
    elif driver.trouble is None:
        found = f"GPIO {number} is free. A buzzer cannot answer, so only the walk proves it."
        yield Check(CheckStatus.OK, "Buzzer pin", found), None
    else:
        found = f"GPIO {number} cannot be used: {driver.trouble}."
        fix = "Stop whatever holds it (`gpioinfo` names it), or change sound.buzzer_pin."
        yield Check(CheckStatus.FAIL, "Buzzer pin", found, fix), None


PROBES = {"buttons": buttons, "screens": screens, "lights": lights, "buzzer": buzzer}
