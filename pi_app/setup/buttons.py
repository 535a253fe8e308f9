"""This finds the pin of each button, by listening to every free pin while someone presses it."""

from contextlib import suppress
from typing import Any

from pi_app.buttons import Button
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.gpio import claim_input
from pi_app.errors import ParlourError
from pi_app.setup.asking import choose
from pi_app.setup.hardware import Hardware
from pi_app.setup.settings_file import settings_of
from pi_app.setup.settings_text import Values

WAIT_SECONDS = 20
_POLL_SECONDS = 0.005
_POLLS_DOWN = 3
"""A pin must read low this many times running, since a long wire picks up spikes."""


def find_buttons(hardware: Hardware, values: Values) -> Values:
    """Returns the pins of each pod."""
    settings = settings_of(values)
    if not settings.wired_pods:
        return {}
    needs = wiring(settings)
    taken = {use.pin for use in needs.pins if use.part != "buttons"}
    if settings.screens.connection == "spi":
        taken |= {7, 9}
    held = hardware.held_pins()
    found: Values = {}
    with hardware.pins(settings) as factory:
        pins: dict[int, Any] = {}
        for number in sorted(set(range(4, 28)) - taken - held):
            with suppress(ParlourError):  # something else has it
                pins[number] = claim_input(factory, number, "a button")
        for pod in settings.wired_pods:
            found[f"buttons.pins.{pod}"] = chosen = []
            for button, usual in zip(Button, settings.buttons.pins[pod], strict=True):
                pin = _find(hardware, pins, pod, button, None if usual in taken else usual)
                chosen.append(pin)
                taken.add(pin)
                pins.pop(pin, None)
    return found


def _find(
    hardware: Hardware, pins: dict[int, Any], pod: int, button: Button, usual: int | None
) -> int:
    while True:
        if (pin := _next_press(hardware, pins, pod, button)) is not None:
            print(f"It is on GPIO {pin}.")
            return pin
        print("Nothing was pressed.")
        if usual is not None and usual not in pins:
            print(f"Its usual pin, GPIO {usual}, is held by something else at the moment.")
        choices: dict[str, int | None] = {"Try again": None}
        if usual is not None:
            choices[f"Go on, and expect it on GPIO {usual}"] = usual
        pin = choose("A button must join a free pin to ground. What now?", choices)
        if pin is not None:
            return pin


def _next_press(hardware: Hardware, pins: dict[int, Any], pod: int, button: Button) -> int | None:
    """Asks for a press, and returns the first pin to go low. One that is low must first rise."""
    polls_down = {number: 0 for number, pin in pins.items() if pin.state}
    name = "OK" if button is Button.OK else button.value
    joystick = " (on a joystick, press it in)" if (pod, button) == (1, Button.OK) else ""
    print(f"Press pod {pod}'s {name} button{joystick}.", end=" ", flush=True)
    hardware.asked_to_press(pod, button)
    until = hardware.now() + WAIT_SECONDS
    while hardware.now() < until:
        for number, pin in pins.items():
            if pin.state:
                polls_down[number] = 0
            elif number in polls_down:
                polls_down[number] += 1
                if polls_down[number] == _POLLS_DOWN:
                    return number
        hardware.pause(_POLL_SECONDS)
    return None
