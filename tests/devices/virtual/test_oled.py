"""The emulated screens against stock luma.oled and literal bytes, with none of our drivers."""

import atexit
from random import Random

import pytest
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from luma.oled.device import sh1106, ssd1306
from PIL import Image, ImageOps

from pi_app.devices.virtual.i2c import Bus, Tca9548a
from pi_app.devices.virtual.oled import Sh1106, Ssd1306

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")

PICTURE = Image.frombytes("1", (128, 64), Random(1).randbytes(1024))
matched = pytest.mark.parametrize(("driver", "kind"), [(sh1106, Sh1106), (ssd1306, Ssd1306)])


@pytest.fixture(autouse=True)
def stock_luma(monkeypatch):
    monkeypatch.setattr(atexit, "register", lambda hook: None)
    if not hasattr(Image.Image, "getdata"):  # luma still calls it; Pillow 14 has dropped it
        monkeypatch.setattr(Image.Image, "getdata", Image.Image.get_flattened_data, raising=False)


def in_pages(image):
    return bytes(
        sum(bool(image.getpixel((x, 8 * page + bit))) << bit for bit in range(8))
        for page in range(8)
        for x in range(128)
    )


def plug(*chips):
    bus = Bus(Tca9548a())
    for channel, chip in zip(bus.multiplexer.channels, chips, strict=False):
        channel[0x3C] = chip
    bus.write_byte(0x70, 1)
    return bus


def showing(driver, kind):
    chip = kind()
    device = driver(i2c(bus=plug(chip)))
    device.display(PICTURE)
    return device, chip


def send(chip, *messages):
    for message in messages:
        chip.receive(bytes.fromhex(message))


@matched
def test_stock_luma_draws_the_picture(driver, kind):
    device, chip = showing(driver, kind)
    assert chip.pixels() == in_pages(PICTURE)
    device.contrast(9)
    device.hide()
    assert (chip.contrast, chip.pixels()) == (9, bytes(1024))


@pytest.mark.parametrize(("driver", "kind"), [(sh1106, Ssd1306), (ssd1306, Sh1106)])
def test_driving_one_as_the_other_shows_noise(driver, kind):
    glass = showing(driver, kind)[1].pixels()
    assert any(glass)
    assert sum(a == b for a, b in zip(glass, in_pages(PICTURE), strict=True)) < 50


@matched
def test_scan_direction_start_line_and_inversion(driver, kind):
    device, chip = showing(driver, kind)
    device.command(0xA0, 0xC0)
    device.display(PICTURE)
    assert chip.pixels() == in_pages(ImageOps.flip(ImageOps.mirror(PICTURE)))

    device.command(0xA1, 0xC8, 0x48, 0xA7)
    device.display(PICTURE)
    inverse = bytes(byte ^ 0xFF for byte in in_pages(PICTURE))
    assert chip.pixels() == inverse[128:] + inverse[:128]


@matched
def test_a_brown_out_leaves_a_dark_chip_with_noise_in_it(driver, kind):
    device, chip = showing(driver, kind)
    chip.power_up()
    assert chip.pixels() == bytes(1024)
    device.command(0x8D, 0x14, 0xAF)
    assert len(set(chip.pixels())) > 200


@pytest.mark.parametrize(("kind", "first_column"), [(Sh1106, "02"), (Ssd1306, "00")])
def test_either_chip_obeys_the_commands_that_u8g2_sends(kind, first_column):
    """It sets both up alike, and gives page commands with the SSD1306 in horizontal mode."""
    chip, pixels = kind(), in_pages(PICTURE)
    send(chip, "00 ae d580 a83f d300 40 8d14 2000 a1 c8 da12 81cf d9f1 db40 2e a4 a6 af")
    for page in (3, 0, 7, 1, 6, 2, 5, 4):
        send(chip, f"00 10 {first_column} b{page}", "40" + pixels[128 * page :][:128].hex())
    assert (chip.pixels(), chip.contrast) == (pixels, 0xCF)


def test_an_ssd1306_needs_its_charge_pump():
    chip = Ssd1306()
    send(chip, "00 a5 af")
    assert chip.pixels() == bytes(1024)
    send(chip, "00 8d", "00 14")
    assert chip.pixels() == b"\xff" * 1024


@pytest.mark.parametrize(
    ("mode", "places"), [("00", (130, 131, 258, 259)), ("01", (130, 258, 131, 259))]
)
def test_an_ssd1306_fills_its_window_across_or_down_and_wraps(mode, places):
    device, chip = showing(ssd1306, Ssd1306)
    device.clear()
    send(chip, f"00 20 {mode} 21 02 03 22 01 02", "40 01 02 03 04 05")
    assert [chip.pixels()[at] for at in places] == [5, 2, 3, 4]


def test_an_sh1106_hides_two_columns_each_side_and_stays_on_its_page():
    device, chip = showing(sh1106, Sh1106)
    device.clear()
    send(chip, "80 b1 80 00 80 10 40" + bytes(range(140)).hex())
    assert chip.pixels() == bytes(128) + bytes(range(2, 130)) + bytes(768)


def test_a_plain_ssd1306_frame_is_1030_bytes_and_25_ms():
    bus = plug(Ssd1306())
    device = ssd1306(i2c(bus=bus))
    payload, seconds = bus.payload_bytes, bus.seconds
    device.display(PICTURE)
    assert bus.payload_bytes - payload == 1030
    messages = 1 + 1024 // 32
    assert bus.seconds - seconds == pytest.approx((1030 * 9 + messages * 20) / 400_000)


def test_every_connected_channel_hears_a_write():
    chips = Sh1106(), Sh1106(), Sh1106()
    bus = plug(*chips)
    bus.write_byte(0x70, 0b101)
    bus.write_i2c_block_data(0x3C, 0, [0xAF])
    assert [chip.on for chip in chips] == [True, False, True]
    assert bus.read_byte(0x70) == 0b101


def test_a_multiplexer_in_reset_is_deaf_and_wakes_with_no_channel():
    bus = plug(Sh1106())
    bus.multiplexer.reset_line(False)
    with pytest.raises(OSError, match="121"):
        bus.write_byte(0x70, 1)
    bus.multiplexer.reset_line(True)
    assert bus.read_byte(0x70) == 0
    with pytest.raises(DeviceNotFoundError):
        i2c(bus=bus).command(0xAF)
