"""What can be wrong with the table, as the drivers and the journal report it."""

from dataclasses import dataclass
from typing import Literal

from pi_app.buttons import Button

Kind = Literal[
    "screen", "jam", "multiplexer", "lights", "button", "saving", "reader",
    "unplugged", "old_pod", "new_pod",
]  # fmt: skip


@dataclass(frozen=True, order=True)
class Fault:
    kind: Kind
    """`screen` does not answer; `jam` is a pod that holds SDA low; `button` is stuck down.
    `unplugged` is a USB pod that someone plays on. `old_pod` and `new_pod` have other firmware."""
    pod: int = 0
    """For `screen`, `jam`, `button` and `unplugged`. Screen 0 is the public one."""
    button: Button = Button.OK
