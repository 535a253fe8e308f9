"""This reads a tag's UID through an MFRC522, by ISO 14443-3 type A, and never sleeps.

The Pi and the Pico bridge both run this file, so it keeps to what MicroPython has. Work that takes
time is a generator, which yields the microseconds that must pass before it is resumed.

Registers and bits are named as in NXP's datasheet. Collisions are not resolved: with two tags on
the reader nobody can say which was meant.
"""

TYPE_CHECKING = False  # MicroPython has no `typing`
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

COMMAND, COM_IRQ, ERROR, FIFO_DATA, FIFO_LEVEL = 0x01, 0x04, 0x06, 0x09, 0x0A
CONTROL, BIT_FRAMING = 0x0C, 0x0D

IDLE, TRANSCEIVE, SOFT_RESET = 0x00, 0x0C, 0x0F
RX_IRQ, ERR_IRQ, TIMER_IRQ, ALL_IRQS = 0x20, 0x02, 0x01, 0x7F
FLUSH_BUFFER = START_SEND = 0x80
BAD_FRAME = 0x1B  # BufferOvfl, CollErr, ParityErr, ProtocolErr
FIFO_SIZE = 64

SETTINGS = (
    (0x2A, 0x80),  # TModeReg: the timer starts when a frame has been sent,
    (0x2B, 67),  # TPrescalerReg: ticks at 13.56 MHz / (2 * 67 + 1), about 10 us,
    (0x2C, 0x01),  # TReloadReg: and gives a tag 500 ticks to answer
    (0x2D, 0xF4),
    (0x15, 0x40),  # TxASKReg: 100% modulation, as type A needs
    (0x14, 0x83),  # TxControlReg: both antenna drivers on, in opposite phase
)
DEADLINE_US = 25_000  # five times the chip's own timer
CRYSTAL_US = 50_000  # the datasheet leaves start-up time to the crystal, so be generous
FIELD_US = 6_000  # a tag may take 5 ms to power up
REFRESH_POLLS = 100

WUPA, HLTA = b"\x52", b"\x50\x00"
CASCADE_LEVELS = (0x93, 0x95, 0x97)
ANTICOLLISION, SELECT = 0x20, 0x70
CASCADE_TAG = 0x88
UID_INCOMPLETE = 0x04


class ChipError(Exception):
    """The chip is missing, has hung, or has lost its settings."""


def with_crc(data: bytes) -> bytes:
    """Returns the data, followed by its CRC_A."""
    crc = 0x6363
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x8408 if crc & 1 else 0)
    return data + bytes((crc & 0xFF, crc >> 8))


class Mfrc522:
    """This polls one chip for a tag, and restarts the chip whenever it fails."""

    def __init__(
        self,
        transfer: "Callable[[bytes], Sequence[int]]",
        set_reset: "Callable[[int], None]",
        pause_us: int,
    ) -> None:
        """`transfer` is one SPI exchange, and `pause_us` the time between looks for an answer."""
        self._transfer, self._set_reset, self._pause_us = transfer, set_reset, pause_us
        self._empty_polls = 0
        self.working = False
        """This says whether the chip got through its last poll."""

    def poll(self) -> "Generator[int, None, bytes]":
        """Returns the 4, 7 or 10 bytes of the UID of the tag in the field, or none."""
        try:
            # A chip whose radio has died looks just like an empty field, so restart that too.
            if not self.working or self._empty_polls >= REFRESH_POLLS:
                self._empty_polls = 0
                yield from self._start()
            # VersionReg would miss a reset, and differs among clones.
            for register, value in SETTINGS:
                if self._read(register) != value:
                    raise ChipError("settings lost")
            uid = yield from self._read_uid()
        except ChipError:
            self.working = False
            return b""
        self.working = True
        self._empty_polls = 0 if uid else self._empty_polls + 1
        return uid

    def stop(self) -> None:
        """Resets the chip, which turns its radio off."""
        self.working = False
        self._write(COMMAND, SOFT_RESET)

    def _start(self) -> "Generator[int, None, None]":
        """Resets the chip by pin, then by command in case the pin is not wired, and sets it up."""
        self._set_reset(0)
        yield 1000
        self._set_reset(1)
        yield CRYSTAL_US
        self._write(COMMAND, SOFT_RESET)
        yield CRYSTAL_US
        for register, value in SETTINGS:
            self._write(register, value)
        yield FIELD_US

    def _read_uid(self) -> "Generator[int, None, bytes]":
        answer = yield from self._exchange(WUPA, last_bits=7)
        if answer is None:
            return b""
        uid = (yield from self._select()) if len(answer) == 2 else b""
        # Halt after a failure too: a tag left half selected would ignore the next WUPA.
        yield from self._exchange(with_crc(HLTA))
        return uid

    def _select(self) -> "Generator[int, None, bytes]":
        """A UID counts only once its tag has answered to it, which catches what the BCC misses."""
        uid = b""
        for level in CASCADE_LEVELS:
            part = yield from self._exchange(bytes((level, ANTICOLLISION)))
            if not part or len(part) != 5 or part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
                break
            sak = yield from self._exchange(with_crc(bytes((level, SELECT)) + part))
            if not sak or sak != with_crc(sak[:1]):
                break
            if not sak[0] & UID_INCOMPLETE:
                return uid + part[:4]
            if part[0] != CASCADE_TAG:
                break
            uid += part[1:4]
        return b""

    def _exchange(self, frame: bytes, last_bits: int = 0) -> "Generator[int, None, bytes | None]":
        """Returns the answer to a frame: None for silence, and empty for a collision or damage."""
        self._write(COMMAND, IDLE)
        self._write(COM_IRQ, ALL_IRQS)  # with the top bit low, this clears them
        self._write(FIFO_LEVEL, FLUSH_BUFFER)
        self._write(FIFO_DATA, *frame)
        self._write(COMMAND, TRANSCEIVE)
        self._write(BIT_FRAMING, START_SEND | last_bits)
        irqs = yield from self._wait()
        if not irqs & (RX_IRQ | ERR_IRQ):
            return None
        if not irqs & RX_IRQ or self._read(ERROR) & BAD_FRAME:
            return b""
        count = self._read(FIFO_LEVEL)
        if count > FIFO_SIZE or self._read(CONTROL) & 0x07:  # RxLastBits: a broken last byte
            return b""
        return bytes(self._read(FIFO_DATA) for _ in range(count))

    def _wait(self) -> "Generator[int, None, int]":
        # Pauses are counted, and no clock is read, so our own lateness is not blamed on the chip.
        irqs = 0
        for _ in range(DEADLINE_US // self._pause_us + 1):
            yield self._pause_us
            irqs = self._read(COM_IRQ)
            if irqs & (RX_IRQ | TIMER_IRQ):
                return irqs
        if irqs & ERR_IRQ:
            return irqs
        raise ChipError("no interrupt")

    def _read(self, register: int) -> int:
        return self._transfer(bytes((0x80 | register << 1, 0)))[1]

    def _write(self, register: int, *values: int) -> None:
        self._transfer(bytes((register << 1,)) + bytes(values))
