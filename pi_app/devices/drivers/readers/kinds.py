"""This lists how the kinds of reader differ, apart from their frames."""

from collections.abc import Mapping
from typing import NamedTuple

from pi_app.devices.drivers.readers.frames import pn532_frame
from pi_app.devices.drivers.readers.sketch_lines import UID_BYTES


class ReaderKind(NamedTuple):
    """This describes how one kind of reader behaves."""

    name: str
    bauds: tuple[int, ...] = ()
    """A reader that is on no serial port has none."""
    id_bytes: tuple[int, ...] = UID_BYTES
    gone_after: float = 0.6
    """A tag has left once it has not been read for this many seconds."""
    speaks_when_idle: bool = False
    on_header: bool = False
    """If true, "auto" may look for it on the Pi's own UART."""
    keeps_lines: bool = False
    """If true, it saves what it said while nobody listened, for the next host."""
    phantoms: bool = False
    """If true, it makes lone frames with a good checksum out of noise."""


KINDS: Mapping[str, ReaderKind] = {
    "rdm6300": ReaderKind(
        "an RDM6300, ID-12 or ID-20", (9600,), id_bytes=(5,), on_header=True, phantoms=True
    ),
    "pn532": ReaderKind("a PN532", (115200,), speaks_when_idle=True, on_header=True),
    # Many sketches pause for a second after each reading.
    "lines": ReaderKind("an Arduino sketch", (9600, 115200), gone_after=1.2),
    "bridge": ReaderKind("the Pico bridge", (115200,), speaks_when_idle=True, keeps_lines=True),
    "rc522": ReaderKind("an RC522"),
    "pod": ReaderKind("an RC522 on a USB pod"),
    "keyboard": ReaderKind("a keyboard-style reader", id_bytes=(4,)),
}

PN532_WAKE = b"\x55\x55" + bytes(14) + pn532_frame(b"\xd4\x14\x01\x14\x01")
"""This wakes the chip, then sends SAMConfiguration for normal mode."""
PN532_POLL = pn532_frame(b"\xd4\x4a\x01\x00")
"""This is InListPassiveTarget for one type A tag. The chip acknowledges, and answers at a tag.

The next command replaces one that still waits. Aborting it first, with an ACK, can lose that one.
"""
