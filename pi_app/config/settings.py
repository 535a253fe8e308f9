"""Defines every setting, with the reference build as its default. This is the one pin map."""

from collections.abc import Collection, Mapping
from dataclasses import field, fields, replace
from typing import Literal

from pi_app.model.frozen import frozen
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

KitName = Literal[
    "reference",
    "breadboard",
    "adafruit-oled-bonnet",
    "waveshare-oled-hat",
    "screen-and-phones",
    "usb-pods",
]
Controller = Literal["sh1106", "ssd1306"]
ReaderName = Literal["none", "rdm6300", "pn532", "lines", "bridge", "rc522", "keyboard", "pod"]
Pace = Literal["slow", "normal", "fast", "wait"]


@frozen
class TableSettings:
    language: str = field(default="en", metadata={"choices": LANGUAGES, "spell": find_language})
    pace: Pace = "normal"
    board: Literal["auto", "paper", "screen"] = "auto"
    """What moves the pieces: hands, or the pages. `Settings.on_paper` gives the one in force."""
    lessons: bool = True
    """Whether a game explains its ideas to a player who has not met them."""
    pods: tuple[int, ...] = (1, 2, 3, 4, 5, 6)
    """The seats that have a pod."""
    screenless_pods: tuple[int, ...] = ()
    """Those of `pods` that are only buttons. The table's own screen shows their prompts."""
    dim_minutes: int = 5
    sleep_minutes: int = 20
    """With no press for this long, the table dims, and then goes dark. 0 is never."""
    names: str = ""
    """A file of the house's own names, relative to the settings file."""
    kit: KitName = "reference"
    """The defaults that the other settings start from, which `config.kits` lists."""


@frozen
class UsbSettings:
    pods: tuple[int, ...] = ()
    """Those of `table.pods` that plug into USB. Any of them may be left unplugged."""
    devices: str = "auto"
    """The serial devices that may be pods: every Pico that runs MicroPython, or a glob."""


@frozen
class ButtonSettings:
    library: Literal["lgpio", "rpigpio"] = "lgpio"
    pins: Mapping[int, tuple[int, int, int]] = field(default_factory=lambda: dict(BUTTON_PINS))
    hold_seconds: float = 0.6


@frozen
class ScreenSettings:
    controller: Controller = "sh1106"
    controllers: Mapping[int, Controller] = field(default_factory=dict)
    """Screens of the other kind, by seat; 0 is the public screen."""
    public: bool = True
    brightness: int = 75
    """Percent."""
    upside_down: bool | tuple[int, ...] = False
    """Whether every screen is fitted upside down, or a list of those that are."""
    connection: Literal["i2c", "spi"] = "i2c"
    bus: int = 1
    """The I2C bus."""
    address: int = 0x3C
    addresses: Mapping[int, int] = field(default_factory=dict)
    """Screens at another address, by seat. `Settings.screen_address` gives the one in force."""
    multiplexer: int | None = 0x70
    reset_pin: int | None = 8
    """The multiplexer's."""
    channels: Mapping[int, int] = field(
        default_factory=lambda: {1: 0, 2: 1, 3: 2, 4: 3, 5: 4, 6: 5, 0: 6}
    )
    """The multiplexer channel of each screen."""
    spi_bus: int = 0
    spi_chip_selects: Mapping[int, int] = field(default_factory=dict)
    """By seat. `Settings.screen_chip_select` gives the one in force."""
    spi_dc_pin: int = 24
    spi_reset_pin: int | None = 25

    def controller_of(self, screen: int) -> Controller:
        """Returns the kind of chip that a screen has."""
        return self.controllers.get(screen, self.controller)

    def is_upside_down(self, screen: int) -> bool:
        """Returns whether a screen's picture must be turned."""
        turned = self.upside_down
        return turned if isinstance(turned, bool) else screen in turned


@frozen
class LightSettings:
    chip: Literal["sk9822", "apa102", "ws2812b", "ws2811", "ws2801", "gpio", "none"] = "sk9822"
    connection: Literal["header", "pod"] = "header"
    """Whether a chain is on the Pi's own SPI bus, or on that of a USB pod."""
    bus: int = 0
    pins: Mapping[str, int] = field(default_factory=dict)
    """With the chip "gpio", the pin of each plain LED, by the LED's name."""
    segments: tuple[str, ...] = DEFAULT_SEGMENTS
    skip: tuple[int, ...] = ()
    """Positions in the string, from 1, that light nothing."""
    pitch_mm: int = 150
    """The wire between neighbouring LEDs. Under 50, they are on a strip."""
    swap_boards: bool = False
    """The boards take turns on one plug, after the dice if there are any."""
    board_skip: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """As `skip`, for each board that is swapped."""
    cluedo_box: tuple[str, ...] = ()
    """The rooms of a box of one's own, in the order that the string passes them."""
    colour_order: Literal["chip", "rgb", "rbg", "grb", "gbr", "brg", "bgr"] = "chip"
    """The order on the wire. "chip" is the one in the chip's datasheet."""
    brightness: int = 60
    """Percent."""
    max_milliamps: int = 750
    """hardware/electrics.md works this out from the fuse."""

    @property
    def own_boxes(self) -> Mapping[str, tuple[str, ...]]:
        """Returns each `<game>_box` setting that is set, by its game's id."""
        keys = (part.name for part in fields(self) if part.name.endswith("_box"))
        return {key.removesuffix("_box"): getattr(self, key) for key in keys if getattr(self, key)}

    @property
    def wire_order(self) -> str:
        if self.colour_order != "chip":
            return self.colour_order
        return {"ws2812b": "grb", "sk9822": "bgr", "apa102": "bgr"}.get(self.chip, "rgb")

    @property
    def on_spi(self) -> bool:
        """Returns whether the lights are a chain on an SPI bus."""
        return self.chip not in ("gpio", "none")

    @property
    def on_a_pod(self) -> bool:
        """Returns whether the lights are a chain that a USB pod drives."""
        return self.on_spi and self.connection == "pod"

    @property
    def on_header_spi(self) -> bool:
        """Returns whether the lights are a chain that the Pi drives itself."""
        return self.on_spi and self.connection == "header"

    @property
    def strip_pitch(self) -> float | None:
        """Returns the exact millimetres between a strip's LEDs, or None for a string."""
        if self.pitch_mm >= 50:
            return None
        sold = (1000 / per_metre for per_metre in (30, 60, 144))
        return next((pitch for pitch in sold if abs(pitch - self.pitch_mm) < 0.7), self.pitch_mm)


