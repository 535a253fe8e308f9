"""This lists how the kinds of serial reader differ, apart from their frames."""

from collections.abc import Mapping
from typing import NamedTuple

from pi_app.devices.drivers.readers.frames import pn532_frame


class ReaderKind(NamedTuple):
    """This describes how one kind of serial reader behaves."""

    bauds: tuple[int, ...]
    gone_after: float
    """A tag has left once it has not been read for this many seconds."""
    speaks_when_idle: bool
    on_header: bool
    """If true, "auto" may look for it on the Pi's own UART."""
    keeps_lines: bool = False
    """If true, it saves what it said while nobody listened, for the next host."""


KINDS: Mapping[str, ReaderKind] = {
    "rdm6300": ReaderKind((9600,), 0.6, speaks_when_idle=False, on_header=True),
    "pn532": ReaderKind((115200,), 0.6, speaks_when_idle=True, on_header=True),
    # Many sketches pause for a second after each reading.
    "lines": ReaderKind((9600, 115200), 1.2, speaks_when_idle=False, on_header=False),
    "bridge": ReaderKind((115200,), 0.6, speaks_when_idle=True, on_header=False, keeps_lines=True),
}

PN532_WAKE = b"\x55\x55" + bytes(14) + pn532_frame(b"\xd4\x14\x01\x14\x01")
"""This wakes the chip, then sends SAMConfiguration for normal mode."""
PN532_POLL = pn532_frame(b"\xd4\x4a\x01\x00")
"""This is InListPassiveTarget for one type A tag. The chip acknowledges, and answers at a tag.

The next command replaces one that still waits. Aborting it first, with an ACK, can lose that one.
"""
