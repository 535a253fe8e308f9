"""`parlour doctor` checks the machine and each part, and gives the fix for each failure."""

import argparse
import sys

from pi_app.app.settings import load_settings
from pi_app.cli.options import add_config_option, add_state_option, settings_file
from pi_app.doctor.guided_steps import PARTS
from pi_app.system import paths

EVERYTHING = ("machine", "usb", *PARTS, "narrator")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--virtual", action="store_true", help="check emulated hardware, with emulated fingers"
    )
    parser.add_argument(
        "--only",
        action="append",
        type=str.lower,
        choices=EVERYTHING,
        metavar="PART",
        help=f"check one of: {', '.join(EVERYTHING)}; may be repeated",
    )
    parser.add_argument(
        "--no-walk", action="store_true", help="leave out the steps that need a person at the table"
    )
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")
    add_config_option(parser)
    add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    from pi_app.doctor.report import JsonReport, Report
    from pi_app.doctor.run import DoctorRun

    path = settings_file(args)
    settings, report = load_settings(path), JsonReport() if args.json else Report()
    # Whoever names a part is at the table, even if they came by `ssh` with no terminal.
    person = args.virtual or bool(args.only) or (sys.stdin is not None and sys.stdin.isatty())
    guided, state_dir = person and not args.no_walk, args.state_dir or paths.state_dir_to_read()
    doctor = DoctorRun(settings, report, args.only or EVERYTHING, guided, state_dir=state_dir)
    doctor.check_machine(path, state_dir, virtual=args.virtual)
    if args.virtual:
        doctor.check_emulated_parts()
    else:
        doctor.check_real_parts()
    doctor.check_narrator()
    return report.finish()
