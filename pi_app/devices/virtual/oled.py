"""This emulates the SH1106 and SSD1306 controllers, each behind 128x64 pixels of glass.

Modules mount the glass so that a picture is upright with both the columns and the rows reversed
(commands A1 and C8). Timing and voltage commands are parsed and have no effect.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from random import Random
from typing import ClassVar

WIDTH, HEIGHT, PAGES = 128, 64, 8
_LAST_CONTROL_BYTE, _DATA = 0x80, 0x40  # the first is active low


class Oled(ABC):
    """This emulates what the two controllers have in common."""

    COLUMNS: ClassVar[int]
    ARGUMENTS: ClassVar[Mapping[int, int]]
    """This says how many bytes follow each command that takes any."""

    def __init__(self, seed: int = 0) -> None:
        self.upside_down = False
        """If true, the module is fitted upside down, and `pixels` is what a player then sees."""
        self._noise = Random(seed)
        self.power_up()

    def power_up(self) -> None:
        """Resets the chip as if its power had just come on: dark, with noise in the RAM."""
        self.ram = [bytearray(self._noise.randbytes(self.COLUMNS)) for _ in range(PAGES)]
        self.on = False
        self.charge_pump = False
        self.contrast = 0x7F
        self._page = self._column = 0
        self._columns_reversed = self._rows_reversed = False
        self._inverse = self._all_on = False
        self._start_line = self._offset = 0
        self._lines = HEIGHT
        self._alternate_rows = True
        self._pending: list[int] = []
        self._after_pixels = False

    def receive(self, message: bytes) -> None:
        at = 0
        while at < len(message):
            control = message[at]
            end = at + 2 if control & _LAST_CONTROL_BYTE else len(message)
            self.take(message[at + 1 : end], pixels=bool(control & _DATA))
            at = end

    def take(self, data: bytes, *, pixels: bool) -> None:
        """Takes bytes of commands or of pixels, from either kind of bus."""
        self._after_pixels = pixels
        if pixels:
            self._store(data)
        else:
            for byte in data:
                self._take(byte)

    def answer(self) -> int:
        """Returns the status byte."""
        return 0 if self.on else 0x40

    def pixels(self) -> bytes:
        """Returns what the glass shows, as 8 pages of 128 columns with bit 0 at the top."""
        glass = self._glass()
        if self.upside_down:  # which reverses the order of every bit
            glass = int(f"{int.from_bytes(glass):08192b}"[::-1], 2).to_bytes(len(glass))
        return glass

    def _glass(self) -> bytes:
        if not (self.on and self.charge_pump):
            return bytes(WIDTH * PAGES)
        pages = [self._segments(page)[::-1] for page in range(PAGES)]
        if self._all_on:
            pages = [b"\xff" * WIDTH] * PAGES
        elif self._inverse:
            pages = [bytes(byte ^ 0xFF for byte in page) for page in pages]
        rows = [self._ram_row(y) for y in range(HEIGHT)]
        if rows == list(range(HEIGHT)):
            return b"".join(pages)
        glass = bytearray(WIDTH * PAGES)
        for y, row in enumerate(rows):
            if row is not None:
                for x, byte in enumerate(pages[row // 8]):
                    glass[y // 8 * WIDTH + x] |= (byte >> row % 8 & 1) << y % 8
        return bytes(glass)

    def _ram_row(self, y: int) -> int | None:
        common = HEIGHT - 1 - y
        if not self._alternate_rows:  # the glass is wired to alternate sides whatever we are told
            common = common // 2 + common % 2 * HEIGHT // 2
        line = self._lines - 1 - common if self._rows_reversed else common
        line = (line + self._offset) % HEIGHT
        return (line + self._start_line) % HEIGHT if line < self._lines else None

    def _take(self, byte: int) -> None:
        self._pending.append(byte)
        if len(self._pending) > self.ARGUMENTS.get(self._pending[0], 0):
            (command, *arguments), self._pending = self._pending, []
            self._obey(command, arguments)

    def _obey(self, command: int, arguments: list[int]) -> None:
        """Carries out a command that both chips have. An unknown one does nothing."""
        if command <= 0x0F:
            self._column = self._column & 0xF0 | command
        elif command <= 0x1F:
            self._column = self._column & 0x0F | (command & 0x0F) << 4
        elif 0xB0 <= command <= 0xB7:
            self._page = command & 7
        elif 0x40 <= command <= 0x7F:
            self._start_line = command & 0x3F
        elif command == 0x81:
            self.contrast = arguments[0]
        elif command in (0xA0, 0xA1):
            self._columns_reversed = command == 0xA1
        elif command in (0xA4, 0xA5):
            self._all_on = command == 0xA5
        elif command in (0xA6, 0xA7):
            self._inverse = command == 0xA7
        elif command == 0xA8:
            self._lines = (arguments[0] & 0x3F) + 1
        elif command in (0xAE, 0xAF):
            self.on = command == 0xAF
        elif 0xC0 <= command <= 0xCF:
            self._rows_reversed = bool(command & 0x08)
        elif command == 0xD3:
            self._offset = arguments[0] & 0x3F
        elif command == 0xDA:
            self._alternate_rows = bool(arguments[0] & 0x10)

    @abstractmethod
    def _store(self, data: bytes) -> None: ...

    @abstractmethod
    def _segments(self, page: int) -> bytes:
        """Returns a page as it leaves the 128 segment outputs that have glass on them."""


_ONE_ARGUMENT = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)


class Sh1106(Oled):
    """An SH1106 has 132 columns, of which the middle 128 show. Writing never leaves the page."""

    COLUMNS = 132
    ARGUMENTS: ClassVar[Mapping[int, int]] = {**_ONE_ARGUMENT, 0xAD: 1}

    def power_up(self) -> None:
        super().power_up()
        self.charge_pump = True
        self.contrast = 0x80

    def answer(self) -> int:
        """Returns the status after a command. After pixels it reads its RAM instead."""
        if self._after_pixels:
            return self.ram[self._page][min(self._column, self.COLUMNS) - 1]
        return super().answer()

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command == 0xAD:
            self.charge_pump = bool(arguments[0] & 1)
        else:
            super()._obey(command, arguments)

    def _store(self, data: bytes) -> None:
        data = data[: max(self.COLUMNS - self._column, 0)]
        self.ram[self._page][self._column : self._column + len(data)] = data
        self._column += len(data)

    def _segments(self, page: int) -> bytes:
        shown = bytes(self.ram[page][2:130])
        return shown[::-1] if self._columns_reversed else shown


class Ssd1306(Oled):
    """An SSD1306 has 128 columns and three addressing modes, and is dark until its charge pump
    starts.

    The datasheet gives the page and column commands for page mode only. Chips obey them in every
    mode, and so does this. `ram` is in segment order, as reversal applies when a byte is written.
    """

    COLUMNS = 128
    ARGUMENTS: ClassVar[Mapping[int, int]] = {
        **_ONE_ARGUMENT,
        **{0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1},
        **{0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0xA3: 2},  # scrolling
    }
    _HORIZONTAL, _VERTICAL, _PAGED = range(3)

    def power_up(self) -> None:
        super().power_up()
        self._mode = self._PAGED
        self._left, self._right, self._top, self._bottom = 0, WIDTH - 1, 0, PAGES - 1

    def _obey(self, command: int, arguments: list[int]) -> None:
        if command == 0x8D:
            self.charge_pump = bool(arguments[0] & 0x04)
        elif command == 0x20:
            if arguments[0] & 3 != 3:
                self._mode = arguments[0] & 3
        elif command == 0x21:
            self._left, self._right = (column & 0x7F for column in arguments)
            self._column = self._left
        elif command == 0x22:
            self._top, self._bottom = (page & 7 for page in arguments)
            self._page = self._top
        else:
            super()._obey(command, arguments)
            self._column &= 0x7F

    def _store(self, data: bytes) -> None:
        for byte in data:
            segment = WIDTH - 1 - self._column if self._columns_reversed else self._column
            self.ram[self._page][segment] = byte
            if self._mode == self._PAGED:
                self._column = (self._column + 1) % WIDTH
            elif self._mode == self._HORIZONTAL:
                if self._step_column():
                    self._step_page()
            elif self._step_page():
                self._step_column()

    def _step_column(self) -> bool:
        wraps = self._column == self._right
        self._column = self._left if wraps else (self._column + 1) % WIDTH
        return wraps

    def _step_page(self) -> bool:
        wraps = self._page == self._bottom
        self._page = self._top if wraps else (self._page + 1) % PAGES
        return wraps

    def _segments(self, page: int) -> bytes:
        return bytes(self.ram[page])
