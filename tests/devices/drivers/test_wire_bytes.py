"""What the screens' drivers put on the bus, as literal bytes, with no emulated chip to agree."""

import pytest

from pi_app.config.settings import ScreenSettings
from pi_app.devices.drivers.multiplexer import Multiplexer
from pi_app.devices.drivers.panels import set_up


class Tape(list):
    def write_byte(self, address, value):
        self.append(bytes((address, value)).hex(" "))

    def write_i2c_block_data(self, address, register, data):
        self.append(bytes((address, register, *data)).hex(" "))

    def read_byte(self, address):
        return int(self[-1][-2:], 16)


@pytest.mark.parametrize(("controller", "column"), [("sh1106", "01 12"), ("ssd1306", "0f 11")])
def test_a_span_is_a_page_a_column_and_its_pixels(controller, column):
    panel = set_up(controller, bus := Tape(), 0x3C)
    assert bus[0] == "3c 00 ae" and "af" not in " ".join(bus)
    bus.clear()
    panel.write(5, 31, b"\x01\x80")
    panel.light(100)
    assert bus == [f"3c 00 b5 {column}", "3c 40 01 80", "3c 00 81 ff", "3c 00 af"]


def test_an_ssd1306_has_its_charge_pump_started_and_is_left_in_page_mode():
    set_up("ssd1306", bus := Tape(), 0x3C)
    assert " 8d 14 " in bus[1] and bus[-1] == "3c 00 20 02"


def test_a_channel_is_one_bit_and_none_is_zero():
    multiplexer = Multiplexer(bus := Tape(), ScreenSettings(reset_pin=None), None, range(7))
    for channel in (0, 5, 5, 6):
        multiplexer.select(channel)
    multiplexer.close()
    assert bus == ["70 01", "70 20", "70 40", "70 00"]
