"""The unchanged `parlour run` plays on the real lgpio, smbus2, spidev and rpi-lgpio."""

import re

import pytest

from pi_app.config.kits import KITS, kit_defaults
from pi_app.devices.virtual.keyboard import NAME
from pi_app.store.tags import TagFile
from tests.kernel.files import RISING
from tests.support.lan import Client, join
from tests.support.pi import PI_5

pytestmark = pytest.mark.long

# USB pods use none of these libraries. tests/firmware plays them on ptys.
KITS_WITH_WIRED_PODS = [
    name for name in KITS if set(kit_defaults(name).table.pods) - set(kit_defaults(name).usb.pods)
]
BREADBOARD = 'table.kit = "breadboard"\n'


def play_and_stop(table):
    """Starts Cluedo at pod 1 and rolls the dice."""
    for _ in range(3):
        table.press(1, "ok")
    if table.bench.strip:
        table.lights_the_same()
    for button in ("right", "left"):
        table.press(1, button)
    table.choose(1, "Roll")
    record = table.twin.record()
    assert record[-1]["do"] == "roll"
    assert table.stop() == record


@pytest.mark.parametrize("kit", KITS_WITH_WIRED_PODS)
def test_each_kit_plays(pi, kit):
    table = pi(f'table.kit = "{kit}"')
    table.start()
    play_and_stop(table)


def test_no_button_is_left_to_the_thread_of_lgpio_which_never_rests(pi):
    table = pi("")
    table.start()
    lines = table.kernel.header.lines.values()
    assert [line.consumer for line in lines if line.flags & RISING] == ["parlour"] * 18


def test_the_kit_of_phones_plays_and_claims_no_pin_or_bus(pi):
    table = pi('table.kit = "screen-and-phones"')
    table.start("--port", "0")
    url = re.search(r"kiosk page is at (\S+/)kiosk", table.log)[1]
    code = re.search(r"code is ([\d ]+)", table.run("invite"))[1]

    def offered(parts):
        return [choice["id"] for choice in parts.get("prompt", {}).get("choices", ())]

    with Client(url, "/seat", join(url, code, 1)) as phone:
        for choice in ("cluedo", "start", "roll"):
            prompt = phone.until(lambda parts, choice=choice: choice in offered(parts))["prompt"]
            phone.send(do="pick", serial=prompt["serial"], value=choice)
        phone.until(lambda parts: "roll" not in offered(parts))
    assert table.kernel.opened == []
    assert table.stop()[-1]["do"] == "roll"


def test_a_pi_5_has_its_header_found_and_drives_ws2812b_and_the_buzzer(pi):
    table = pi('table.pods = [1]\nlights.chip = "ws2812b"', PI_5)
    table.start()
    for _ in range(3):
        table.press(1, "ok")
    table.lights_the_same()
    table.choose(1, "Roll")
    table.until("the buzzer sounds", lambda: table.kernel.header.lines[18].writes > 20)
    assert table.stop() == table.twin.record()


@pytest.mark.parametrize(
    "settings",
    ["table.pods = [1]\nscreens.public = false", 'table.kit = "waveshare-oled-hat"'],
    ids=["I2C and lights", "an SPI screen"],
)
def test_buses_that_come_late_are_opened(pi, settings):
    table = pi(settings)
    table.start(buses=False)
    assert not any(table.bench.screen(1).pixels())
    table.kernel.load_buses()
    table.dismiss_faults()
    play_and_stop(table)


def test_rpi_lgpio_plays_in_a_read_only_folder(pi):
    table = pi(BREADBOARD + 'buttons.library = "rpigpio"')
    table.start()
    play_and_stop(table)


def names_an_unknown_tag(table, tag, tap):
    table.dismiss_faults()
    for _ in range(3):
        table.press(1, "ok")
    table.both(lambda: table.twin.tap(tag), tap)
    assert "Unknown tag" in table.twin.says(1)


def test_an_rc522_is_read_through_spidev_though_its_bus_comes_late(pi):
    table = pi(BREADBOARD + 'reader.kind = "rc522"')
    table.start(buses=False)
    assert "There is no /dev/spidev0.0" in table.log
    table.kernel.load_buses()
    table.until("the reader is back", lambda: "reader is back" in table.log)
    names_an_unknown_tag(table, "04416D412B0289", lambda: table.bench.tap("04416D412B0289"))
    assert table.kernel.header.lines[25].writes, "its reset pin"
    table.stop()


def test_the_doctor_finds_an_rc522_and_a_terminal_enrols_with_it(pi):
    table = pi(BREADBOARD + 'reader.kind = "rc522"')
    table.kernel.load_buses()
    said = table.run("doctor", "--no-walk", "--only", "reader", "--only", "screens")
    assert "The RC522 answers." in said
    enrol = table.launch("tags", "enrol")
    enrol.stdin.write(b"1\n")
    table.until("it asks for a card", lambda: "Step 1 of" in table.log)
    table.bench.tap("CB98A605")
    table.until("it asks for the next", lambda: "Step 2 of" in table.log)
    enrol.stdin.write(b"q\n")
    assert enrol.wait(30) == 0
    assert TagFile(table.folder / "state").read() == {"CB98A605": "cluedo.card.scarlett"}


def test_a_keyboard_style_reader_is_grabbed_twice_over_and_a_keyboard_is_never_opened(pi):
    table = pi(BREADBOARD + 'reader.kind = "keyboard"')
    kernel = table.kernel
    kernel.plug_input(0, "Logitech USB Keyboard", "046d:c31c")
    kernel.plug_input(1, NAME, "ffff:0035")
    table.start()
    assert list(kernel.grabbed()) == [1]
    kernel.unplug_input(1)
    table.until("it is missed", lambda: "has gone" in table.log)
    for number in (2, 3):
        kernel.plug_input(number, NAME, "ffff:0035")
    table.until("both are grabbed", lambda: sorted(kernel.grabbed()) == [2, 3])
    names_an_unknown_tag(table, "00711B67", lambda: kernel.type(3, "0007412583\n"))
    table.stop()
    assert "/dev/input/event0" not in kernel.opened
