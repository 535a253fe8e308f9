"""This leaves the screens dark once the service is gone, or showing why it cannot start.

An OLED keeps its picture with no program behind it. That is a danger after a crash, when the
picture may be a hand of cards, and just what is wanted for an error.
"""

import re

from pi_app.config.settings import Settings
from pi_app.devices.builder import build_lights, build_screens, build_sound
from pi_app.devices.drivers.wires import Wires
from pi_app.display import Frame, render
from pi_app.prompts import Page, Prompt
from pi_app.text import Phrase, Text

MOST_WRITES = 500
_FOLDERS = re.compile(r"(?<![\w/])/(?!dev/)(?:[^\s/]+/)+(?=[^\s/])")


def blank_outputs(wires: Wires, settings: Settings) -> None:
    """Silences the buzzer and switches the screens and lights off, whatever they held."""
    build_sound(wires, settings).close()
    build_screens(wires, settings).close()
    build_lights(wires, settings).close()


def show_refusal(wires: Wires, settings: Settings, kind: str, cause: str) -> None:
    """Leaves the reason lit on every screen. `kind` is a table in the catalogue `service`."""
    pixels = refusal(kind, cause, settings.table.language).pixels
    screens = build_screens(wires, settings)
    for number in settings.wired_screens:
        screens.show(number, pixels)
    # Time stands still, so a screen that does not answer is not tried again.
    for _ in range(MOST_WRITES):
        if not screens.pump(0.0):
            break


def refusal(kind: str, cause: str, language: str) -> Frame:
    """Draws why the table cannot start, and where to read more if there is room."""
    cause = _FOLDERS.sub("", " ".join(cause.split()))[:400]

    def drawn(*lines: Phrase) -> Frame:
        prompt = Prompt("refusal", Text(f"service.{kind}.title"), lines)
        return render(Page(prompt, 0, language, None))

    advised = drawn(cause, Text(f"service.{kind}.advice"))
    return advised if advised.fits else drawn(cause)
