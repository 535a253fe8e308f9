"""What a player can do with a pod, once the contacts have been debounced."""

from enum import StrEnum

from pi_app.model.frozen import frozen


class Button(StrEnum):
    LEFT = "left"
    OK = "ok"
    RIGHT = "right"


@frozen
class Press:
    """A button went down."""

    pod: int
    button: Button


@frozen
class Hold:
    """The button of an earlier `Press` has stayed down."""

    pod: int
    button: Button
