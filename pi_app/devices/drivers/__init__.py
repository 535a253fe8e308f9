"""Buttons, screens and lights: the only users of the hardware libraries."""
