"""A tap against a press, each up to the last byte handed to the screens' bus.

One Cluedo game is played twice: by buttons, and with a tag wherever one gives the same answer as
OK. A tap is timed from its frame's last byte, through a pty and pyserial, and a press from the
pin's edge. It is the CPU of every thread, less the emulated screens' decoding; a press is not
charged for the wait that debounces it.
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.report import Row
from pi_app.devices.virtual.reader import frame
from pi_app.games.cluedo.ui.things import THINGS
from pi_app.seats import SEATS
from pi_app.store.tags import TagFile
from tests.support.evening import Evening


class TimedEvening(Evening):
    def __init__(self, folder: Path, kind: str, by_tag: bool) -> None:
        digits = 10 if kind == "rdm6300" else 8
        self._tags = {thing.id: f"{0xA1B2C300 + n:0{digits}X}" for n, thing in enumerate(THINGS)}
        (folder / "state").mkdir(parents=True)
        TagFile(folder / "state").write({tag: thing for thing, tag in self._tags.items()})
        super().__init__(folder, settings=f'[reader]\nkind = "{kind}"')
        self._kind, self._by_tag, self._decoding = kind, by_tag, 0.0
        self.times: list[float] = []
        write = self.bench.bus.write_i2c_block_data

        def timed_write(*message):
            start = time.thread_time()
            write(*message)
            self._decoding += time.thread_time() - start

        self.bench.bus.write_i2c_block_data = timed_write

    def press(self, seat, button, settle=True):
        page = self.page(seat)
        here = page.prompt.choices[page.cursor].id if page.prompt.choices else None
        things = [thing for thing in page.prompt.taps if thing.endswith(f".{here}")]
        if button != "ok" or not things:
            return super().press(seat, button, settle)
        self.wait(1.5)
        data, before = frame(self._kind, self._tags[things[0]]), self.screen(seat)
        if self._kind == "lines":
            data = data[: data.index(b"\r") + 1]
        if self._by_tag:
            self.serial(data[:-1], settle=False)
        self._decoding, start = 0.0, time.process_time()
        if self._by_tag:
            self.bench.reader.send(data[-1:])
            self.wait(0)
        else:
            self.edge(seat, button, down=True)
            self.wait(0.006)
        self.times.append((time.process_time() - start - self._decoding) * 1000)
        assert self.screen(seat) != before
        self.edge(seat, button, down=False)
        self.bench.reader.resume_beats()
        self.wait(0.04)
        return self.settle()


def play(kind: str, folder: Path) -> tuple[list[float], list[float]]:
    """Both tables play in step, so that a machine that speeds up or slows down affects both. They
    take turns to go first, since the second finds its pictures already drawn."""
    with (
        TimedEvening(folder / "buttons", kind, by_tag=False) as buttons,
        TimedEvening(folder / "tags", kind, by_tag=True) as tags,
    ):
        for table in (buttons, tags):
            table.start("Cluedo", *SEATS)
        order = Random(1)
        for action in range(150):
            for table in order.sample([buttons, tags], 2):
                table.play_like_novices(Random(action), 1)
        assert buttons.record() == tags.record()
        return buttons.times, tags.times


def measure() -> Iterator[Row]:
    for kind in ("rdm6300", "pn532", "lines", "bridge"):  # the serial ones
        with tempfile.TemporaryDirectory() as folder:
            presses, taps = play(kind, Path(folder))
        figure = f"CPU for a tap on {kind}, median of {len(taps)}"
        yield Row(figure, median(taps), "OK on the same choice", median(presses), "ms", target=1.5)
