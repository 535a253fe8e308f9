"""`parlour config`: check the settings, and print those in force."""

import argparse
from dataclasses import replace
from pathlib import Path

from pi_app.app.settings import load_settings
from pi_app.cli.options import add_state_option, settings_file
from pi_app.config.kits import kit_defaults
from pi_app.config.preferences import with_preferences
from pi_app.config.settings import Settings
from pi_app.config.writing import EXAMPLE, EXAMPLE_NAMES, as_toml
from pi_app.devices import led_layout
from pi_app.store.reading import read_notes
from pi_app.system import paths
from pi_app.words import LANGUAGES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help=f"default: {paths.CONFIG} if it exists, or else the reference build",
    )
    source.add_argument("--config", type=Path, metavar="FILE", help="the same as FILE")
    source.add_argument(
        "--example", action="store_true", help="print a settings file with every setting explained"
    )
    source.add_argument(
        "--example-names",
        action="store_true",
        help="print a file that renames suspects, weapons and rooms",
    )
    add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    if args.example or args.example_names:
        print((EXAMPLE if args.example else EXAMPLE_NAMES).read_text(encoding="utf-8"), end="")
        return 0
    path = args.file or settings_file(args)
    from_file = load_settings(path)
    in_force = with_preferences(from_file, read_notes(args.state_dir or paths.state_dir_to_read()))
    # A string that cannot reach its holes is refused here and not on loading: a built table plays.
    if in_force.lights.on_spi:
        led_layout.route(in_force.lights)
    defaults = kit_defaults(from_file.table.kit)
    lines = list(as_toml(*map(_with_segments_listed, (in_force, from_file, defaults))))
    if path:
        print("# The settings file is valid. These are the settings in force.")
    else:
        print(f"# There is no {paths.CONFIG}, so these are the reference build's settings.")
    print(*lines, sep="\n")
    if in_force.names:
        _list_names(in_force)
    return 0


def _with_segments_listed(settings: Settings) -> Settings:
    lights = replace(settings.lights, segments=led_layout.segments(settings.lights))
    return replace(settings, lights=lights)


def _list_names(settings: Settings) -> None:
    language = settings.table.language
    print(f"\n# The names file is valid. These are its names in {LANGUAGES[language]}.")
    heard = {
        own.key: own
        for wanted in (None, language)
        for own in settings.names
        if own.language == wanted
    }
    for key, own in heard.items():
        article = f", article {own.article}" if own.article else ""
        short = f", short {own.short}" if own.short != own.name else ""
        print(f"#   {key.partition('.')[2]:<14} {own.name}{short}{article}")
