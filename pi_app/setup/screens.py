"""This finds a table's screens, their kind and which way up they are."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from pi_app.config.settings import ScreenSettings, Settings
from pi_app.config.wiring import screen_name
from pi_app.devices.builder import build_screens
from pi_app.devices.drivers.buses import I2cBus
from pi_app.display.font import draw_line
from pi_app.display.frame import HEIGHT, WIDTH, at, box, pack
from pi_app.seats import PUBLIC
from pi_app.setup.asking import Stopped, choose, confirm
from pi_app.setup.hardware import Hardware
from pi_app.setup.settings_file import settings_of
from pi_app.setup.settings_text import Values

_ADDRESSES = (0x3C, 0x3D)
_LOOKS = {
    "Yes": "right",
    "Yes, but upside down": "turned",
    "No: it shows noise, or the frame is cut": "noise",
    "No: it is dark": "dark",
}
_WIRING = "Check its four wires: 3.3 V, ground, SDA to GPIO 2 and SCL to GPIO 3."


def find_screens(hardware: Hardware, bus: int, has_usb_pods: bool) -> Values:
    """Returns the kit, the pods and the screens' places, from the I2C bus or else by asking."""
    on_bus: Values = {"screens.bus": bus}
    probe = settings_of({"table.kit": "breadboard", **on_bus})
    while True:
        if off := hardware.missing_devices(probe):
            print(f"I2C is off (there is no {off[0]}), so no screen there can be found.")
            print("Run this with sudo, or name a kit with --kit.")
        else:
            with hardware.wires(probe) as wires:
                found = _scan(wires.i2c) if wires.i2c else None
            if found:
                return on_bus | _describe(*found)
            print("No screen answers on I2C.")
        kits = {
            "No small screens: people play on phones or a touchscreen": "screen-and-phones",
            "A Waveshare 1.3-inch OLED HAT": "waveshare-oled-hat",
            "Another screen on SPI, with CS on GPIO 8, DC on 24 and RES on 25": "spi",
            "A screen on I2C, so look again": "again",
        }
        usb = {"Pods that plug into USB": "usb-pods"}
        answer = choose("What does this table have?", usb | kits if has_usb_pods else kits | usb)
        if answer == "spi":
            return {"table.kit": "breadboard", "screens.connection": "spi"}
        if answer != "again":
            return {"table.kit": answer}
        print(_WIRING)
        if not confirm("Look again now?", True):
            raise Stopped


def try_screens(hardware: Hardware, values: Values) -> Values:
    """Shows a picture on each screen, and returns the values that make them all readable."""
    settings = settings_of(values)
    numbers = settings.wired_screens
    if not numbers:
        return {}
    if off := hardware.missing_devices(settings):
        print(f"There is no {off[0]} yet, so try the screen with `parlour doctor` after a reboot.")
        return {}
    kinds = {number: settings.screens.controller_of(number) for number in numbers}
    turned = {number for number in numbers if settings.screens.is_upside_down(number)}
    unsure, swapped = list(numbers), set[int]()

    def found() -> Values:
        usual = max(sorted(set(kinds.values())), key=list(kinds.values()).count)
        return {
            "screens.controller": usual,
            **{f"screens.controllers.{n}": kind for n, kind in kinds.items() if kind != usual},
            "screens.upside_down": sorted(turned) if 0 < len(turned) < len(kinds) else bool(turned),
        }

    while unsure:
        with _showing(hardware, settings_of(values | found())):
            hardware.asked_to_look()
            if len(unsure) > 1 and confirm("Can you read every screen, in a whole frame?", True):
                break
            question = 'Can you read "{}" on {}, in a whole frame?'
            looks = {n: choose(question.format(_label(n), screen_name(n)), _LOOKS) for n in unsure}
        for number, look in looks.items():
            if look == "turned":
                turned ^= {number}
            elif look == "right":
                unsure.remove(number)
            else:
                kinds[number] = "ssd1306" if kinds[number] == "sh1106" else "sh1106"
                if number in swapped:
                    print(f"Neither kind suits {screen_name(number)}. Check its wires afterwards.")
                    unsure.remove(number)
                swapped.add(number)
    return found()


