import re
import tomllib
from typing import get_args

import pytest

from pi_app.app.settings import check_settings
from pi_app.config.boot import boot_problems
from pi_app.config.kits import KITS, from_tables, kit_defaults
from pi_app.config.settings import KitName, Settings
from pi_app.config.wiring import wiring
from pi_app.config.writing import as_toml
from pi_app.errors import ParlourError
from pi_app.system.boot_config import read_boot_config

BREADBOARD = "table.kit = 'breadboard'\n"
HAT = "table.kit = 'waveshare-oled-hat'\n"


def load(text):
    check_settings(settings := from_tables(tomllib.loads(text)))
    return settings


@pytest.mark.parametrize(
    ("kit", "pins", "devices", "groups"),
    [
        ("reference", set(range(2, 28)) - {14, 15}, ["i2c-1", "spidev0.0"], "gpio i2c spi"),
        ("breadboard", {2, 3, 4, 17, 27}, ["i2c-1"], "gpio i2c"),
        ("adafruit-oled-bonnet", {2, 3, 27, 4, 23}, ["i2c-1"], "gpio i2c"),
        ("waveshare-oled-hat", {8, 10, 11, 24, 25, 5, 13, 26}, ["spidev0.0"], "gpio spi"),
        ("screen-and-phones", set(), [], ""),
    ],
)
def test_a_kit_needs_its_own_parts_and_no_more(kit, pins, devices, groups):
    needs = wiring(load(f"table.kit = '{kit}'"))
    assert sorted(use.pin for use in needs.pins) == sorted(pins)
    assert needs.devices == tuple(f"/dev/{name}" for name in devices)
    assert needs.groups == tuple(groups.split())


def test_every_kit_can_be_named_and_the_reference_is_the_default():
    assert tuple(KITS) == get_args(KitName)
    assert kit_defaults("reference") == Settings()
    assert load("[TABLE]\nKIT = 'Waveshare OLED_hat'") == load(HAT)


def test_other_keys_override_the_kit_wherever_they_stand():
    settings = load("screens.controller = 'sh1106'\nsound.buzzer_pin = 18\n" + BREADBOARD)
    assert (settings.screens.controller, settings.sound.buzzer_pin) == ("sh1106", 18)
    assert settings.screen_numbers == (1,)


@pytest.mark.parametrize(
    ("more", "addresses"),
    [
        ("", [0x3C, 0x3D]),
        ("screens.address = 0x3D", [0x3D, 0x3C]),
        ("screens.addresses.0 = 0x3C", [0x3D, 0x3C]),
        ("screens.multiplexer = 0x70", [0x3C, 0x3C]),
    ],
)
def test_a_second_screen_on_the_bus_takes_the_other_address(more, addresses):
    settings = load(f"{BREADBOARD}screens.public = true\n{more}")
    assert [settings.screen_address(n) for n in (1, 0)] == addresses


def test_a_reader_and_a_screen_share_a_bus_by_their_chip_selects():
    needs = wiring(load(HAT + "[reader]\nkind = 'rc522'\nchip_select = 1\nreset_pin = 'none'"))
    assert needs.devices == ("/dev/spidev0.0", "/dev/spidev0.1")
    assert (needs.chip_selects(0), needs.miso(0)) == (2, True)
    assert (wiring(Settings()).chip_selects(0), wiring(Settings()).miso(0)) == (0, False)


def test_a_file_of_the_first_release_with_lights_on_bus_1_loads_and_its_held_pin_is_named(tmp_path):
    settings = load("table.pods = [1, 2]\nlights.bus = 1")
    config = tmp_path / "boot/firmware/config.txt"
    config.parent.mkdir(parents=True)

    config.write_text("dtoverlay=spi1-1cs,cs0_pin=16\n")
    assert list(boot_problems(settings, read_boot_config(tmp_path))) == []
    config.write_text("dtoverlay=spi1-1cs\n")
    (problem,) = boot_problems(settings, read_boot_config(tmp_path))
    assert "holds GPIO 18, which this table uses for the buzzer" in problem.found


def test_an_led_name_reads_the_same_with_and_without_quotes_and_is_written_back():
    lights = BREADBOARD + "screens.upside_down = [1]\n[lights]\nchip = 'gpio'\n[lights.pins]\n"
    settings = load(lights + "cluedo.hall = 5\n'Turn.1' = 6")
    assert settings.lights.pins == {"cluedo.hall": 5, "turn.1": 6}
    assert load("\n".join(as_toml(settings, settings, Settings()))) == settings


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("reader.kind = 'rc522'", "the reader .* the lights .* itself. Use a USB or serial"),
        (BREADBOARD + "reader.kind = 'rc522'\nlights.chip = 'ws2811'", "Set lights.bus = 1"),
        (BREADBOARD + "reader.kind = 'rc522'\nlights = {chip = 'ws2811', bus = 1}\n"
         "sound.buzzer_pin = 18", "the buzzer and a pin of SPI bus 1"),
        (BREADBOARD + "lights = {chip = 'apa102', bus = 1}\nsound.buzzer_pin = 18",
         "GPIO 18 is both the buzzer and a pin of SPI bus 1 .* Move the buzzer"),
        ("table.pods = [5]\nlights = {chip = 'ws2801', bus = 1}\nsound.buzzer_pin = 'none'",
         "GPIO 19 is both pod 5's ok button and a pin of SPI bus 1"),
        (HAT + "lights.chip = 'ws2801'", "pod 1's screen .* the lights .* Set lights.chip"),
        (HAT + "reader.kind = 'rc522'", "the reader .* pod 1's screen .* reader.chip_select = 1"),
        (HAT + "reader = {kind = 'rc522', chip_select = 1}",
         "GPIO 25 is both the reader's reset and the screens' reset .* reader.reset_pin = \"none"),
        (HAT + "sound.buzzer_pin = 21", "the buzzer and a button of the kit .* Move the buzzer"),
        (HAT + "screens.spi_chip_selects.1 = 1\nsound.buzzer_pin = 8", "chip select 0 of SPI"),
        (HAT + "screens.spi_chip_selects.1 = 2", "only the chip selects 0 and 1"),
        (BREADBOARD + "lights = {chip = 'gpio', pins.turn.1 = 17}",
         r"the LED turn.1 and pod 1's ok button .* free pin \(GPIO 5, 6, 12"),
        (BREADBOARD + "lights.chip = 'gpio'", "needs a pin for each LED"),
        ("screens.multiplexer = 'none'", "this table has 7: .* List fewer in table.pods"),
        (BREADBOARD + "screens = {public = true, addresses = {0 = 0x3C, 1 = 0x3C}}",
         "address 0x3C is both the public screen and pod 1's screen .* jumper"),
        ("buttons.pins.1 = [4, 17, 22]\nbuttons.pins.2 = [22, 27, 23]", r"free pin \(GPIO 24\)"),
        ("screens.upside_down = [7]", "7 is not one of 0, 1"),
        ("table.kit = 'usb'", "must be one of reference, breadboard"),
    ],
)  # fmt: skip
def test_parts_that_clash_are_both_named_with_a_way_out(text, said):
    with pytest.raises(ParlourError) as refusal:
        load(text)
    assert re.search(said, str(refusal.value)), refusal.value
