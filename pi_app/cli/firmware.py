"""`parlour firmware` makes a Pico into a USB pod or a card reader's bridge, or upgrades it."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from pi_app.errors import ParlourError
from pi_app.setup.asking import Stopped
from pi_app.setup.firmware import KINDS, flash
from pi_app.setup.installed import table_stopped
from pi_app.setup.picos import blank_picos, check_free, find_picos

ROOT = Path("/")
NOT_DONE = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "kind",
        nargs="?",
        type=str.lower,
        choices=KINDS,
        help="what to make it (default: a pod, unless it is a bridge already)",
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--device", metavar="PORT", help="the Pico's port, such as /dev/ttyACM0")
    which.add_argument("--all", action="store_true", help="every Pico that is plugged in")


def run(args: argparse.Namespace) -> int:
    devices = [args.device] if args.device else find_picos(ROOT, several=args.all)
    can_ask = sys.stdin is not None and sys.stdin.isatty()
    try:
        with table_stopped("while the firmware is copied") if can_ask else nullcontext():
            if args.all:
                return _flash_all(devices, args.kind)
            _flash(devices[0], args.kind)
    except Stopped:
        print("Stopped. Nothing has changed.")
        return NOT_DONE
    return 0


def _flash_all(devices: list[str], kind: str | None) -> int:
    """Goes on past a Pico that fails, so that one bad cable does not hold up the others."""
    done = 0
    for device in devices:
        try:
            _flash(device, kind)
            done += 1
        except ParlourError as error:
            print(f"parlour: {error}", file=sys.stderr)
    if blank := blank_picos(ROOT):
        print(f"parlour: Picos left out, since they have no MicroPython: {blank}", file=sys.stderr)
    print(f"Done: {done} of {len(devices) + blank}.")
    return 0 if done == len(devices) + blank else NOT_DONE


def _flash(device: str, kind: str | None) -> None:
    check_free(device)
    print(f"Copying the firmware to {device}.", flush=True)
    flashed = flash(device, kind)
    if flashed.kept:
        print(f"Files that were in the way are kept on it as {', '.join(flashed.kept)}.")
    print(f"It is a {flashed.kind}, with this release's firmware.")
