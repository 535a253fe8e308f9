"""`parlour backup`: games, players, tags, names and settings in one file."""

import argparse
import os
from pathlib import Path

from pi_app.app.backup import SETTINGS, write_backup
from pi_app.cli.history import folder_from
from pi_app.cli.options import add_config_option, add_state_option, settings_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the backup to write, a zip file")
    add_state_option(parser)
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    folder, config = folder_from(args), settings_file(args)
    # `restore` leaves settings beside the games that it replaces, and where none are installed.
    if not args.config and (args.state_dir or not config) and os.path.lexists(folder / SETTINGS):
        config = folder / SETTINGS
    summary = write_backup(args.file, folder, config)
    print(f"{args.file} holds {summary}.", *summary.remarks, sep="\n")
    return 0
