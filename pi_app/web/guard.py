"""Keeps other websites away from the table.

Any site that a player has open can aim requests at a local port. Its browser then sends that
site's name as `Origin` or, if the name was made to resolve here, as `Host`. Both are refused.
The address that counts as ours is the one that the connection came in on, so it may change.
"""

import time
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pi_app.web import limits
from pi_app.web.addresses import is_local, own_names, peer

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


def hosts_at(names: Iterable[str], port: int) -> frozenset[str]:
    """Returns the `Host` headers that a browser would send for these names."""
    endings = (f":{port}", "") if port == 80 else (f":{port}",)
    return frozenset(name + ending for name in names for ending in endings)


class Guard:
    """Refuses foreign and too frequent requests, and adds security headers to the rest."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._requests = limits.TokenBuckets(limits.REQUESTS_EACH)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if refusal := self._refusal(scope, headers):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close"})  # before the handshake, this is a 403
            else:
                await refusal(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = POLICY.format(host=headers["host"])
                MutableHeaders(scope=message).update({**HEADERS, "Content-Security-Policy": policy})
            await send(message)

        await self._app(scope, receive, send_guarded)

    def _refusal(self, scope: Scope, headers: Headers) -> Response | None:
        if fault := self._fault(scope, headers):
            return PlainTextResponse(fault, 403, HEADERS)
        now = time.monotonic()
        if is_local(scope) or self._requests.of(peer(scope), now).spend(now):
            return None
        message = f"more than {limits.REQUESTS_EACH.a_second} requests a second"
        return JSONResponse({"refused": "rate", "message": message}, 429, HEADERS)

    def _fault(self, scope: Scope, headers: Headers) -> str | None:
        address, port = scope["server"]
        hosts = [host.lower() for host in headers.getlist("host")]
        if len(hosts) != 1 or hosts[0] not in hosts_at((address, *own_names()), port):
            return "Refused: the Host header is not this table's address."
        if any(origin.lower() != f"http://{hosts[0]}" for origin in headers.getlist("origin")):
            return "Refused: the Origin header is not this table's page."
        return None
