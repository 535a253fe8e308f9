"""Card readers on a serial port. Whatever the kind, the table gets the same taps."""

from pi_app.devices.drivers.readers.reader import Reader

__all__ = ["Reader"]
