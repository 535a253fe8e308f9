"""This wires the bench's screens as the settings say, and lets a test break them."""

from collections.abc import Callable

from pi_app.config.settings import Settings
from pi_app.devices.virtual.i2c import Bus, Chip, Tca9548a
from pi_app.devices.virtual.oled import Oled, Sh1106, Ssd1306
from pi_app.devices.virtual.pins import PinHeader
from pi_app.devices.virtual.spi_oled import SpiOled

OLEDS: dict[str, Callable[[int], Oled]] = {"sh1106": Sh1106, "ssd1306": Ssd1306}


class ScreenWiring:
    """This holds the emulated screens, behind a multiplexer, straight on I2C, or on SPI."""

    def __init__(self, settings: Settings, header: PinHeader, written: Callable[[], None]) -> None:
        self._settings, screens = settings, settings.screens
        self.chips = {n: OLEDS[screens.controller_of(n)](n) for n in settings.wired_screens}
        self.multiplexer = Tca9548a() if settings.has_multiplexer else None
        self.bus = Bus(self.multiplexer, screens.multiplexer, written)
        self.spi: dict[int, SpiOled] = {}
        if self.multiplexer and screens.reset_pin is not None:
            header.wired(screens.reset_pin).load = self.multiplexer.reset_line
        if self.chips and screens.connection == "spi":
            dc = header.pin(screens.spi_dc_pin)
            reset = None if screens.spi_reset_pin is None else header.wired(screens.spi_reset_pin)
            if reset is not None:
                reset.load = self._reset_line
            for number, chip in self.chips.items():
                self.spi[number] = SpiOled(chip, dc, reset, self.bus.lock, written)
        for number, chip in self.chips.items():
            chip.upside_down = screens.is_upside_down(number)
            self.plug(number, True)

    def plug(self, number: int, plugged: bool) -> None:
        """Connects a screen to its bus, or takes it off."""
        self._require(number)
        address = self._settings.screen_address(number)
        if self.spi:
            self.spi[number].plugged = plugged
        elif plugged:
            self._branch(number)[address] = self.chips[number]
        elif self.multiplexer:
            self._branch(number).clear()
        else:
            self._branch(number).pop(address, None)

    def jam(self, number: int, jammed: bool) -> None:
        """Makes a screen hold SDA low, or let go. On SPI, its device gives errors instead."""
        self._require(number)
        if self.spi:
            self.spi[number].broken = jammed
            return
        jams, which = self.bus.jams, number
        if self.multiplexer:
            jams, which = self.multiplexer.jams, self._settings.screens.channels[number]
        (jams.add if jammed else jams.discard)(which)

    def _require(self, number: int) -> None:
        if number not in self.chips:
            raise KeyError(f"there is no screen {number}; the screens are {sorted(self.chips)}")

    def _branch(self, number: int) -> dict[int, Chip]:
        if self.multiplexer:
            return self.multiplexer.channels[self._settings.screens.channels[number]]
        return self.bus.chips

    def _reset_line(self, high: bool) -> None:
        if not high:
            for chip in self.chips.values():
                chip.power_up()
