"""`parlour run`: the headless service."""

import argparse
import gc
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pi_app.cli import BAD_INPUT
from pi_app.cli.options import add_table_options, add_web_options, settings_file, settings_from
from pi_app.config.settings import Settings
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
        with _hardware(args, settings, clock) as wires:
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
    from pi_app.app.runner import Heartbeat, Runner
    from pi_app.app.service import Service

    service = Service(
        settings,
        wires,
        clock,
        seed=args.seed,
        state_dir=args.state_dir or default_state_dir(),
        power_off=power_switch(),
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
        _log_crash(failure)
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
    """A table whose server has died would look alive to systemd, so that stops the table."""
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


def _log_crash(failure: Exception) -> None:
    """Where it happened, and not the message: a `KeyError` in the middle of a game names a card."""
    import traceback

    places = "".join(traceback.format_tb(failure.__traceback__))
    cause = f" ({failure.strerror})" if isinstance(failure, OSError) else ""
    log.error("The table has crashed: %s%s, at\n%s", type(failure).__name__, cause, places)


@contextmanager
def _hardware(
    args: argparse.Namespace, settings: Settings, clock: "Clock | None" = None
) -> Iterator["Wires"]:
    """With no clock, only to look after the screens and lights: then any part will do."""
    from pi_app.devices.drivers.wires import open_wires, pi_model

    with ExitStack() as stack:
        # Emulated tables may run side by side, but the installed one stands in for the real thing.
        if sys.platform == "linux" and (not args.virtual or under_systemd()):
            from pi_app.system.lock import LOCK, hardware_lock

            if not args.virtual and not os.access(LOCK.parent, os.W_OK):
                pi_model(Path("/"))  # on a laptop, that is the more useful complaint
            stack.enter_context(hardware_lock())
        if args.virtual:
            from pi_app.devices.led_layout import led_names
            from pi_app.devices.virtual.bench import Bench

            leds = len(led_names(settings.lights))
            wires = Bench(settings, leds, clock or (lambda: 0.0)).wires
        else:
            wires = open_wires(settings) if clock else _open_outputs(settings)
        yield stack.enter_context(closing(wires))


def _open_outputs(settings: Settings) -> "Wires":
    from pi_app.devices.drivers.wires import Wires, open_i2c, open_wires, pi_model

    pi_model(Path("/"))  # another machine's I2C bus has other things on it
    try:
        return open_wires(replace(settings, table=replace(settings.table, pods=())))
    except ParlourError:
        return Wires(None, i2c=open_i2c(settings.screens.bus, Path("/")))


def _show_refusal(args: argparse.Namespace, kind: str, error: ParlourError) -> None:
    from pi_app.app.shutdown_screen import show_refusal
    from pi_app.config.salvage import known_wiring

    settings = known_wiring(settings_file(args))
    with suppress(ParlourError, OSError), _hardware(args, settings) as wires:
        show_refusal(wires, settings, kind, str(error))


def _blank(args: argparse.Namespace) -> int:
    # systemd says how the service ended. If by its own choice, the screens hold what they should.
    if os.environ.get("EXIT_STATUS") in ("0", str(BAD_INPUT), str(TRY_AGAIN)):
        return 0
    from pi_app.app.shutdown_screen import go_dark
    from pi_app.config.salvage import known_wiring

    try:
        settings = settings_from(args)
    except ParlourError:
        settings = known_wiring(settings_file(args))
    with _hardware(args, settings) as wires:
        go_dark(wires, settings)
    log.info("The screens and lights are off.")
    return 0
