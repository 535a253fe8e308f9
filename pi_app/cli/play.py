"""Play on a virtual table, in a browser."""

import argparse
import signal
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pi_app.cli.options import add_table_options, add_web_options, settings_from


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_web_options(parser)
    parser.add_argument(
        "--touch", action="store_true", help="play on one shared screen, by touch or by mouse"
    )
    parser.add_argument("--narrator", action="store_true", help="speak the story aloud")
    parser.add_argument("--no-browser", action="store_true", help="only print the page's address")
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="start from this record's last position"
    )
    add_table_options(parser)


def run(args: argparse.Namespace) -> int:
    import webbrowser

    from pi_app.app.emulation import Emulation
    from pi_app.system.paths import default_state_dir
    from pi_app.web.server import listen, server_for, url_of
    from pi_app.web.simulator.drawer import stock_tags, with_reader
    from pi_app.web.simulator.routes import simulator_app

    settings = settings_from(args)
    if settings.table.board == "auto":
        settings = replace(settings, table=replace(settings.table, board="screen"))
    if args.narrator:
        settings = replace(settings, narrator=replace(settings.narrator, on=True))
    if args.touch:
        table_settings = settings.table if args.config else replace(settings.table, pods=())
        settings = replace(settings, table=table_settings, web=replace(settings.web, touch=True))
    # With no pod to draw, the screen that takes touches is the whole table.
    screen_only = settings.web.touch and not settings.table.pods
    if not screen_only:
        settings = with_reader(settings)
    # uvicorn stops on either signal and then raises it again: both must unwind the table.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), listen(settings.web.port, settings.web.lan) as listener:
        state_dir = args.state_dir or default_state_dir()
        table = Emulation(
            settings,
            seed=args.seed,
            state_dir=state_dir,
            record=args.record,
            stock_tags=stock_tags(settings),
        )
        pods, lan = simulator_app(table), None
        if settings.web.on:
            from pi_app.web.app import WebApp

            lan = WebApp(table.service, settings.web, listener, None if screen_only else pods)
        server = server_for(lan or pods, listener)
        # If the table fails, the page must not stay up as though it were still there.
        with table.running(on_end=lambda: setattr(server, "should_exit", True)):
            url = url_of(listener)
            print(f"The table is laid at {url} (Ctrl-C to stop)", flush=True)
            if lan and not screen_only:
                page = "touch" if settings.web.touch else "kiosk"
                print(f"The {page} page is at {url}kiosk", flush=True)
            if lan and settings.web.lan:
                print(f"Phones join at {lan.url()} with the code {lan.join_code.code}", flush=True)
            if not args.no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            server.run([listener])
    return 0
