"""Options that several commands share."""

import argparse
from dataclasses import replace
from pathlib import Path

from pi_app.app.settings import load_settings
from pi_app.config.settings import Settings, WebSettings
from pi_app.system import paths


def add_table_options(parser: argparse.ArgumentParser) -> None:
    add_config_option(parser)
    add_state_option(parser)
    add_seed_option(parser)


def add_web_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lan", action="store_true", help="let phones on the home network take seats"
    )
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help=f"default: the setting web.port, or {WebSettings.port}; 0 is any free port",
    )


def add_config_option(parser: argparse.ArgumentParser) -> None:
    default = "the reference build"
    if not parser.prog.endswith(" play"):
        default = f"{paths.CONFIG} if it exists, or else {default}"
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help=f"settings (default: {default})"
    )


def add_state_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--state-dir", type=Path, metavar="DIR", help="the folder of the stored games"
    )


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="N", help="make deals, dice and bots repeatable"
    )


def settings_file(args: argparse.Namespace) -> Path | None:
    """Returns the settings file to read.

    `play` ignores the installed one, which describes wiring.
    """
    given: Path | None = args.config
    if given or getattr(args, "command", None) == "play":
        return given
    try:
        paths.CONFIG.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError:
        pass  # it may well be there, and reading it will name the cause
    return paths.CONFIG


def settings_from(args: argparse.Namespace) -> Settings:
    settings = load_settings(settings_file(args), getattr(args, "lan", False))
    if (port := getattr(args, "port", None)) is not None:
        return replace(settings, web=replace(settings.web, port=port))
    return settings


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)
