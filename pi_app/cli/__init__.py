"""The `parlour` command.

Each command is a module here, with `add_arguments(parser)` and `run(args)`. Only the chosen one
is imported, so checking a record never loads a web server and the service never loads either.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from pi_app import __version__
from pi_app.errors import ParlourError

COMMANDS = {
    "play": "play in a browser, on emulated hardware",
    "run": "run the table on a Raspberry Pi, or on any computer with USB pods",
    "replay": "check a game record against the rules and tell its story",
    "simulate": "let bots play each other",
    "history": "list the stored games",
    "export": "print a stored game as a record",
    "backup": "write games, players, tags, names and settings to one file",
    "restore": "put a backup in place of what the table has",
    "config": "check the settings and print those in force",
    "setup": "find the parts that are plugged in, and write the settings",
    "firmware": "make a Pico into a USB pod or a bridge, or upgrade it",
    "invite": "show how a phone joins, and make a card to keep in the box",
    "doctor": "check the machine, then every button, screen and light",
    "tags": "enrol, list, export and import RFID tags",
    "print": "write the boards, cards and pieces as PDFs",
    "languages": "list the languages, or check a translation",
}

BAD_INPUT = 2
# What a shell reports for a program that SIGINT or SIGPIPE ended.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        code = _dispatch(sys.argv[1:] if argv is None else list(argv))
        sys.stdout.flush()
    except ParlourError as error:
        # In this module, `print` is the command of that name once it has been imported.
        sys.stderr.write(f"parlour: {error}\n")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return code


def _dispatch(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="parlour",
        description="A table that referees board games. With no hardware, try: parlour play",
        epilog="parlour COMMAND --help lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"parlour {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    chosen = next((word for word in argv if not word.startswith("-")), None)
    for name, job in COMMANDS.items():
        command = commands.add_parser(name, help=job, description=f"{job[0].upper()}{job[1:]}.")
        if name == chosen:
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(_run=module.run)
    if not argv:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    try:
        args = parser.parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    code: int = args._run(args)
    return code
