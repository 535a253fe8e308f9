"""`parlour export`: one stored game as a record, without the actions that were undone."""

import argparse
import json

from pi_app.cli.history import add_store_options, folder_from
from pi_app.errors import ParlourError
from pi_app.store.reading import read_history, read_record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", type=int, metavar="ID", help="a game's id, from parlour history")
    add_store_options(parser)


def run(args: argparse.Namespace) -> int:
    folder = folder_from(args)
    lines = read_record(folder, args.id)
    if lines is None:
        latest = read_history(folder, limit=1).games
        hint = (
            f"the latest is {latest[0].id}, and parlour history lists them all"
            if latest
            else "no games are stored there; --state-dir chooses another folder"
        )
        raise ParlourError(f"{folder}: there is no game {args.id}; {hint}")
    print(*map(json.dumps, lines), sep="\n")
    return 0
