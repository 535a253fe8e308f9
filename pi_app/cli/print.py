"""`parlour print`: write the boards and pieces as PDFs."""

import argparse
from pathlib import Path

from pi_app.cli.options import add_config_option, add_state_option, settings_from
from pi_app.config.preferences import with_preferences
from pi_app.printing.kit import PAPERS, Kit
from pi_app.store.reading import read_notes
from pi_app.system import paths
from pi_app.words import LANGUAGES, Words, find_language


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help="the folder for the PDFs"
    )
    parser.add_argument(
        "--paper",
        type=str.lower,
        choices=PAPERS,
        default="a4",
        help="poster keeps each board whole, for a print shop (default: a4)",
    )
    parser.add_argument(
        "--lang",
        type=lambda typed: find_language(typed) or typed,
        choices=LANGUAGES,
        help="default: the table's language",
    )
    add_config_option(parser)
    add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    from pi_app.printing.runner import write_kit

    notes = read_notes(args.state_dir or paths.state_dir_to_read())
    settings = with_preferences(settings_from(args), notes)
    kit = Kit(Words(args.lang or settings.table.language, settings.names), args.paper, settings)
    written = write_kit(kit, args.out, _progress)
    print(f"Wrote {len(written)} files to {args.out}.")
    print("Print them at actual size (100%), and check that a page's ruler measures 100 mm.")
    return 0


def _progress(done: int, total: int, name: str, pages: int) -> None:
    print(f"[{done:2}/{total}] {name}, {pages} page{'s' * (pages != 1)}", flush=True)
