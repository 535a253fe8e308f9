"""The app for phones and the kiosk. It reaches the table only through a `TableProxy`."""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import Receive, Scope, Send

from pi_app.app.service import Service
from pi_app.config.settings import WebSettings
from pi_app.table.events import Invitation
from pi_app.web.addresses import home_address, is_local, own_names, url_at
from pi_app.web.auth import JoinCode
from pi_app.web.channel import Refusal
from pi_app.web.kiosk.socket import KioskSockets
from pi_app.web.phone.join import JoinRoutes, refused
from pi_app.web.phone.parts import WORDS_ROUTE
from pi_app.web.phone.socket import PhoneSockets
from pi_app.web.shared.pages import page_route
from pi_app.web.shared.routes import public_routes
from pi_app.web.table_proxy import TableProxy
from pi_app.web.touch.routes import touch_routes
from pi_app.web.touch.socket import TouchSocket

LOOK_AGAIN = 10.0
"""Seconds. The network may come up after the table, and its address may change."""
PRIVATE = ("", "pods", "drawer")
"""The first step of each path that belongs to the page with every pod."""


class WebApp:
    """Serves the pages. Make it before the loop starts. `private` goes to this machine alone."""

    def __init__(
        self,
        service: Service,
        web: WebSettings,
        listener: socket.socket,
        private: Starlette | None = None,
        find_address: Callable[[], str | None] = home_address,
    ) -> None:
        self.proxy = proxy = TableProxy(service)
        self.join_code = JoinCode(time.monotonic(), service.state_dir if web.lan else None)
        self._open = web.lan
        self._port = listener.getsockname()[1]
        self._private = private
        self._find_address = find_address
        self._kiosks = KioskSockets(proxy, self.join_code if web.lan else None)
        self._touch = TouchSocket(proxy)
        routes: list[BaseRoute] = [
            Route("/", partial(_redirect, "/phone" if web.lan else "/kiosk")),
            page_route("/kiosk", "kiosk"),
            WORDS_ROUTE,
            WebSocketRoute("/watch", self._kiosks.serve),
            *public_routes(lambda: proxy.scene.names),
        ]
        if web.touch:
            routes[:0] = touch_routes(self._touch)
        if web.lan:
            join_routes = JoinRoutes(proxy, self.join_code)
            routes += [
                page_route("/phone", "phone"),
                Route("/seats", join_routes.seats, methods=["POST"]),
                Route("/join", join_routes.join, methods=["POST"]),
                WebSocketRoute("/seat", PhoneSockets(proxy).serve),
            ]
        self._app = Starlette(
            routes=routes,
            middleware=[Middleware(GZipMiddleware, compresslevel=4)],
            exception_handlers={Refusal: refused},
            lifespan=self._lifespan,
        )

    def url(self) -> str:
        return url_at(self._find_address() or own_names()[-1], self._port)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        first_step = scope.get("path", "").removeprefix("/").partition("/")[0]
        if self._private and is_local(scope) and first_step in PRIVATE:
            await self._private(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            if self._private:
                await stack.enter_async_context(self._private.router.lifespan_context(app))
            self.proxy.open()
            if self._open:
                stack.callback(asyncio.create_task(self._keep_inviting()).cancel)
            yield

    async def _keep_inviting(self) -> None:
        shown = None
        while True:
            if (url := self.url()) != shown:
                shown = url
                self.proxy.post(Invitation(url.removeprefix("http://"), self.join_code.code))
                self._kiosks.invite(url, self.join_code.code)
                self._touch.invite(url, self.join_code.code)
            await asyncio.sleep(LOOK_AGAIN)


async def _redirect(path: str, request: Request) -> RedirectResponse:
    return RedirectResponse(path)
