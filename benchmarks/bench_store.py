"""Start-up with years of games on the shelf, and memory over a long run. Linux only."""

import gc
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.processes import launch, parlour
from benchmarks.report import Row
from pi_app.games import game_ids, load_game
from pi_app.games.entries import Acted, Began, Ended, Entry, PutAside
from pi_app.games.match import Header, Match
from pi_app.games.simulation import seat_bots, simulate
from pi_app.store.files import both
from pi_app.store.journal import Journal
from pi_app.table.events import OpenMatch
from pi_app.testing import VirtualTable

STORED, PLAYED, WARM, RUNS = 10_000, 100, 10, 7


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
                entries[-1] = PutAside(number)
            else:
                entries.append(Ended(number, match.status.winner))
            journal.write(entries)
            journal.mirror()


def start_up(folder: Path) -> Row:
    stock(folder / "full")
    megabytes = both(folder / "full")[0].stat().st_size / 1e6
    times: dict[str, list[float]] = {"full": [], "empty": []}
    Journal(folder / "empty").close()
    launch(*parlour(folder / "empty"), folder / "cache")
    for _ in range(RUNS):
        for name, found in times.items():
            found.append(launch(*parlour(folder / name), folder / "cache")[0])
    shutil.rmtree(folder / "full")
    figure = f"Launch to ready with {STORED:,} games ({megabytes:.0f} MB a copy)"
    return Row(figure, median(times["full"]), "an empty store", median(times["empty"]), "ms", 1.2)


def resident() -> float:
    gc.collect()
    return int(re.findall(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def long_run(folder: Path) -> Row:
    """Bots play each game in turn on one table, with every screen drawn."""
    games, sizes = [load_game(id) for id in game_ids()], []
    with VirtualTable(folder / "played") as table:
        for number in range(PLAYED):
            game = games[number % len(games)]
            bots = seat_bots(game)
            match = Match(Header(game, tuple(bots), bots))
            table.send(OpenMatch(match))
            assert match.status.over
            sizes.append(resident())
    return Row(
        f"Memory after {PLAYED} games", sizes[-1], f"after {WARM}", sizes[WARM - 1], "MiB", 1.1
    )


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        yield long_run(Path(folder))
        yield start_up(Path(folder))
