"""What each part says for itself, with nobody at the table. The wires may be real or emulated."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices.drivers.buzzer import Buzzer
from pi_app.devices.drivers.gpio import claim_input
from pi_app.devices.drivers.multiplexer import Health, Multiplexer
from pi_app.devices.drivers.wires import I2cBus, Wires, button_pins
from pi_app.doctor.findings import Check, Status
from pi_app.model.faults import Fault

Probed: TypeAlias = Iterator[tuple[Check, Fault | None]]


def buttons(settings: Settings, wires: Wires) -> Probed:
    stuck = False
    for pod, button, number in button_pins(settings):
        if not claim_input(wires.pins, number, f"the {button} button of pod {pod}").state:
            stuck = True
            found = f"The {_name(button)} button, on GPIO {number}, is down."
            fix = "Let go of it. If nobody is pressing, look for a jammed cap or a short to ground."
            yield Check(Status.FAIL, f"Pod {pod}", found, fix), Fault("button", pod, button)
    if not stuck:
        count = len(Button) * len(settings.table.pods)
        yield Check(Status.OK, "Contacts", f"None of the {count} buttons is stuck down."), None


def _name(button: Button) -> str:
    return "OK" if button is Button.OK else button.value


def screens(settings: Settings, wires: Wires) -> Probed:
    chosen, bus = settings.screens, wires.i2c
    if bus is None:
        fix = "Run `sudo raspi-config nonint do_i2c 0`, then reboot."
        found = f"/dev/i2c-{chosen.bus} cannot be opened."
        yield Check(Status.FAIL, "Multiplexer", found, fix), Fault("multiplexer")
        return
    in_use = [chosen.channels[number] for number in settings.screen_numbers]
    multiplexer = Multiplexer(bus, chosen, wires.pins, in_use)
    if (health := multiplexer.recover()) is Health.JAMMED:
        fix = "Look for SDA or SCL shorted to ground: unplug the screens one at a time."
        yield Check(Status.FAIL, "Multiplexer", "The bus is jammed.", fix), Fault("multiplexer")
        return
    if health is Health.DEAD:
        fix = "Check its 3.3 V, ground, SDA and SCL, and that RESET is high."
        others = [a for a in range(0x70, 0x78) if _answers(bus, a)]
        if others and chosen.multiplexer not in others:
            fix = f"Something answers at 0x{others[0]:02X}: set screens.multiplexer to that."
        found = f"Nothing answers at 0x{chosen.multiplexer:02X}."
        yield Check(Status.FAIL, "Multiplexer", found, fix), Fault("multiplexer")
        return
    yield Check(Status.OK, "Multiplexer", f"It answers at 0x{chosen.multiplexer:02X}."), None
    for number in settings.screen_numbers:
        topic = f"Screen {number}" if number else "Public screen"
        channel, other = chosen.channels[number], chosen.address ^ 1
        if health not in (Health.FINE, Health.FREED):
            found = "Not checked: the bus is still jammed."
            yield Check(Status.NOTE, topic, found), Fault("screen", number)
        elif not _selects(multiplexer, channel):
            health = multiplexer.recover()
            found = f"The bus jams when channel {channel} is selected."
            fix = "Unplug that screen, and look for SDA or SCL shorted to ground in its cable."
            yield Check(Status.FAIL, topic, found, fix), Fault("jam", number)
        elif _takes_commands(bus, chosen.address):
            yield Check(Status.OK, topic, f"It answers on channel {channel}."), None
        else:
            without = "leave it out of table.pods" if number else "set screens.public = false"
            fix = f"Check its cable: 3.3 V, ground, SDA and SCL. If there is none, {without}."
            if _takes_commands(bus, other):
                fix = f"It answers at 0x{other:02X}: move its jumper, or set screens.address."
            found = f"Nothing answers at 0x{chosen.address:02X} on channel {channel}."
            yield Check(Status.FAIL, topic, found, fix), Fault("screen", number)
    multiplexer.close()


def _works(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError:
        return False
    return True


def _answers(bus: I2cBus, address: int) -> bool:
    return _works(lambda: bus.read_byte(address))


def _selects(multiplexer: Multiplexer, channel: int) -> bool:
    return _works(lambda: multiplexer.select(channel))


def _takes_commands(bus: I2cBus, address: int) -> bool:
    """Not every screen can be read, so it is told to go dark."""
    return _works(lambda: bus.write_i2c_block_data(address, 0x00, [0xAE]))


def lights(settings: Settings, wires: Wires) -> Probed:
    spi, device = wires.spi, f"/dev/spidev{settings.lights.bus}.0"
    if settings.lights.chip == "none":
        yield Check(Status.OK, "LED chain", "The settings say that there is none."), None
    elif spi is not None and _works(lambda: spi.writebytes2(bytes(4))):
        found = f"{device} takes data. LEDs cannot answer, so only the walk proves them."
        yield Check(Status.OK, "LED chain", found), None
    else:
        fix = 'Turn SPI on (`parlour doctor --only machine` says how), or set lights.chip = "none".'
        yield Check(Status.FAIL, "LED chain", f"{device} takes no data.", fix), Fault("lights")


def buzzer(settings: Settings, wires: Wires) -> Probed:
    number, driver = settings.sound.buzzer_pin, Buzzer(wires, settings)
    driver.close()
    if number is None:
        yield Check(Status.OK, "Buzzer pin", "The settings say that there is no buzzer."), None
    elif driver.trouble is None:
        found = f"GPIO {number} is free. A buzzer cannot answer, so only the walk proves it."
        yield Check(Status.OK, "Buzzer pin", found), None
    else:
        found = f"GPIO {number} cannot be used: {driver.trouble}."
        fix = "Stop whatever holds it (`gpioinfo` names it), or change sound.buzzer_pin."
        yield Check(Status.FAIL, "Buzzer pin", found, fix), None


PROBES = {"buttons": buttons, "screens": screens, "lights": lights, "buzzer": buzzer}
