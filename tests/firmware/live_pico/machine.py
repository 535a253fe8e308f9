"""A pod's `machine` in real time. Its buses lead to the test, which has the emulated chips.

POD is the Pico's id, then a socket for the buses, and a pipe of lines that say what hands do.
"""

import _thread
import os
import select
import time

from mfrc522_chip import Card, Chip, Mistake

_id, _buses, _hands = os.getenv("POD").split()
buses, hands = open(int(_buses), "r+b"), open(int(_hands), "rb")
news, bus_lock = select.poll(), _thread.allocate_lock()
news.register(hands, select.POLLIN)
levels, chip, born = {}, Chip(), time.ticks_us()
chip.floating = 0  # no reader is fitted until the test says so


def follow_the_hands():
    chip.now = time.ticks_diff(time.ticks_us(), born)
    if news.poll(0):
        what, value = hands.readline().decode().split()
        if what == "reader":
            chip.floating = None
        elif what == "hold":
            chip.cards = [Card(bytes.fromhex(value), chip.now)]
        else:
            levels[int(what)] = int(value)


def exchange(what, number, data=b""):
    with bus_lock:
        buses.write(what + number.to_bytes(4, "big") + len(data).to_bytes(2, "big") + data)
        acknowledged, byte = buses.read(2)
    if not acknowledged:
        raise OSError(5)
    return bytes((byte,))


class Pin:
    IN, OUT, PULL_UP = range(3)

    def __init__(self, name, mode=None, pull=None, value=None):
        if mode == Pin.IN and pull != Pin.PULL_UP:
            raise Mistake("a button needs a pull-up")
        self.name = name

    def value(self, level=None):
        if level is None:
            follow_the_hands()
            return levels.get(self.name, 1)
        if self.name == 20:
            chip.reset_pin(level)
        return None


class I2C:
    def __init__(self, bus, *, sda, scl, freq, timeout):
        if (bus, sda.name, scl.name) != (0, 4, 5) or freq > 400_000:
            raise Mistake("wrong I2C pins or speed")

    def writeto(self, address, data):
        exchange(b"W", address, data)

    def readfrom(self, address, count):
        return exchange(b"R", address)


class SPI:
    def __init__(self, bus, baudrate, *, polarity, phase, sck, mosi, miso=None):
        if (bus, sck.name, mosi.name) not in ((0, 18, 19), (1, 14, 15)) or polarity or phase:
            raise Mistake("wrong SPI mode or pins")
        self.baudrate = baudrate

    def write(self, data):
        exchange(b"S", self.baudrate, data)

    def write_readinto(self, sent, received):
        follow_the_hands()
        received[:] = bytes(chip.transfer(sent))


class Timer:
    """A thread, since the unix port has no timer that runs while a read waits."""

    def __init__(self, *, period, callback):
        self.running = True
        _thread.start_new_thread(self.run, (period, callback))

    def run(self, period, callback):
        while self.running:
            time.sleep_ms(period)
            callback(self)

    def deinit(self):
        self.running = False


class WDT:
    def __init__(self, *, timeout):
        pass

    def feed(self):
        pass


mem32 = {}


def unique_id():
    return bytes.fromhex(_id)


def reset():
    raise SystemExit(9)
