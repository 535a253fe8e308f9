"""What an action writes, start-up with years of games, and memory over a long run. Linux only.

`python -m benchmarks.bench_store memory`, `written` or `launch` measures only that part.
"""

import gc
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.processes import launch, parlour
from benchmarks.report import Row
from pi_app.app.emulation import Emulation
from pi_app.config.kits import kit_defaults
from pi_app.games import game_ids, load_game
from pi_app.games.entries import Acted, Began, Ended, Entry, Marked, PutAside
from pi_app.games.match import Header, Match
from pi_app.games.simulation import seat_bots, simulate
from pi_app.store.files import both
from pi_app.store.journal import Journal
from pi_app.table.events import OpenMatch

STORED, PLAYED, RUNS = 10_000, 300, 7
SPEED, KIT = 1_000, "screen-and-phones"
"""The long run's clock is this much faster than the wall's, and it has no pods to emulate."""


def stock(folder: Path) -> None:
    """Whole games of each kind. One in ten is put aside, and the last is in progress."""
    games = map(load_game, game_ids())
    matches = [simulate(game, seat_bots(game), seed) for game in games for seed in range(5)]
    with closing(Journal(folder)) as journal:
        for number in range(1, STORED + 1):
            match = matches[number % len(matches)]
            entries: list[Entry] = [Began(number, match.header.line())]
            entries += [Acted(number, action) for action in match.actions]
            if number == STORED:
                entries.pop()
            elif number % 10 == 3:
                entries[-1] = PutAside(number, match.status.turn)
            else:
                entries.append(Ended(number, match.status.winner))
            journal.write(entries)
        journal.settle()


def written(folder: Path) -> Iterator[Row]:
    """Each action, and a mark after one in five, reaches both files before the next is played."""

    def counters() -> dict[str, int]:
        found = re.findall(r"(\w+): (\d+)", Path("/proc/self/io").read_text())
        return {name: int(count) for name, count in found}

    games = [*map(load_game, game_ids())] * 4
    matches = [simulate(game, seat_bots(game), seed) for seed, game in enumerate(games)]
    before, count = counters(), 0
    with closing(Journal(folder / "written")) as journal:
        for number, match in enumerate(matches, 1):
            entries: list[Entry] = [Began(number, match.header.line())]
            for at, action in enumerate(match.actions):
                entries += [
                    Acted(number, action),
                    *[Marked(number, 1, str(at), "x")] * (at % 5 == 4),
                ]
            for entry in [*entries, Ended(number, match.status.winner)]:
                journal.write([entry])
                journal.settle()
            count += len(entries) - 1
    for name, total in counters().items():
        if name in ("wchar", "write_bytes"):
            each = (total - before[name]) / count / 1000
            yield Row(
                f"Written for each of {count} actions ({name})", each, "the limit", 24, "kB", 1
            )


def overwrite(path: Path, at: int, data: bytes) -> None:
    with path.open("r+b") as file:
        file.seek(at, os.SEEK_SET if at >= 0 else os.SEEK_END)
        file.write(data)


HARMS: dict[str, Callable[[Path], None]] = {
    "missing": Path.unlink,
    "cut short": lambda path: os.truncate(path, path.stat().st_size - 4096),
    "spoilt at its end": lambda path: overwrite(path, -8192, b"\xa5" * 8192),
    "flipped in byte 18": lambda path: overwrite(path, 18, b"\6"),
    "flipped in byte 63": lambda path: overwrite(path, 63, b"\3"),
}


def start_up(folder: Path) -> Iterator[Row]:
    """Gives each time as the least of its runs, which other work on the machine disturbs least."""
    full, trial = folder / "full", folder / "trial"
    stock(full)
    Journal(folder / "empty").close()

    def ready(state: Path) -> float:
        return launch(*parlour(state), folder / "cache")[0]

    def ready_after(harm: str, name: str) -> float:
        shutil.rmtree(trial, ignore_errors=True)
        HARMS[harm](shutil.copytree(full, trial) / name)
        os.sync()
        return ready(trial)

    ready(folder / "empty")
    cases = [(harm, path.name) for harm in HARMS for path in both(full)]
    runs = [
        (ready(folder / "empty"), ready(full), *(ready_after(*case) for case in cases))
        for _ in range(RUNS)
    ]
    empty, usual, *damaged = map(min, zip(*runs, strict=True))
    megabytes = both(full)[0].stat().st_size / 1e6
    figure = f"Launch to ready with {STORED:,} games ({megabytes:.0f} MB a file)"
    yield Row(figure, usual, "an empty store", empty, "ms", 1.2)
    for (harm, name), took in zip(cases, damaged, strict=True):
        yield Row(f"The same with {name} {harm}", took, "a sound store", usual, "ms", 2)


def resident() -> float:
    gc.collect()
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def sizes(folder: Path) -> Iterator[float]:
    """Yields the memory after each game that experts play in the real-time service."""
    games = [load_game(id) for id in game_ids()]
    table = Emulation(kit_defaults(KIT), state_dir=folder / "played", seed=1, speed=SPEED)
    devices = table.service.devices
    devices.screens.refreshing = devices.lights.refreshing = False  # at this speed it never ends
    with table.running():
        for number in range(1, PLAYED + 1):
            game = games[number % len(games)]
            bots = dict.fromkeys(seat_bots(game), "expert")
            table.service.post(OpenMatch(match := Match(Header(game, tuple(bots), bots))))
            while not match.status.over:
                time.sleep(0.05)
            yield resident()


def long_run(folder: Path) -> Iterator[Row]:
    found, third = list(sizes(folder)), PLAYED // 3
    last, middle = median(found[-third:]), median(found[third:-third])
    yield Row(
        f"Memory in the last {third} of {PLAYED} games", last, "those before", middle, "MiB", 1.02
    )


PARTS = {"memory": long_run, "written": written, "launch": start_up}


def measure(parts: Iterable[str] = PARTS) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for part in parts:
            yield from PARTS[part](Path(folder))


if __name__ == "__main__":
    for row in measure(sys.argv[1:] or PARTS):
        print(row, flush=True)
