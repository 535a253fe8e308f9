"""Measures speed beside peers. docs/reference/figures.md gives the methods."""

import json
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean, median
from time import thread_time

from luma.core.interface.serial import i2c
from luma.oled.device import sh1106

from benchmarks import presses, processes, usb_presses
from benchmarks.presses import Timed
from benchmarks.report import Row, percentile
from pi_app.app.settings import load_settings
from pi_app.devices.builder import build_screens
from pi_app.devices.drivers.wires import Wires
from pi_app.devices.virtual.pins import PinHeader
from pi_app.display.frame import WIDTH, Frame, pack
from pi_app.games import load_game
from pi_app.games.match import Header, Match
from pi_app.seats import SEATS

LUMA_FRAME_BYTES = 1030
SLOW_SYNC = 0.050
LAUNCHES = 7
DISPLAY = "luma.oled's display() of the same picture"


class NoBus:
    """Costs next to nothing, and answers as the multiplexer would."""

    def write_byte(self, address, value):
        self._control = value

    def read_byte(self, address):
        return self._control

    def write_i2c_block_data(self, address, register, data):
        pass


def quiet_bus(timed: list[Timed]) -> Iterator[Row]:
    def row(figure: str, some: list[Timed], target: float | None = None) -> Row:
        ours, theirs = (1000 * median(map(side, some)) for side in (Timed.ours, Timed.theirs))
        return Row(f"{figure}, median of {len(some)}", ours, DISPLAY, theirs, "ms", target)

    steps = [press for press in timed if press.button != "ok"]
    yield Row(
        f"I2C bytes for a step through choices, mean of {len(steps)}",
        mean(step.sent for step in steps),
        "a whole frame for each changed screen",
        LUMA_FRAME_BYTES * mean(step.screens_changed for step in steps),
        "bytes",
        target=0.5,
    )
    yield Row(
        f"Press to last pixel, median of {len(timed)}",
        1000 * median(map(Timed.ours, timed)),
        "the same with no CPU time",
        1000 * median(press.wire + presses.SYNC * press.stored for press in timed),
        "ms",
        target=1.15,
    )
    yield row("  Every press", timed)
    yield row("  Steps alone", steps)
    yield row("  OK, not stored", [p for p in timed if p.button == "ok" and not p.stored])
    yield row("  OK, stored", [press for press in timed if press.stored], target=1.0)


def busy_bus(timed: list[Timed], pods: str, target: float) -> Iterator[Row]:
    def row(figure: str, sync: float, target: float | None = None, of: list[Timed] = timed) -> Row:
        ours = 1000 * percentile([press.ours(sync) for press in of], 0.99)
        theirs = 1000 * percentile([press.theirs(sync) for press in timed], 0.99)
        return Row(figure, ours, "luma.oled, one screen after another", theirs, "ms", target)

    figure = f"Press to last pixel while all seven screens redraw, {pods} pods"
    yield row(f"{figure}, 99th percentile of {len(timed)}", presses.SYNC, target)
    yield row("  If our CPU took no time", presses.SYNC, of=[replace(p, cpu=0.0) for p in timed])
    bare = [replace(press, cpu=0.0, waited=0.0) for press in timed]
    yield row("  If nothing was under way either", presses.SYNC, of=bare)
    yield row(f"  If a sync took {SLOW_SYNC * 1000:.0f} ms", SLOW_SYNC)


def frames(pictures: list[bytes]) -> Row:
    """Each picture follows its own inverse, so that all 1,024 bytes must be sent."""
    screens = build_screens(Wires(PinHeader(lambda: 0.0), i2c=NoBus()), load_settings(None))
    screens.refreshing = False
    plain, ours, theirs = sh1106(i2c(bus=NoBus())), [], []

    def send(pixels: bytes) -> None:
        screens.show(1, pixels)
        while screens.pump(0.0):
            pass

    for pixels in pictures:
        ink = int.from_bytes(b"".join(pixels[x::WIDTH] for x in range(WIDTH)), "little")
        image = Frame(pixels).image
        send(presses.inverse(pixels))
        start = thread_time()
        send(pack(ink))
        between = thread_time()
        plain.display(image)
        theirs.append(thread_time() - between)
        ours.append(between - start)
    assert not screens.faults
    figure = "CPU to pack and send a whole frame, median, unscaled"
    return Row(figure, 1000 * median(ours), DISPLAY, 1000 * median(theirs), "ms")


def launches(folder: Path) -> Iterator[Row]:
    if not (pinball := processes.pinball(folder / "machine")):
        print(
            "Launch and memory: NOT MEASURED, since Mission Pinball Framework was not found.\n"
            "    Install `mpf` in a venv of its own, and set MPF to that venv's bin/mpf."
        )
        return
    sides = processes.parlour(folder / "state"), pinball
    _, *runs = (
        [processes.launch(*side, folder / "cache") for side in sides] for _ in range(1 + LAUNCHES)
    )
    for column, (figure, unit) in enumerate((("Launch to ready", "ms"), ("Memory, idle", "MiB"))):
        ours, theirs = (median(run[side][column] for run in runs) for side in (0, 1))
        yield Row(figure, ours, "Mission Pinball Framework", theirs, unit, target=0.9)


def idle(folder: Path) -> Row:
    """In the middle of a game, where lights blink; the greater of the two games' figures."""
    ours = []
    for name in presses.GAMES:
        game, rng, record = load_game(name.lower()), Random(1), folder / f"{name}.jsonl"
        match = Match(Header(game, SEATS))
        match.deal(rng)
        while len(match.actions) < 30:
            match.play(game.bots["novice"](match.view(match.status.to_act), rng), rng)
        record.write_text("\n".join(map(json.dumps, match.record())))
        ours.append(processes.idle_cpu(processes.IDLE_TABLE, folder / name, record))
    theirs = processes.idle_cpu(processes.IDLE_BUTTONS)
    buttons = "18 gpiozero Buttons on mock pins"
    return Row("Idle CPU", max(ours), buttons, theirs, "% of a core")


def measure() -> Iterator[Row]:
    print(
        f"A press takes {presses.SLOWER} times its CPU here, its wire time at 400 kHz, "
        f"and {presses.SYNC * 1000:.0f} ms if it is stored."
    )
    timed = presses.play(seed=1)
    yield from quiet_bus(timed)
    # Other games, so that their pictures are not in the caches already.
    yield from busy_bus(presses.play(seed=2, redrawing=True), "wired", 0.25)
    print(
        f"A USB pod reads {usb_presses.USB_RATE // 1000} kB/s, and so takes "
        f"{usb_presses.PAGE * 1000:.1f} ms for a whole page, with its I2C at 400 kHz."
    )
    yield from busy_bus(presses.play(3, True, usb_presses.UsbEvening), "USB", 0.2)
    yield frames([press.picture for press in timed])
    with tempfile.TemporaryDirectory() as folder:
        yield from launches(Path(folder))
        yield idle(Path(folder))