def picture(screen: int) -> bytes:
    """Draws a screen's name in a frame on the outermost pixels, which a wrong kind cuts."""
    frame = box(0, 0, WIDTH, HEIGHT) ^ box(2, 2, WIDTH - 4, HEIGHT - 4)
    line = draw_line(_label(screen), "bold", WIDTH)
    return pack(frame | at(line.ink, (WIDTH - line.width) // 2, HEIGHT // 2 - 7))


def _label(screen: int) -> str:
    return "Public" if screen == PUBLIC else f"Pod {screen}"


@contextmanager
def _showing(hardware: Hardware, settings: Settings) -> Iterator[None]:
    with hardware.wires(settings) as wires, closing(build_screens(wires, settings)) as screens:
        for number in settings.wired_screens:
            screens.show(number, picture(number))
        until = hardware.now() + 3
        while screens.pump(hardware.now()) and hardware.now() < until:
            hardware.pause(0)
        yield


def _scan(bus: I2cBus) -> tuple[int | None, dict[int, int]] | None:
    """Returns the multiplexer's address, if any, and the screens' addresses by channel or order."""
    multiplexers = [address for address in range(0x70, 0x78) if _is_multiplexer(bus, address)]
    if direct := _screens_at(bus):
        return None, dict(enumerate(direct))
    for multiplexer in multiplexers:
        found = {}
        for channel in range(8):
            if _selects(bus, multiplexer, 1 << channel) and (addresses := _screens_at(bus)):
                found[channel] = addresses[0]
        _selects(bus, multiplexer, 0)
        if found.keys() & range(6):
            return multiplexer, found
        print(f"A multiplexer answers at 0x{multiplexer:02X}, but no pod on its channels 0 to 5.")
    return None


def _describe(multiplexer: int | None, found: dict[int, int]) -> Values:
    if multiplexer is None:
        print(f"Found {'a screen' if len(found) == 1 else 'two screens'} on I2C.")
        values: Values = {"table.kit": "breadboard", "screens.address": found[0]}
        uses: dict[str, Values] = {
            "A second pod, with three buttons of its own": {"table.pods": [1, 2]},
            "A public screen for everyone": {"screens.public": True},
        }
        return values | (choose("What is the second screen for?", uses) if found.get(1) else {})
    usual = ScreenSettings().channels
    channels = {**usual, PUBLIC: max(6, *found)}
    screens = {number: channel for number, channel in channels.items() if channel in found}
    pods = [number for number in screens if number != PUBLIC]
    print(f"Found a multiplexer with {', '.join(map(screen_name, screens))}.")
    return {
        "table.kit": "reference",
        "table.pods": pods,
        "screens.multiplexer": multiplexer,
        "screens.public": PUBLIC in screens,
        **{f"screens.channels.{number}": channel for number, channel in screens.items()},
        **{f"screens.addresses.{n}": found[c] for n, c in screens.items() if found[c] != 0x3C},
    }


def _is_multiplexer(bus: I2cBus, address: int) -> bool:
    """Returns whether the chip at an address reads back what it is sent, as a sensor would not."""
    return all(_selects(bus, address, channels) for channels in (1, 0))


def _selects(bus: I2cBus, address: int, channels: int) -> bool:
    try:
        bus.write_byte(address, channels)
        return bus.read_byte(address) == channels
    except OSError:
        return False


def _screens_at(bus: I2cBus) -> list[int]:
    """Lists the addresses that accept the command to go dark. Not every screen can be read."""
    found = []
    for address in _ADDRESSES:
        try:
            bus.write_i2c_block_data(address, 0x00, [0xAE])
        except OSError:
            continue
        found.append(address)
    return found
