"""This polls an RC522 module on the Pi's own SPI bus.

Each turn of the loop makes a few short transfers. Wherever the chip or a tag needs time, the driver
sets a deadline and returns.
"""

from collections.abc import Callable, Generator
from contextlib import suppress

from pi_app.config.settings import Settings
from pi_app.devices.drivers.buses import PATIENCE
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.devices.drivers.readers.mfrc522 import Mfrc522
from pi_app.devices.drivers.readers.spi_link import HERTZ, DuplexSpi, why_no_spi
from pi_app.devices.drivers.readers.status import LOOK_AGAIN, ReaderStatus
from pi_app.devices.drivers.readers.tap_filter import TapFilter
from pi_app.devices.drivers.wires import Wires
from pi_app.model.faults import Fault
from pi_app.model.taps import Tap

POLL = 0.1
PAUSE_US = 6000
"""The chip has given up on a tag by this time, so one look at it is enough."""


class Rc522Reader(ReaderStatus):
    """This driver fills the `Reader` role with an RC522 on SPI."""

    def __init__(self, wires: Wires, settings: Settings, clock: Callable[[], float]) -> None:
        self._wires, self._wiring, self._clock = wires, settings.reader, clock
        self._name = f"/dev/spidev{self._wiring.bus}.{self._wiring.chip_select}"
        self._tap_filter = TapFilter(KINDS["rc522"].gone_after)
        self._chip = Mfrc522(self._transfer, self._set_reset, PAUSE_US)
        self._spi: DuplexSpi | None = None
        self._poll: Generator[int, None, bytes] | None = None
        self._reset_failed = self._failed_before = False
        self._began = now = clock()
        self._due: float | None = now
        self._awaited_until: float | None = now + PATIENCE
        """The device file may come after the start, and until this time that is no fault."""
        self.read(now)

    @property
    def faults(self) -> frozenset[Fault]:
        return super().faults if self._awaited_until is None else frozenset()

    def read(self, now: float) -> list[Tap]:
        if self._due is None or now < self._due:
            return []
        if self._awaited_until is not None and now >= self._awaited_until:
            self._awaited_until = None
        try:
            if self._spi is None:
                self._open()
            if self._poll is None:
                self._poll, self._began = self._chip.poll(), now
            microseconds = next(self._poll)
        except StopIteration as finished:
            self._poll = None
            return self._take(finished.value, now)
        except (OSError, ImportError) as error:
            self._report(why_no_spi(self._name, error))
            self._disconnect()
            self._due = now + LOOK_AGAIN
        else:
            # The wait runs from the transfer, which may be well after the start of this turn.
            self._due = max(now, self._clock()) + microseconds / 1e6
        return []

    def deadline(self) -> float | None:
        return self._due

    def close(self) -> None:
        self._due = None
        if self._spi is not None:
            with suppress(OSError):
                self._chip.stop()
        self._disconnect()

    def _take(self, uid: bytes, now: float) -> list[Tap]:
        """Takes the outcome of a poll. One failure is no fault, since a restart may cure it."""
        self._due = max(now, self._began + POLL)
        if self._chip.working or self._failed_before:
            self._awaited_until = None
        if self._chip.working:
            self.heard = True
            self._report("")
        elif self._failed_before:
            reset = f" GPIO {self._wiring.reset_pin}, its reset, cannot be driven."
            self._report(f"No RC522 answers on {self._name}.{reset if self._reset_failed else ''}")
            self._due = self._began + LOOK_AGAIN
        self._failed_before = not self._chip.working
        tap = self._tap_filter.read(uid.hex().upper(), now) if uid else None
        return [tap] if tap else []

    def _open(self) -> None:
        self._spi = self._wires.open_reader_spi(self._wiring.bus, self._wiring.chip_select)
        self._spi.max_speed_hz, self._spi.mode = HERTZ, 0
        self.device = self._name

    def _disconnect(self) -> None:
        if self._spi is not None:
            with suppress(OSError):
                self._spi.close()
        self._spi = self._poll = None
        self.device, self.heard, self._chip.working = "", False, False

    def _transfer(self, sent: bytes) -> bytes:
        assert self._spi is not None
        return bytes(self._spi.xfer2(list(sent)))

    def _set_reset(self, level: int) -> None:
        if self._wiring.reset_pin is None or self._wires.pins is None:
            return
        try:
            self._wires.pins.pin(self._wiring.reset_pin).output_with_state(level)
            self._reset_failed = False
        except Exception:  # each library has its own; most modules work without the pin
            self._reset_failed = True
