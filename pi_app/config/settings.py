"""Defines every setting, with the reference build as its default. This is the one pin map."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Literal

from pi_app.text import Names
from pi_app.words import LANGUAGES, find_language

BUTTON_PINS: Mapping[int, tuple[int, int, int]] = {
    1: (4, 17, 27),
    2: (22, 23, 24),
    3: (25, 9, 7),
    4: (5, 6, 12),
    5: (13, 19, 16),
    6: (26, 20, 21),
}
"""BCM numbers of left, OK and right on each pod."""

DEFAULT_SEGMENTS = ("auto",)
"""Stands for the boards in the order that their games declare, and the dice.
`devices.led_layout.segments` spells it out."""

Controller = Literal["sh1106", "ssd1306"]
Pace = Literal["slow", "normal", "fast"]


@dataclass(frozen=True)
class TableSettings:
    language: str = field(default="en", metadata={"choices": LANGUAGES, "spell": find_language})
    pace: Pace = "normal"
    pods: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    """The seats that have a pod."""
    dim_minutes: int = 5
    sleep_minutes: int = 20
    """With no press for this long, the table dims, and then goes dark. 0 is never."""
    names: str = ""
    """A file of the house's own names, relative to the settings file."""


@dataclass(frozen=True)
class ButtonSettings:
    library: Literal["lgpio", "rpigpio"] = "lgpio"
    pins: Mapping[int, tuple[int, int, int]] = field(default_factory=lambda: dict(BUTTON_PINS))
    hold_seconds: float = 0.6


@dataclass(frozen=True)
class ScreenSettings:
    controller: Controller = "sh1106"
    controllers: Mapping[int, Controller] = field(default_factory=dict)
    """Screens of the other kind, by seat; 0 is the public screen."""
    public: bool = True
    brightness: int = 75
    """Percent."""
    bus: int = 1
    address: int = 0x3C
    multiplexer: int = 0x70
    reset_pin: int | None = 8
    channels: Mapping[int, int] = field(
        default_factory=lambda: {1: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 0: 6}
    )
    """The multiplexer channel of each screen."""


@dataclass(frozen=True)
class LightSettings:
    chip: Literal["sk9822", "apa102", "ws2812b", "none"] = "sk9822"
    bus: int = 0
    segments: tuple[str, ...] = DEFAULT_SEGMENTS
    skip: tuple[int, ...] = ()
    """Positions in the string, from 1, that light nothing."""
    pitch_mm: int = 150
    """The wire between neighbouring LEDs."""
    swap_boards: bool = False
    """The boards take turns on one plug, after the dice if there are any."""
    board_skip: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """As `skip`, for each board that is swapped."""
    cluedo_box: tuple[str, ...] = ()
    """The rooms of a box of one's own, in the order that the string passes them."""
    colour_order: Literal["chip", "rgb", "rbg", "grb", "gbr", "brg", "bgr"] = "chip"
    """The order on the wire. A WS2812B's own is grb, and the others' bgr."""
    brightness: int = 60
    """Percent."""
    max_milliamps: int = 1500

    @property
    def own_boxes(self) -> Mapping[str, tuple[str, ...]]:
        """Returns each `<game>_box` setting that is set, by its game's id."""
        keys = (part.name for part in fields(self) if part.name.endswith("_box"))
        return {key.removesuffix("_box"): getattr(self, key) for key in keys if getattr(self, key)}

    @property
    def wire_order(self) -> str:
        if self.colour_order != "chip":
            return self.colour_order
        return "grb" if self.chip == "ws2812b" else "bgr"


@dataclass(frozen=True)
class ReaderSettings:
    kind: Literal["none", "rdm6300", "pn532", "lines", "bridge"] = "none"
    device: str = "auto"
    """A serial device, or "auto" to look for one."""


@dataclass(frozen=True)
class WebSettings:
    lan: bool = False
    """Phones on the home network may take seats."""
    kiosk: bool = False
    """Serve the kiosk page to this machine, even with `lan` off."""
    port: int = 8606

    @property
    def on(self) -> bool:
        return self.lan or self.kiosk


@dataclass(frozen=True)
class SoundSettings:
    on: bool = True
    buzzer_pin: int | None = 18


@dataclass(frozen=True)
class Settings:
    table: TableSettings = field(default_factory=TableSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    screens: ScreenSettings = field(default_factory=ScreenSettings)
    lights: LightSettings = field(default_factory=LightSettings)
    reader: ReaderSettings = field(default_factory=ReaderSettings)
    web: WebSettings = field(default_factory=WebSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    names: Names = ()
    """From the file that `table.names` gives."""

    @property
    def screen_numbers(self) -> tuple[int, ...]:
        return (*self.table.pods, 0) if self.screens.public else self.table.pods


SECTIONS = tuple(part.name for part in fields(Settings) if part.name != "names")
"""What the settings file can hold."""
