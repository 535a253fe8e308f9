"""`parlour invite` says how a phone joins, for a table with no screen to say it."""

import argparse
import sys
from pathlib import Path

from pi_app.cli.options import add_config_option, add_state_option, add_web_options, settings_from
from pi_app.config.preferences import with_preferences
from pi_app.errors import ParlourError
from pi_app.store.reading import read_notes
from pi_app.system import hotspot, invite_code, paths
from pi_app.system.replacing import replace_file
from pi_app.web.addresses import home_address, own_names, url_at
from pi_app.web.invitation import join_url, qr_rows
from pi_app.words import LANGUAGES, Words, find_language

_MARGIN = 4
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""The light squares are the ink, as on a dark terminal."""
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--card", type=Path, metavar="FILE", help="also write a card to keep in the box, as a PDF"
    )
    parser.add_argument(
        "--lang",
        type=lambda typed: find_language(typed) or typed,
        choices=LANGUAGES,
        help="the card's language (default: the table's)",
    )
    parser.add_argument(
        "--new", action="store_true", help="change the code, so that old cards stop working"
    )
    add_web_options(parser)
    add_config_option(parser)
    add_state_option(parser)


def run(args: argparse.Namespace) -> int:
    settings = settings_from(args)
    if not settings.web.lan:
        raise ParlourError(
            "Phones are off in the settings. Turn them on with `sudo systemd/install.sh --phones`, "
            "or `lan = true` under [web]. If the table was started with --lan, add --lan here too."
        )
    if not (port := settings.web.port):
        raise ParlourError("The port is 0, so it changes at each start. Name it with --port N.")
    if args.card and args.card.suffix.lower() != ".pdf":
        raise ParlourError(f"{args.card}: the card is a PDF, so its name must end in .pdf")
    installed = paths.SERVICE_UNIT.exists()
    state_dir = args.state_dir or (paths.SERVICE_STATE if installed else paths.default_state_dir())
    wifi = hotspot.read_hotspot(paths.HOTSPOT) if installed else None
    code = (invite_code.new_code if args.new else invite_code.lasting_code)(state_dir)
    address, name = home_address(), own_names()[-1]

    if wifi and address == hotspot.ADDRESS:
        print(f"First join the table's Wi-Fi: {wifi.name}, password {wifi.password}")
        _print_qr(wifi.qr_text())
    url = url_at(address or name, port)
    print(f"On a phone on the same network, scan this or open {url}")
    _print_qr(join_url(url, code))
    print(f"The code is {invite_code.spaced(code)}.", end=" ")
    if args.new:
        print("The old one no longer works, but phones that have a seat keep it.")
    else:
        print("It lasts until you run this with --new.")
    if not address:
        print("This machine is on no network at the moment.")
    if wifi and address != hotspot.ADDRESS:
        print(f"Away from home, join the table's Wi-Fi ({wifi.name}, password {wifi.password})")
        print(f"and open {url_at(hotspot.ADDRESS, port)}")
    if args.card:
        from pi_app.setup.card import card_pdf

        language = args.lang or with_preferences(settings, read_notes(state_dir)).table.language
        try:
            replace_file(args.card, card_pdf(Words(language), code, port, name, address, wifi))
        except OSError as error:
            raise ParlourError(f"{args.card}: cannot be written: {error.strerror}") from None
        print(f"Wrote the card to {args.card}.")
    return 0


def _print_qr(text: str) -> None:
    """Prints a QR code with two squares to a character, unless the terminal lacks the blocks."""
    try:
        "".join(_HALVES.values()).encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        print("(This terminal cannot draw a QR code. --card FILE.pdf has one.)")
        return
    rows = [[0] * _MARGIN + row + [0] * _MARGIN for row in qr_rows(text)]
    blank = [0] * len(rows[0])
    rows = [*[blank] * _MARGIN, *rows, *[blank] * (_MARGIN + 1)]
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(_HALVES[pair] for pair in zip(upper, lower, strict=True))
        print(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" if sys.stdout.isatty() else line)
