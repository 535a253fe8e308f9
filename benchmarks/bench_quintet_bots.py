"""How strong Quintet's bots are, how long the expert thinks, and how far OK alone gets a person.

One bot plays a table of another level. A game's draw depends on its dice alone, so the draw is
played first to learn who will be sixth. The bot then takes that seat, or each of the other five in
rotation, and the game is played from the start with the same dice. No game is left out. Intervals
are Wilson's, at 95%. The bots were tuned on seed 1, never on this one.

"OK alone" is a seat that takes whatever is under the cursor of the prompts that a person gets.
"""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median
from types import SimpleNamespace

from benchmarks.report import Row
from pi_app.games.protocol import PromptContext
from pi_app.games.quintet import GAME
from pi_app.games.quintet.rules.position import Phase
from pi_app.games.rates import interval
from pi_app.games.simulation import simulate
from pi_app.prompts import Action, Ask
from pi_app.seats import SEATS
from tests.games.quintet.play import Play, routes

SEED = 7919
GAMES = 1000
TIMED_GAMES = 240
COUNTED_GAMES = 100


def ok_alone(level: str, view, rng: Random) -> Action:
    prompt = GAME.decision(view, rng, PromptContext(notebook=SimpleNamespace(level=level)))
    while isinstance(then := prompt.choices[prompt.start].then, Ask):
        prompt = then.prompt()
    return then.action


WITH_PEOPLE = replace(
    GAME, bots={**GAME.bots, **{level: partial(ok_alone, level) for level in GAME.notebook_levels}}
)
"""The game, with a player who only presses OK for each level of help."""


def presses() -> dict[int, list[int]]:
    """Counts the fewest presses for each roll and move of novices, by the mover's pawns."""
    turns: dict[int, list[int]] = {1: [], 2: []}
    for number in range(COUNTED_GAMES):
        match = simulate(GAME, dict.fromkeys(SEATS, "novice"), SEED, number)
        for state, action in zip(match.states, match.actions, strict=False):
            if action["do"] == "move":
                cost = min(cost for offered, cost in routes(Play(state).ask()) if offered == action)
                turns[len(state.position.pawns[action["seat"]])].append(1 + cost)
    return turns


def tally(level: str, others: str, sixth: bool, games: int, seed: int = SEED) -> Counter[str]:
    counts: Counter[str] = Counter()
    for number in range(games):
        table = dict.fromkeys(SEATS, others)
        drawn = simulate(GAME, dict.fromkeys(SEATS, "novice"), seed, number, 0).states[-1].position
        seat = drawn.sixth if sixth else drawn.five[number % len(drawn.five)]
        match = simulate(WITH_PEOPLE, table | {seat: level}, seed, number)
        assert match.status.over and match.states[-1].position.sixth == drawn.sixth
        duel = next(s.position for s in match.states if s.position.phase is Phase.DUEL)
        (survivor,) = duel.living
        counts["duels"] += survivor == seat
        counts["wins"] += match.status.winner == seat
        counts["rivals_wins"] += match.status.winner not in (seat, drawn.sixth)
        counts["weak"] += len(duel.pawns[survivor]) == 1
    return counts


def _rate(figure: str, count: int, baseline: str, theirs: float, least: float | None = None) -> Row:
    low, high = interval(count, GAMES)
    figure += f" ({low:.1%} to {high:.1%})"
    if least is not None:
        figure += f" (target at least {least:.0%}: {'met' if count >= least * GAMES else 'MISSED'})"
    return Row(figure, 100 * count / GAMES, baseline, 100 * theirs, "%")


def measure_people() -> Iterator[Row]:
    for level in GAME.first_level, GAME.notebook_levels[-1]:
        duels = tally(level, "novice", False, GAMES)["duels"]
        figure = f"OK alone, at help level {level}, reaches the duel among novices"
        row = _rate(figure, duels, "chance", 1 / 5)
        # At most 27% of games.
        yield replace(row, target=1.35) if level == GAME.first_level else row
    turns = presses()
    for which, counts in ("turn", turns[1] + turns[2]), ("turn with two pawns", turns[2]):
        figure = f"Median {which}, of {len(counts)} (longest {max(counts)})"
        yield Row(figure, median(counts), "the limit", 5, "presses", 1.0)


def measure() -> Iterator[Row]:
    yield from measure_people()
    for level, others, least in (
        ("expert", "novice", 0.4),
        ("regular", "novice", None),
        ("expert", "regular", None),
    ):
        counts = tally(level, others, False, GAMES)
        name = f"{level} among {others}s"
        yield _rate(f"{name} reaches the duel", counts["duels"], "chance", 1 / 5, least)
        rival = counts["rivals_wins"] / 4 / GAMES
        yield _rate(f"{name} wins", counts["wins"], "each of its four rivals", rival)

    sixths = {level: tally(level, "novice", True, GAMES) for level in GAME.bots}
    for level, counts in sixths.items():
        for key, what in ("wins", "wins"), ("weak", "meets a survivor with one pawn"):
            novices = sixths["novice"][key] / GAMES
            yield _rate(f"{level} as sixth player {what}", counts[key], "a novice", novices)

    seconds = {}
    for level in "novice", "expert":
        start = time.process_time()
        for number in range(TIMED_GAMES):
            table = dict.fromkeys(SEATS, "novice") | {SEATS[number % len(SEATS)]: level}
            simulate(GAME, table, SEED, number)
        seconds[level] = time.process_time() - start
    figure = f"CPU for {TIMED_GAMES} games with one expert"
    yield Row(figure, seconds["expert"], "novices alone", seconds["novice"], "s")
