"""This tracks one screen: the picture it should have, what its chip holds, and its failures."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import TYPE_CHECKING

from pi_app.config.settings import Controller
from pi_app.model.faults import Fault

if TYPE_CHECKING:
    from pi_app.devices.drivers.panels import Panel

WIDTH, PAGES = 128, 8

# Starting a new span costs seven bytes on the wire, so a shorter gap is cheaper to resend.
_SPAN = re.compile(rb"[^\0]+(?:\0{1,6}[^\0]+)*")

_BITS_REVERSED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def turned(pixels: bytes) -> bytes:
    """Returns a picture turned upside down."""
    return pixels[::-1].translate(_BITS_REVERSED)


def changed_spans(old: bytes | None, new: bytes) -> Iterator[tuple[int, bytes]]:
    """Yields the first column and the bytes of each stretch of a page that must be sent."""
    if old is None:
        yield 0, new
        return
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    for span in _SPAN.finditer(difference):
        yield span.start(), new[span.start() : span.end()]


@dataclass(eq=False)
class ScreenState:
    """This is what the driver knows about one screen."""

    number: int
    channel: int
    controller: Controller
    wanted: list[bytes] = field(default_factory=lambda: [bytes(WIDTH)] * PAGES)
    urgent: bool = False
    ram: list[bytes | None] = field(default_factory=lambda: [None] * PAGES)
    """This is what the chip's RAM holds, page by page, or None where that is unknown."""
    panel: "Panel | None" = None
    """This is None until the chip has been set up."""
    brightness: int | None = None
    """The screen is lit at this percentage: 0 is dark, and None is unknown."""
    pages_sent: int = 0
    next_page: int = 0
    retry_at: float = -inf
    failures: int = 0
    fault: Fault | None = None

    @property
    def behind(self) -> bool:
        """Returns whether the chip lacks any of the wanted picture."""
        return self.ram != self.wanted

    @property
    def presentable(self) -> bool:
        """Returns whether a dark screen may be lit.

        It waits for the latest picture, unless new ones never stop coming.
        """
        return not self.behind or (self.pages_sent >= 3 * PAGES and None not in self.ram)

    @property
    def rank(self) -> int:
        """Returns the priority: highest after a press, and lowest for a faulty screen."""
        return -1 if self.fault else int(self.urgent)

    def has_work(self, brightness: int) -> bool:
        """Returns whether anything must be sent to this screen."""
        return (
            self.failures > 0 or self.brightness != brightness or (brightness > 0 and self.behind)
        )

    def forget(self) -> None:
        """Drops all that is known of the chip, so that it is set up again and sent whole."""
        self.panel = self.brightness = None
        self.ram = [None] * PAGES
        self.pages_sent = self.next_page = 0

    def refresh(self) -> Iterator[None]:
        """Resends the set-up, then one page at each step. A healthy screen shows no change."""
        panel = self.panel
        assert panel is not None
        panel.configure()
        yield
        for page in range(PAGES):
            panel.write(page, 0, self.ram[page] or self.wanted[page])
            yield
        if self.brightness:
            panel.light(self.brightness)