@frozen
class ReaderSettings:
    kind: ReaderName = "none"
    device: str = "auto"
    """A serial device, a keyboard-style reader's input device, or "auto" to look for one."""
    bus: int = 0
    """An RC522's SPI bus."""
    chip_select: int = 0
    reset_pin: int | None = 25

    @property
    def serial(self) -> bool:
        """Returns whether the reader is on a serial port."""
        return self.kind not in ("none", "rc522", "keyboard", "pod")


@frozen
class WebSettings:
    lan: bool = False
    """Phones on the home network may take seats."""
    kiosk: bool = False
    """Serve the kiosk page to this machine, even with `lan` off."""
    touch: bool = False
    """This machine's own screen is a controller, in place of the kiosk page."""
    port: int = 8606

    @property
    def on(self) -> bool:
        return self.lan or self.kiosk or self.touch


@frozen
class SoundSettings:
    on: bool = True
    buzzer_pin: int | None = 18


@frozen
class NarratorSettings:
    on: bool = False
    voice: str = ""
    """A Piper voice's .onnx file. With none, espeak-ng speaks."""
    device: str = ""
    """The ALSA device to speak through. With none, it is the system's default."""


@frozen
class Settings:
    table: TableSettings = field(default_factory=TableSettings)
    usb: UsbSettings = field(default_factory=UsbSettings)
    buttons: ButtonSettings = field(default_factory=ButtonSettings)
    screens: ScreenSettings = field(default_factory=ScreenSettings)
    lights: LightSettings = field(default_factory=LightSettings)
    reader: ReaderSettings = field(default_factory=ReaderSettings)
    web: WebSettings = field(default_factory=WebSettings)
    sound: SoundSettings = field(default_factory=SoundSettings)
    narrator: NarratorSettings = field(default_factory=NarratorSettings)
    names: Names = ()
    """From the file that `table.names` gives."""

    @property
    def on_paper(self) -> bool:
        """Returns whether hands move the pieces. Unless set, they do where pods or lights are."""
        if self.table.board != "auto":
            return self.table.board == "paper"
        return bool(self.table.pods) or self.lights.chip != "none"

    @property
    def screen_numbers(self) -> tuple[int, ...]:
        pods = tuple(pod for pod in self.table.pods if pod not in self.table.screenless_pods)
        return (*pods, 0) if self.screens.public else pods

    @property
    def uses_usb(self) -> bool:
        """Returns whether the table looks for USB pods: for a seat, the reader or the lights."""
        return bool(self.usb.pods) or self.reader.kind == "pod" or self.lights.on_a_pod

    @property
    def wired_pods(self) -> tuple[int, ...]:
        """Returns the pods whose buttons are on the Pi's pins."""
        return tuple(pod for pod in self.table.pods if pod not in self.usb.pods)

    @property
    def wired_screens(self) -> tuple[int, ...]:
        """Returns the screens that are on the Pi's I2C or SPI bus."""
        return tuple(number for number in self.screen_numbers if number not in self.usb.pods)

    @property
    def has_multiplexer(self) -> bool:
        """Returns whether any screen is behind a multiplexer."""
        on_i2c = bool(self.wired_screens) and self.screens.connection == "i2c"
        return on_i2c and self.screens.multiplexer is not None

    def with_usb_pods(self, plugged: Collection[int]) -> "Settings":
        """Returns these settings without the USB pods of any other seats."""
        pods = tuple(pod for pod in self.table.pods if pod in plugged or pod in self.wired_pods)
        usb = replace(self.usb, pods=tuple(pod for pod in self.usb.pods if pod in plugged))
        return replace(self, table=replace(self.table, pods=pods), usb=usb)

    def screen_address(self, screen: int) -> int:
        """Returns a screen's I2C address. With no multiplexer, a second one has the other."""
        given, usual = self.screens.addresses, self.screens.address
        if self.has_multiplexer:
            return given.get(screen, usual)
        return self._place(screen, given, (usual, usual ^ 1))

    def screen_chip_select(self, screen: int) -> int:
        """Returns an SPI screen's chip select. Unless set, the first has 0 and the second 1."""
        return self._place(screen, self.screens.spi_chip_selects, (0, 1))

    def _place(self, screen: int, given: Mapping[int, int], places: tuple[int, int]) -> int:
        """Returns the place given to a screen, or else the next that no screen was given."""
        if screen in given:
            return given[screen]
        free = [place for place in places if place not in map(given.get, self.wired_screens)]
        unplaced = [number for number in self.wired_screens if number not in given]
        return dict(zip(unplaced, free, strict=False)).get(screen, places[0])


SECTIONS = tuple(part.name for part in fields(Settings) if part.name != "names")
"""What the settings file can hold."""
