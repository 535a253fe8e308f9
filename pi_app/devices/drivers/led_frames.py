"""This encodes colours as the SPI bytes that each kind of LED chain takes.

The Pi and the USB pod both run this file, so it keeps to what MicroPython has. `values` is always
three bytes for each LED, in the order that they go on the wire.
"""

TYPE_CHECKING = False  # MicroPython has no `typing`
if TYPE_CHECKING:
    from collections.abc import Callable

RESET = bytes(240)  # 300 us low
_PULSE_HZ = 6_400_000  # one SPI byte lasts one of the LED's bits
_pulses: "dict[int, list[bytes]]" = {}


def clocked_frame(values: bytes) -> bytes:
    """Encodes for an SK9822 or APA102. Their dimmer stays at full: the APA102's flickers."""
    leds = [b"\xff" + values[at : at + 3] for at in range(0, len(values), 3)]
    return bytes(4) + b"".join(leds) + bytes(4 + (len(leds) + 15) // 16)


def pulse_frame(values: bytes, one: int) -> bytes:
    """Encodes as pulses, where `one` is the SPI byte that makes a long pulse.

    A reset comes first too, as an idle-high line counts as a bit.
    """
    if one not in _pulses:
        # Made with little garbage, which would scatter these lasting bytes over a Pico's memory.
        halves = [bytes(one if n & bit else 0xC0 for bit in (8, 4, 2, 1)) for n in range(16)]
        _pulses[one] = [halves[n >> 4] + halves[n & 15] for n in range(256)]
    pulses = _pulses[one]
    # The frame is made in one piece, since a Pico may have no room for copies of a long one.
    parts = [RESET] * (len(values) + 2)
    for at, value in enumerate(values, 1):
        parts[at] = pulses[value]
    return b"".join(parts)


CHIPS: "dict[str, tuple[Callable[[bytes], bytes], int]]" = {
    "sk9822": (clocked_frame, 2_000_000),  # slow enough for a metre of plain wire
    "apa102": (clocked_frame, 2_000_000),
    # At the 6.25 MHz that a Pi or a Pico makes of this speed, F8 is high for 800 ns, F0 for 640.
    "ws2812b": (lambda values: pulse_frame(values, 0xF8), _PULSE_HZ),
    "ws2811": (lambda values: pulse_frame(values, 0xF0), _PULSE_HZ),
    "ws2801": (bytes, 1_000_000),
}
"""This gives each chip's encoder, and the speed of its bus."""
