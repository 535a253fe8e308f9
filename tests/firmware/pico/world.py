"""The bench around the Pico: a virtual clock, and a script of things that happen at set times."""

import os

from mfrc522_chip import Card, Chip


class Over(BaseException):
    """The run has ended, for the reason given."""


chip = Chip()
script = []
output = None
sizes = []  # (ms, bytes of output so far)
led = []
reset_wired = True
board = "RP2040"
spi_error = False
watchdog_ms = None
fed_at = 0


def note_output():
    size = os.stat(output)[6] if output else 0
    if not sizes or sizes[-1][1] != size:
        sizes.append((chip.now // 1000, size))


def advance(us):
    chip.now += us
    if watchdog_ms and chip.now - fed_at > watchdog_ms * 1000:
        raise Over("watchdog")
    while script and script[0][0] * 1000 <= chip.now:
        happen(*script.pop(0)[1:])


def happen(what, value=None):
    if what == "hold":
        chip.cards = [Card(bytes.fromhex(uid), chip.now) for uid in value.split()]
    elif what == "unplug":
        chip.floating = value
    elif what == "plug":
        chip.floating = None
        chip.reset()
    elif what == "brownout":
        chip.reset()
    elif what in ("fault", "damage", "blind_to_collisions"):
        setattr(chip, what, value)
    elif what in ("reset_wired", "board", "spi_error"):
        globals()[what] = value
    elif what == "freeze":
        advance(value * 1000)
    elif what == "ctrl-c":
        raise KeyboardInterrupt
    else:
        raise Over(what)
