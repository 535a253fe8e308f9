"""These modules drive card readers. Whatever the kind, the table gets the same taps."""

# Former names, until their last users have moved.
from pi_app.devices.drivers.readers.reader import SerialReader as Reader

__all__ = ["Reader"]
