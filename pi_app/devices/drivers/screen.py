"""One screen: the picture it should have, what its chip is known to hold, and how it has fared."""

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


def changed_spans(old: bytes | None, new: bytes) -> Iterator[tuple[int, bytes]]:
    """The first column and the bytes of each stretch of a page that must be sent."""
    if old is None:
        yield 0, new
        return
    difference = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new))
    for span in _SPAN.finditer(difference):
        yield span.start(), new[span.start() : span.end()]


@dataclass(eq=False)
class ScreenState:
    number: int
    channel: int
    controller: Controller
    wanted: list[bytes] = field(default_factory=lambda: [bytes(WIDTH)] * PAGES)
    urgent: bool = False
    ram: list[bytes | None] = field(default_factory=lambda: [None] * PAGES)
    """What the chip's RAM holds, page by page; None where that is unknown."""
    panel: "Panel | None" = None
    """None until the chip has been set up."""
    brightness: int | None = None
    """What the glass is lit at: 0 is dark, and None unknown."""
    pages_sent: int = 0
    next_page: int = 0
    retry_at: float = -inf
    failures: int = 0
    fault: Fault | None = None

    @property
    def behind(self) -> bool:
        return self.ram != self.wanted

    @property
    def presentable(self) -> bool:
        """Dark glass waits for the latest picture, unless pictures never stop coming."""
        return not self.behind or (self.pages_sent >= 3 * PAGES and None not in self.ram)

    @property
    def rank(self) -> int:
        """Whoever pressed goes first, and a screen that is only being probed goes last."""
        return -1 if self.fault else int(self.urgent)

    def has_work(self, brightness: int) -> bool:
        return (
            self.failures > 0 or self.brightness != brightness or (brightness > 0 and self.behind)
        )

    def forget(self) -> None:
        """Nothing is known of the chip any more: it will be set up again and sent whole."""
        self.panel = self.brightness = None
        self.ram = [None] * PAGES
        self.pages_sent = self.next_page = 0

    def refresh(self) -> Iterator[None]:
        """Tell the chip everything again, a page at a step. A healthy one shows no change."""
        panel = self.panel
        assert panel is not None
        panel.configure()
        yield
        for page in range(PAGES):
            panel.write(page, 0, self.ram[page] or self.wanted[page])
            yield
        if self.brightness:
            panel.light(self.brightness)
