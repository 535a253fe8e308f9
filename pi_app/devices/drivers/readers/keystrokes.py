"""This turns a keyboard-style reader's key events into lines and ids, with no I/O and no clock.

Key codes name places on the keyboard, so the Pi's layout makes no difference.
"""

import struct

EVENT = struct.Struct("llHHi")
"""This is Linux's `input_event`: seconds, microseconds, type, code and value."""
EV_SYN, EV_KEY, SYN_DROPPED, KEY_DOWN = 0, 1, 3, 1
ENTER, KEYPAD_ENTER = 28, 96
DIGITS = dict(zip(range(2, 12), "1234567890", strict=True))
KEYS = {
    **DIGITS,
    **dict(zip((79, 80, 81, 75, 76, 77, 71, 72, 73, 82), "1234567890", strict=True)),
    **dict(zip((30, 48, 46, 32, 18, 33), "ABCDEF", strict=True)),
}
_SILENT = (42, 54, 58, 69)  # the shifts, Caps Lock and Num Lock
LONGEST_GAP = 1.0
"""A key that comes this many seconds after the last one begins a new line."""
LONGEST_LINE = 40


def can_type_a_number(key_bits: int) -> bool:
    """Returns whether a device with this bitmap of keys has the digits and Enter."""
    return all(key_bits >> code & 1 for code in (*DIGITS, ENTER))


def typed_id(line: str) -> str:
    """Returns the eight hex digits that a line of ten decimal digits stands for, or else ""."""
    return f"{int(line):08X}" if len(line) == 10 and line.isdigit() and int(line) < 1 << 32 else ""


class TypedLines:
    """This is fed whole events, and returns the lines that they end. Any other key reads as ?."""

    def __init__(self) -> None:
        self.unfinished = ""
        self._last_at = 0.0

    def feed(self, data: bytes) -> list[str]:
        lines = []
        for seconds, microseconds, kind, code, value in EVENT.iter_unpack(data):
            lost = (kind, code) == (EV_SYN, SYN_DROPPED)
            if not lost and (kind != EV_KEY or value != KEY_DOWN or code in _SILENT):
                continue
            at = seconds + microseconds / 1e6
            if abs(at - self._last_at) >= LONGEST_GAP:
                self.unfinished = ""
            self._last_at = at
            if code not in (ENTER, KEYPAD_ENTER):
                key = "?" if lost else KEYS.get(code, "?")
                self.unfinished = (self.unfinished + key)[:LONGEST_LINE]
            elif self.unfinished:
                lines.append(self.unfinished)
                self.unfinished = ""
        return lines
