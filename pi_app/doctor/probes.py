"""These probes check each part with nobody at the table. The wires may be real or emulated."""

from collections.abc import Iterator
from typing import TypeAlias

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices.builder import build_sound
from pi_app.devices.drivers.buses import takes_data
from pi_app.devices.drivers.gpio import claim_input, claim_output
from pi_app.devices.drivers.wires import Wires, button_pins
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault

ProbeResults: TypeAlias = Iterator[tuple[Check, Fault | None]]


def buttons(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that no button is held down."""
    if not settings.wired_pods:
        if not settings.uses_usb:
            found = "The settings say that there are no pods."
            yield Check(CheckStatus.OK, "Contacts", found), None
        return
    stuck = False
    for pod, button, number in button_pins(settings):
        if not claim_input(wires.pins, number, f"the {button} button of pod {pod}").state:
            stuck = True
            found = f"The {_name(button)} button, on GPIO {number}, is down."
            fix = "Let go of it. If nobody is pressing, look for a jammed cap or a short to ground."
            yield Check(CheckStatus.FAIL, f"Pod {pod}", found, fix), Fault("button", pod, button)
    if not stuck:
        count = len(Button) * len(settings.wired_pods)
        yield Check(CheckStatus.OK, "Contacts", f"None of the {count} buttons is stuck down."), None


def _name(button: Button) -> str:
    return "OK" if button is Button.OK else button.value


def lights(settings: Settings, wires: Wires) -> ProbeResults:
    """Checks that the SPI device takes data, or that each plain LED's pin can be driven."""
    spi, device = wires.spi, f"/dev/spidev{settings.lights.bus}.0"
    if settings.lights.chip == "none":
        yield Check(CheckStatus.OK, "LED chain", "The settings say that there is none."), None
    elif settings.lights.chip == "gpio":
        yield _plain_leds(settings, wires)
    elif spi is not None and takes_data(spi):
        found = f"{device} takes data. LEDs cannot answer, so only the walk proves them."
        yield Check(CheckStatus.OK, "LED chain", found), None
    else:
        fix = 'Turn SPI on (`parlour doctor --only machine` says how), or set lights.chip = "none".'
        yield Check(CheckStatus.FAIL, "LED chain", f"{device} takes no data.", fix), Fault("lights")


def _plain_leds(settings: Settings, wires: Wires) -> tuple[Check, Fault | None]:
    try:
        for name, number in settings.lights.pins.items():
            claim_output(wires.pins, number, f"the LED {name}")
    except ParlourError as error:
        return Check(CheckStatus.FAIL, "LEDs", "A pin cannot be used.", str(error)), Fault("lights")
    found = "Their pins are free. LEDs cannot answer, so only the walk proves them."
    return Check(CheckStatus.OK, "LEDs", found), None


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
