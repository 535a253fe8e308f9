"""Serves any of the table's apps behind the guard.

The port is taken first and apart, so that a busy one is reported before anything else starts.
"""

import errno
import logging
import os
import socket
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from pi_app.errors import ParlourError
from pi_app.system.threads import on_a_thread
from pi_app.web import limits
from pi_app.web.addresses import LOOPBACK
from pi_app.web.connections import Connection
from pi_app.web.guard import Guard

EVERY_ADDRESS = "0.0.0.0"
"""This includes the addresses that the machine gets later."""


def listen(port: int, lan: bool = False) -> socket.socket:
    """Opens a socket that only this machine can reach, unless `lan`. Port 0 is any free one."""
    try:
        listener = socket.create_server((EVERY_ADDRESS if lan else LOOPBACK, port))
    except OSError as error:
        busy = error.errno == errno.EADDRINUSE
        cause = "is in use" if busy else f"cannot be opened ({os.strerror(error.errno or 0)})"
        raise ParlourError(
            f"port {port} {cause}; choose another with --port N or the setting web.port, "
            "or any free one with --port 0"
        ) from None
    # Connections inherit this. Without it, a small update can wait 40 ms for company.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    """Returns the URL at which this machine reaches the listener."""
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def server_for(app: ASGIApp, listener: socket.socket) -> uvicorn.Server:
    """Returns a guarded server for the app, to be started with `run([listener])`."""
    host, port = listener.getsockname()
    config = uvicorn.Config(
        Guard(app),
        host=host,
        port=port,
        http=Connection,
        interface="asgi3",
        lifespan="on",
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_per_message_deflate=False,
        limit_concurrency=limits.CONNECTIONS,
        timeout_graceful_shutdown=2,
        proxy_headers=False,
        server_header=False,
        access_log=False,
        log_config=None,
        log_level="error",
    )
    logging.getLogger("uvicorn.error").addFilter(_hide_exception_message)
    return uvicorn.Server(config)


def _hide_exception_message(record: logging.LogRecord) -> bool:
    """Logs where a page's handler failed, and not the message, which may name a card."""
    failure = record.exc_info[1] if record.exc_info else None
    while isinstance(failure, BaseExceptionGroup):
        failure = failure.exceptions[0]
    if failure:
        places = "".join(traceback.format_tb(failure.__traceback__))
        record.msg, record.args = "A page has failed: %s, at\n%s", (type(failure).__name__, places)
        record.exc_info = None
    return True


@contextmanager
def serving(
    app: ASGIApp, listener: socket.socket, on_end: Callable[[], None] = lambda: None
) -> Iterator[None]:
    """Serves on a thread. A failure there is raised on the way out."""
    server = server_for(app, listener)

    def stop() -> None:
        server.should_exit = True

    with on_a_thread("web", lambda: server.run([listener]), stop, on_end):
        yield
