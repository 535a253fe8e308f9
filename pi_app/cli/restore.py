"""`parlour restore`: puts a backup in place of what the table has."""

import argparse
from pathlib import Path

from pi_app.app.restore import restore
from pi_app.cli.history import folder_from
from pi_app.cli.options import add_state_option
from pi_app.system import paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from parlour backup")
    add_state_option(parser)
    parser.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        help=f"where the settings go (default: {paths.CONFIG} if installed, or the state folder)",
    )


def run(args: argparse.Namespace) -> int:
    # On a new card the service's folder may still be empty.
    is_service = args.state_dir is None and paths.SERVICE_STATE.is_dir()
    folder = paths.SERVICE_STATE if is_service else folder_from(args)
    usual = paths.CONFIG if paths.CONFIG.parent.is_dir() else folder / paths.CONFIG.name
    summary = restore(args.file, folder, args.config or usual)
    print(f"Restored {summary} to {folder}.", *summary.remarks, sep="\n")
    return 0
