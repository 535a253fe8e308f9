"""This connects the MFRC522 driver to the Pico's pins."""

from machine import SPI, Pin
from mfrc522 import Mfrc522

MISO, SELECT, SCK, MOSI, RESET = 16, 17, 18, 19, 20
POLL_MS = 100
PAUSE_US = 500


def open_chip() -> Mfrc522:
    spi = SPI(0, 1_000_000, polarity=0, phase=0, sck=Pin(SCK), mosi=Pin(MOSI), miso=Pin(MISO))
    select = Pin(SELECT, Pin.OUT, value=1)

    def transfer(sent: bytes) -> bytearray:
        received = bytearray(len(sent))
        select.value(0)
        spi.write_readinto(sent, received)
        select.value(1)
        return received

    return Mfrc522(transfer, Pin(RESET, Pin.OUT, value=1).value, PAUSE_US)
