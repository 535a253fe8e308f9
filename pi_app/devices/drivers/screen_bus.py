"""A screen bus is the way to the OLED chips. `OledScreens` does the rest, on any such bus."""

from enum import Enum, auto
from typing import TYPE_CHECKING, Protocol

from pi_app.config.settings import Controller, Settings

if TYPE_CHECKING:
    from pi_app.devices.drivers.panels import Panel


def screen_channel(settings: Settings, screen: int) -> int:
    """Returns the channel that selects a screen. With no multiplexer, it is the screen's number."""
    return settings.screens.channels[screen] if settings.has_multiplexer else screen


class BusState(Enum):
    """An attempt to recover the bus ends in one of these."""

    FINE = auto()
    FREED = auto()
    """The bus was blocked until the reset line dropped the channel."""
    JAMMED = auto()
    """The `last` channel blocks the bus, and there is no reset line to drop it with."""
    DEAD = auto()


class ScreenBus(Protocol):
    """This reaches one screen at a time, by its channel. A failed transfer raises."""

    @property
    def last(self) -> int | None:
        """Returns the channel that was selected last."""

    def select(self, channel: int) -> None:
        """Connects this channel and no other, or raises `OSError`."""

    def connected(self) -> frozenset[int]:
        """Returns every channel that would receive a write now."""

    def set_up(self, controller: Controller) -> "Panel":
        """Configures the selected screen and returns its panel, which is still dark."""

    def darken(self) -> None:
        """Switches the selected screen off, whether or not it has been set up."""

    def rest(self) -> None:
        """Prepares the bus for a time with nothing to send."""

    def recover(self) -> BusState:
        """Tries to make the bus usable after a failure, and returns how that went."""

    def close(self) -> None:
        """Disconnects every screen."""
