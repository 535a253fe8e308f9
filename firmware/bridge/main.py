"""The bridge: look for a tag ten times a second, and tell the host. MicroPython runs it at boot."""

from time import sleep_ms, sleep_us, ticks_add, ticks_diff, ticks_ms

from link import Link
from machine import Pin
from mfrc522 import Mfrc522
from reader import POLL_MS, open_chip
from watchdog import Watchdog, supervise

BEAT_MS = 1000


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


if __name__ == "__main__":
    supervise(serve)
