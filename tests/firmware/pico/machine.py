"""The Pico's `machine`, wired as the bridge's README says."""

import world
from mfrc522_chip import Mistake

levels = {}


class Pin:
    OUT = 1

    def __init__(self, name, mode=None, value=None):
        self.name, self.mode = name, mode
        if value is not None:
            self.value(value)

    def value(self, level):
        if self.mode != Pin.OUT:
            raise Mistake("not an output")
        if self.name == 17 and level:
            SPI.used = False
        if self.name == 20 and world.reset_wired:
            world.chip.reset_pin(level)
        if self.name == "LED" and level != levels.get("LED", False):
            world.led.append(level)
        levels[self.name] = level


class SPI:
    used = False

    def __init__(self, bus, baudrate, *, polarity, phase, sck, mosi, miso):
        if (bus, polarity, phase, sck.name, mosi.name, miso.name) != (0, 0, 0, 18, 19, 16):
            raise Mistake("wrong SPI mode or pins")
        if baudrate > 10_000_000:
            raise Mistake("SPI too fast")
        self.baudrate = baudrate

    def write_readinto(self, sent, received):
        if levels.get(17) != 0 or SPI.used or len(sent) != len(received):
            raise Mistake("each transfer needs its own chip select")
        SPI.used = True
        if world.spi_error:
            raise OSError(5)
        world.advance(50 + len(sent) * 8_000_000 // self.baudrate)
        received[:] = bytes(world.chip.transfer(sent))


class WDT:
    def __init__(self, *, timeout):
        if timeout > 8388:
            raise Mistake("an RP2040's watchdog cannot count that far")
        world.watchdog_ms = timeout
        self.feed()

    def feed(self):
        world.fed_at = world.chip.now


class Memory:
    def __setitem__(self, address, value):
        if (address, value) != ({"RP2040": 0x4005B000, "RP2350": 0x400DB000}[world.board], 1 << 30):
            raise Mistake("stray write to memory")
        world.watchdog_ms = None


mem32 = Memory()


def reset():
    raise world.Over("reset")
