"""Limits how many connections are open, and how long each may take over a request."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from pi_app.web import limits
from pi_app.web.addresses import LOOPBACK


class Connection(H11Protocol):
    """Drops an HTTP connection that is over a limit, or too slow with its request."""

    _timeout: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timeout()
        if (address := _address(self)) != LOOPBACK:
            guests = [a for a in map(_address, self.connections) if a != LOOPBACK]
            crowded = len(guests) > limits.GUEST_CONNECTIONS
            if crowded or guests.count(address) > limits.CONNECTIONS_EACH:
                self.connections.discard(self)
                transport.abort()

    def on_response_complete(self) -> None:
        self._start_timeout()
        super().on_response_complete()  # type: ignore[no-untyped-call,unused-ignore]

    def handle_websocket_upgrade(self, event: Any) -> None:
        self._cancel_timeout()  # pings take over
        super().handle_websocket_upgrade(event)

    def connection_lost(self, exc: Exception | None) -> None:
        self._cancel_timeout()
        super().connection_lost(exc)

    def _start_timeout(self) -> None:
        self._cancel_timeout()
        self._timeout = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)

    def _cancel_timeout(self) -> None:
        if self._timeout:
            self._timeout.cancel()


def _address(connection: Any) -> str:
    return str(connection.client[0]) if connection.client else ""
