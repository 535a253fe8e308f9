"""Gives this machine the touch page in the kiosk's place. Other machines keep their own pages."""

from starlette.responses import RedirectResponse
from starlette.routing import BaseRoute, Match, Route, WebSocketRoute
from starlette.types import Scope

from pi_app.web.addresses import is_local
from pi_app.web.shared.pages import page_route
from pi_app.web.touch.socket import TouchSocket


class _LocalRoute(Route):
    """Matches only this machine's requests, and leaves the others to a later route."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if is_local(scope) else (Match.NONE, {})


def touch_routes(socket: TouchSocket) -> list[BaseRoute]:
    """Returns the routes to put before all others."""
    return [
        _LocalRoute("/", lambda request: RedirectResponse("/kiosk")),
        _LocalRoute("/kiosk", page_route("/kiosk", "touch").endpoint),
        WebSocketRoute("/touch/socket", socket.serve),
    ]
