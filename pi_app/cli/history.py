"""`parlour history`: the stored games and each player's and seat's wins. It never opens a game."""

import argparse
import json
import os
from dataclasses import asdict
from pathlib import Path

from pi_app.config.naming import tidy
from pi_app.errors import ParlourError
from pi_app.games.registry import find_game, is_built_in
from pi_app.model.results import Standing, stored_standings
from pi_app.store.reading import History, Listed, read_history, read_notes
from pi_app.store.tables import OVER


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--limit", type=int, metavar="N", help="list only the latest N games (default: all)"
    )
    add_store_options(parser)


def add_store_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--state-dir", type=Path, metavar="DIR", help="where the games are kept")
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="accepted, but no setting bears on this command"
    )


def folder_from(args: argparse.Namespace) -> Path:
    if args.state_dir is None:
        from pi_app.system.paths import state_dir_to_read

        return state_dir_to_read()
    folder: Path = args.state_dir
    if os.path.isfile(folder):  # noqa: PTH113 - Path.is_file raises in a forbidden folder
        raise ParlourError(f"{folder}: this is a file; --state-dir takes the folder of the games")
    return folder


def run(args: argparse.Namespace) -> int:
    if args.limit is not None and args.limit < 1:
        raise ParlourError(f"--limit must be 1 or more, not {args.limit}")
    folder = folder_from(args)
    history = read_history(folder, args.limit)
    players = stored_standings(read_notes(folder))
    if args.json:
        print(json.dumps({**asdict(history), "players": [line._asdict() for line in players]}))
    elif history.total:
        _tell(history)
        _tell_players(players)
    else:
        print(f"No games are stored in {folder}.")
    return 0


def _tell(history: History) -> None:
    rows = [("ID", "Date", "Game", "Seats", "Result")]
    for game in history.games:
        seats = " ".join(map(str, game.seats))
        rows.append((str(game.id), game.date, game.game.title(), seats, _result(game)))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for id, *cells in rows:
        print("  ".join([id.rjust(widths[0]), *map(str.ljust, cells, widths[1:])]).rstrip())
    if len(history.games) < history.total:
        print(f"The latest {len(history.games):,} of {history.total:,} games.")
    if history.wins:
        print()
    for name, wins in history.wins.items():
        ranked = sorted(wins.items(), key=lambda item: -item[1])
        print(f"Wins at {name.title()}:", ", ".join(f"seat {s} has {n:,}" for s, n in ranked))
    for name in sorted({game.game for game in history.games}):
        if not is_built_in(name) and not find_game(name):
            print(f"{name.title()} is not installed, or does not load. Its games are kept.")


def _tell_players(players: list[Standing]) -> None:
    if players:
        print("\nGames  Wins  Streak  Best  Player")
    for name, games, wins, streak, best in players:
        print(f"{games:5,}  {wins:4,}  {streak:6}  {best:4}  {name}")


def _result(game: Listed) -> str:
    if game.state != OVER:
        return game.state
    if game.winner is None:
        return "nobody won"
    name = game.players.get(game.winner)
    return f"seat {game.winner} won" + (f" ({tidy(name)})" if name else "")
