"""This drives the pod's OLED. One set-up suits both an SH1106 and an SSD1306.

Each chip takes the other's commands for harmless ones, and the table allows for the SH1106's two
hidden columns. A screen that fails raises nothing: it stops being `present`.
"""

from machine import I2C, Pin

SDA, SCL = 4, 5
ADDRESSES = (0x3C, 0x3D)
HERTZ = 400_000
COLUMNS, PAGES = 132, 8

COMMANDS = b"\x00"
OFF, ON, CONTRAST, NOTHING = b"\xae", b"\xaf", b"\x81", b"\xe3"
SET_UP = (
    b"\xd5\x80\xa8\x3f\xd3\x00\x40"  # the usual clock, and 64 rows from the top
    b"\xa1\xc8\xda\x12"  # as modules mount their glass
    b"\xd9\x22\xdb\x20\xa4\xa6"  # the usual drive, showing the RAM as it is
    b"\x8d\x14\x20\x02"  # an SSD1306's charge pump and page mode, which an SH1106 starts with
)
IS_OFF = 0x40


class Screen:
    def __init__(self) -> None:
        self._bus = I2C(0, sda=Pin(SDA), scl=Pin(SCL), freq=HERTZ, timeout=20_000)
        self._address = ADDRESSES[0]
        self._brightness = 0
        self._tells_state = False
        self.present = False

    def look(self) -> bool:
        """Checks the screen, and returns whether it has just been set up and so has no picture."""
        if self.present and not (self._tells_state and self._brightness and self._says_off()):
            self._send(COMMANDS + (ON if self._brightness else OFF))
            return False
        self._brightness = 0
        for self._address in ADDRESSES:
            self.present = True
            # A write that broke off can leave the chip waiting for an argument.
            self._send(COMMANDS + OFF + OFF + SET_UP)
            for page in range(PAGES):
                self.write(page, 0, bytes(COLUMNS))
            if self.present:
                return True
        return False

    def write(self, page: int, column: int, pixels: bytes) -> None:
        if page < PAGES and column + len(pixels) <= COLUMNS:
            place = (0x80, 0xB0 | page, 0x80, column & 0xF, 0x80, 0x10 | column >> 4, 0x40)
            self._send(bytes(place) + pixels)

    def light(self, percent: int) -> None:
        """Sets the brightness. At 0 the screen is off."""
        if percent != self._brightness:
            self._brightness = percent
            level = bytes((min(percent, 100) * 255 // 100,))
            self._send(COMMANDS + (CONTRAST + level + ON if percent else OFF))
            # A screen that loses power comes back off, with no error. Not every one says so.
            self._tells_state = bool(percent) and not self._says_off()

    def _says_off(self) -> bool:
        self._send(COMMANDS + NOTHING)  # or an SH1106 would answer with pixels
        try:
            return bool(self._bus.readfrom(self._address, 1)[0] & IS_OFF)
        except OSError:
            return True

    def _send(self, message: bytes) -> None:
        try:
            if self.present:
                self._bus.writeto(self._address, message)
        except OSError:
            self.present = False
