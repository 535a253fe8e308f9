"""How often each level of Cluedo bot beats a lower one, and how long an expert takes.

The stronger bot takes each seat in turn, of four or of two. The bots were tuned on seeds below 100.
"""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from benchmarks.report import Row
from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.bots import BOTS
from pi_app.games.rates import interval
from pi_app.games.simulation import simulate

SEED = 7001
GAMES = 1000
TIMED_GAMES = 160
SEATS = (1, 2, 3, 4)
PAIR = (1, 2)
CONTESTS = (("expert", "novice", 70), ("regular", "novice", None), ("expert", "regular", None))


def wins(
    level: str, against: str, games: int, seed: int = SEED, seats: tuple[int, ...] = SEATS
) -> int:
    game, won = replace(GAME, bots=BOTS), 0
    for number in range(games):
        seat = seats[number % len(seats)]
        bots = dict.fromkeys(seats, against) | {seat: level}
        won += simulate(game, bots, seed, number).status.winner == seat
    return won


def measure() -> Iterator[Row]:
    start, cpu = time.perf_counter(), time.process_time()
    wins("expert", "novice", TIMED_GAMES, SEED + 1)
    took, cpu = time.perf_counter() - start, time.process_time() - cpu
    figure = f"{TIMED_GAMES} games with one expert ({cpu / TIMED_GAMES:.3f} s of CPU a game)"
    yield Row(figure, took, "the limit", 180, "s", target=1)
    for seats, (level, against, floor) in product((SEATS, PAIR), CONTESTS):
        won = wins(level, against, GAMES, seats=seats)
        rate, (low, high) = 100 * won / GAMES, interval(won, GAMES)
        rivals = f"three {against}s" if seats == SEATS else f"one {against}"
        figure = f"Wins of one {level} against {rivals} in {GAMES} games"
        figure += f" (95%: {low:.1%} to {high:.1%})"
        if floor is not None and seats == SEATS:
            figure += f" (at least {floor}%: {'met' if rate >= floor else 'MISSED'})"
        yield Row(figure, rate, "chance", 100 / len(seats), "%")
