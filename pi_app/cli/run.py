"""`parlour run`: the headless service."""

import argparse
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from pi_app.cli import BAD_INPUT
from pi_app.cli.options import add_table_options, add_web_options, settings_file, settings_from
from pi_app.config.settings import Settings
from pi_app.devices.hardware import open_hardware
from pi_app.errors import ParlourError
from pi_app.system.notify import heartbeat_seconds, notify, under_systemd
from pi_app.system.paths import default_state_dir
from pi_app.system.power import power_switch

if TYPE_CHECKING:
    from socket import socket

    from pi_app.app.runner import Clock
    from pi_app.app.service import Service
    from pi_app.devices.drivers.wires import Wires

log = logging.getLogger("parlour")

TRY_AGAIN = 75
"""EX_TEMPFAIL. Early in a boot a device may not be ours yet, so systemd gets a few more tries."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--virtual", action="store_true", help="use emulated hardware")
    parser.add_argument(
        "--blank", action="store_true", help="only turn the screens and lights off, after a crash"
    )
    add_web_options(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> int:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if args.blank:
        return _blank(args)
    # What launch makes is there for good, so it is not searched for garbage, then or in a press.
    gc.disable()
    try:
        return _start(args)
    finally:
        gc.enable()


def _start(args: argparse.Namespace) -> int:
    from pi_app.app.runner import Clock

    clock, kind = Clock(), "settings"
    try:
        settings = settings_from(args)
        kind = "hardware"
        with open_hardware(settings, virtual=args.virtual, clock=clock) as wires:
            kind = "start"
            with _listener(settings) as listener:
                _serve(args, settings, wires, clock, listener)
    except ParlourError as error:
        notify(f"STATUS={error}")
        _show_refusal(args, kind, error)
        if kind != "hardware" or not under_systemd():
            raise
        print(f"parlour: {error}", file=sys.stderr)
        return TRY_AGAIN
    return 0


def _serve(
    args: argparse.Namespace,
    settings: Settings,
    wires: "Wires",
    clock: "Clock",
    listener: "socket | None",
) -> None:
    from pi_app.app.logs import log_failure
    from pi_app.app.runner import Heartbeat, Runner
    from pi_app.app.service import Service

    service = Service(
        settings,
        wires,
        clock,
        seed=args.seed,
        state_dir=args.state_dir or default_state_dir(),
        power_off=power_switch(),
        progress=lambda: notify("EXTEND_TIMEOUT_USEC=90000000", "STATUS=Repairing the store."),
    )
    seconds = heartbeat_seconds()
    heartbeat = Heartbeat(seconds, lambda: notify("WATCHDOG=1")) if seconds else None
    runner = Runner(service, clock, heartbeat)

    def stop(*_: object) -> None:
        notify("STOPPING=1")
        runner.stop()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    # A terminal that closes must not leave cards on the screens, but `nohup` is obeyed.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)
    try:
        service.step()
        gc.freeze()
        gc.enable()
        with _web(service, settings, listener, runner.stop):
            log.info("The table is ready.")
            notify("READY=1", "STATUS=The table is ready.")
            runner.run()
    except Exception as failure:
        log_failure("The table", failure, "crashed")
        raise SystemExit(1) from None


@contextmanager
def _listener(settings: Settings) -> Iterator["socket | None"]:
    if not settings.web.on:
        yield None
        return
    from pi_app.web.server import listen

    with listen(settings.web.port, settings.web.lan) as listener:
        yield listener


@contextmanager
def _web(
    service: "Service", settings: Settings, listener: "socket | None", stop: Callable[[], None]
) -> Iterator[None]:
    """Serves the pages. If the server dies the table stops too, or systemd would never know."""
    if listener is None:
        yield
        return
    from pi_app.web.app import WebApp
    from pi_app.web.server import serving, url_of

    lan = WebApp(service, settings.web, listener)
    with serving(lan, listener, on_end=stop):
        log.info("The kiosk page is at %skiosk", url_of(listener))
        if settings.web.lan:
            log.info("Phones join at %s with the code shown at the table", lan.url())
        yield


def _show_refusal(args: argparse.Namespace, kind: str, error: ParlourError) -> None:
    from pi_app.app.settings import known_wiring
    from pi_app.app.shutdown_screen import show_refusal

    settings = known_wiring(settings_file(args))
    with (
        suppress(ParlourError, OSError),
        open_hardware(settings, "outputs", virtual=args.virtual) as wires,
    ):
        show_refusal(wires, settings, kind, str(error))


def _blank(args: argparse.Namespace) -> int:
    # systemd says how the service ended. If by its own choice, the screens hold what they should.
    if os.environ.get("EXIT_STATUS") in ("0", str(BAD_INPUT), str(TRY_AGAIN)):
        return 0
    from pi_app.app.settings import known_wiring
    from pi_app.app.shutdown_screen import blank_outputs

    try:
        settings = settings_from(args)
    except ParlourError:
        settings = known_wiring(settings_file(args))
    with open_hardware(settings, "outputs", virtual=args.virtual) as wires:
        blank_outputs(wires, settings)
    log.info("The screens and lights are off.")
    return 0
