"""`parlour simulate`: bots play each other, and the results are counted."""

import argparse
import json
import re
import secrets
import statistics
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from pi_app.cli.options import add_seed_option
from pi_app.errors import ParlourError
from pi_app.games.own_bots import is_own_bot, load_own_bots
from pi_app.games.protocol import Status
from pi_app.games.rates import interval
from pi_app.games.registry import game_ids, game_named
from pi_app.games.simulation import TURN_CAP, seat_bots, simulate
from pi_app.seats import STYLES, Seat
from pi_app.store.record import save_record

MAX_GAMES = 1_000_000
PROGRESS_SECONDS = 1.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=" or ".join(game_ids()))
    parser.add_argument(
        "--games", type=int, default=10, metavar="N", help="how many to play (default: 10)"
    )
    add_seed_option(parser)
    parser.add_argument(
        "--bots",
        metavar="L,L,...",
        help="a level or FILE.py:FUNCTION for each seat, from seat 1 (default: the weakest level)",
    )
    parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
    parser.add_argument("--json", action="store_true", help="print the results as one JSON object")
    parser.epilog = f"A game that passes {TURN_CAP:,} turns is stopped and counted as unfinished."


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game)
    levels = None if args.bots is None else _split_bots(args.bots, game.bots)
    try:
        bots = seat_bots(game, levels)
        own_bots = load_own_bots(list(filter(is_own_bot, bots.values())))
    except ParlourError as error:
        raise ParlourError(f"--bots: {error}") from None
    if not 1 <= args.games <= MAX_GAMES:
        raise ParlourError(f"--games must be 1 to {MAX_GAMES:,}, not {args.games}")
    if args.records is not None:
        _make_folder(args.records)
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed

    endings, progress = [], _Progress(args.games)
    for number in range(1, args.games + 1):
        try:
            match = simulate(game, bots, seed, number, TURN_CAP, own_bots)
        except ParlourError as error:
            raise ParlourError(f"game {number} of --seed {seed}: {error}") from None
        endings.append(match.status)
        progress.reach(number)
        if args.records is not None:
            digits = max(4, len(str(args.games)))
            save_record(match, args.records / f"{game.id}-seed{seed}-{number:0{digits}}.jsonl")

    results = {"game": game.id, "seed": seed, **_count(bots, endings)}
    print(json.dumps(results) if args.json else _summary(results, args.records))
    return 0


def _split_bots(typed: str, levels: Collection[str]) -> list[str]:
    """Splits at commas, semicolons and spaces, but not at the spaces in a file's path."""
    names: list[str] = []
    for piece in re.split("[,;]", typed):
        words = piece.split()
        one_path = words and is_own_bot(words[-1]) and piece.lower().count(".py") == 1
        names += [piece.strip()] if one_path and words[0].lower() not in levels else words
    return names


class _Progress:
    """Shows progress on standard error once a run has lasted a second.

    A terminal gets one line that is rewritten, and anything else a line for each tenth.
    """

    def __init__(self, games: int) -> None:
        self._games = games
        self._start = self._last = time.monotonic()
        self._tenths = 0

    def reach(self, done: int) -> None:
        now, live = time.monotonic(), sys.stderr.isatty()
        if done == self._games:
            if live and self._last > self._start:
                print("\r" + " " * 60, end="\r", file=sys.stderr, flush=True)
        elif now - self._last >= PROGRESS_SECONDS and (
            live or self._tenths < 10 * done // self._games
        ):
            self._last, self._tenths = now, 10 * done // self._games
            left = (now - self._start) * (self._games - done) / done
            line = f"{done:,} of {self._games:,} games, about {left:,.0f} s to go"
            print(f"\r{line:<60}" if live else f"{line}\n", end="", file=sys.stderr, flush=True)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise ParlourError(f"{folder}: --records needs a folder, and this is a file") from None
    except OSError as error:
        raise ParlourError(f"{folder}: cannot make this folder: {error.strerror}") from None


def _count(bots: Mapping[Seat, str], endings: Sequence[Status]) -> dict[str, Any]:
    finished = [ending for ending in endings if ending.over]
    winners = [ending.winner for ending in finished]
    turns = [ending.turn for ending in finished]
    return {
        "games": len(endings),
        "bots": {str(seat): level for seat, level in bots.items()},
        "finished": len(finished),
        "unfinished": len(endings) - len(finished),
        "turn_cap": TURN_CAP,
        "wins": {str(seat): winners.count(seat) for seat in bots},
        "intervals": {str(seat): interval(winners.count(seat), len(endings)) for seat in bots},
        "no_winner": winners.count(None),
        "turns": (
            {"min": min(turns), "median": statistics.median(turns), "max": max(turns)}
            if turns
            else None
        ),
    }


def _summary(results: Mapping[str, Any], records: Path | None) -> str:
    games = results["games"]
    plural = "" if games == 1 else "s"
    width = max(8, *map(len, results["bots"].values())) + 1
    lines = [
        f"{games:,} game{plural} of {results['game'].capitalize()}, with --seed {results['seed']}",
        "",
        f"{'Seat':<10}{'Bot':<{width}}{'Wins':>7}{'Share':>8}   95% interval",
    ]
    for seat, wins in results["wins"].items():
        colour, level = STYLES[int(seat)].colour, results["bots"][seat]
        low, high = results["intervals"][seat]
        row = f"{seat} {colour:<8}{level:<{width}}{wins:>7,}{wins / games:>8.1%}"
        lines.append(f"{row}  {low:>6.1%} to {high:.1%}")
    lines.append("")
    if results["no_winner"]:
        lines.append(f"Won by nobody: {results['no_winner']:,}")
    if turns := results["turns"]:
        lines.append(f"Turns a game: median {turns['median']:g}, {turns['min']} to {turns['max']}")
    lines.append(f"Unfinished after {results['turn_cap']:,} turns: {results['unfinished']:,}")
    if records is not None:
        lines.append(f"Records: {records}")
    return "\n".join(lines)
