"""This drives an LED chain from the pod, with the colours that the table has worked out."""

import gc

from led_frames import CHIPS
from machine import SPI, Pin
from pod_protocol import MOST_LEDS

CLOCK, DATA = 14, 15


class Lights:
    def __init__(self) -> None:
        self._values = bytearray(3 * MOST_LEDS)
        self._chip, self._count = "", 0

    def store(self, at: int, values: bytes) -> None:
        if at + len(values) <= len(self._values):
            self._values[at : at + len(values)] = values

    def show(self, chip: bytes, count: int) -> None:
        name = "".join(chr(byte) for byte in chip)
        if name not in CHIPS or count > MOST_LEDS:
            return
        if name != self._chip:
            gc.collect()  # so that what the encoder keeps leaves one free block for its frames
            # SPI1 also takes GP8 for its input, so that pin is left free.
            self._spi = SPI(1, CHIPS[name][1], polarity=0, phase=0, sck=Pin(CLOCK), mosi=Pin(DATA))
        self._chip, self._count = name, count
        self._send(bytes(self._values[: 3 * count]))

    def darken(self) -> None:
        if self._count:
            self._send(bytes(3 * self._count))
            self._count = 0

    def _send(self, values: bytes) -> None:
        self._spi.write(CHIPS[self._chip][0](values))
