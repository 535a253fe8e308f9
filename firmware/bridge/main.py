"""The bridge: look for a tag ten times a second, and tell the host. MicroPython runs it at boot."""

import sys
from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_ms

from link import Link
from machine import SPI, Pin, reset
from mfrc522 import Mfrc522
from watchdog import GRACE_MS, Watchdog

MISO, SELECT, SCK, MOSI, RESET = 16, 17, 18, 19, 20
POLL_MS = 100
BEAT_MS = 1000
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


def poll(chip: Mfrc522) -> bytes:
    """Returns the UID of the tag in the field, sleeping wherever the chip needs time."""
    waits = chip.poll()
    try:
        while True:
            microseconds = next(waits)
            if microseconds < 1000:
                sleep_us(microseconds)
            else:
                sleep_ms(microseconds // 1000)
    except StopIteration as finished:
        return finished.value


def serve(watchdog: Watchdog) -> None:
    chip, link, led = open_chip(), Link(), Pin("LED", Pin.OUT)
    next_beat = ticks_ms()
    while True:
        began = ticks_ms()
        watchdog.feed()
        uid = poll(chip)
        led.value(bool(uid))
        if uid:
            link.send("TAG," + "".join(f"{byte:02X}" for byte in uid))
        if ticks_diff(began, next_beat) >= 0:
            link.send("BEAT,OK" if chip.working else "BEAT,NOCHIP")
            next_beat = ticks_add(next_beat, BEAT_MS)
        sleep_ms(max(1, POLL_MS - ticks_diff(ticks_ms(), began)))


def main() -> None:
    watchdog = Watchdog()
    try:
        try:
            serve(watchdog)
        except Exception as error:
            sys.print_exception(error)
            sleep_ms(GRACE_MS)  # time for Ctrl-C, should it fail at every boot
            reset()
    except KeyboardInterrupt:
        watchdog.stop()


if __name__ == "__main__":
    main()
