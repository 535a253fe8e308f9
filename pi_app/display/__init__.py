"""Turns a page into the 128 by 64 pixels of one screen. Nothing here knows of a bus or a game."""

from pi_app.display.font import can_draw, text_width
from pi_app.display.frame import BLANK, HEIGHT, WIDTH, Frame
from pi_app.display.screen import reading_time, render, render_parts, seconds_to_read

__all__ = [
    "BLANK",
    "HEIGHT",
    "WIDTH",
    "Frame",
    "can_draw",
    "reading_time",
    "render",
    "render_parts",
    "seconds_to_read",
    "text_width",
]
