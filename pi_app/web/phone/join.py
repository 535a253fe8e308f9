"""Takes a phone from the code to a seat: `POST /seats` and `POST /join`."""

import asyncio
import time
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from pi_app.config import naming
from pi_app.seats import SEATS
from pi_app.table.effects import Refusal as Reason
from pi_app.table.events import Sit
from pi_app.table.scene import SeatView
from pi_app.text import seat_name
from pi_app.web import limits
from pi_app.web.addresses import is_local, peer
from pi_app.web.auth import JoinCode, key_of, new_token
from pi_app.web.channel import Refusal, read_command
from pi_app.web.table_proxy import TableProxy
from pi_app.words import LANGUAGES, Words, find_language

REASONS: dict[Reason, str] = {
    "taken": "someone is sitting there",
    "not_playing": "that seat is not in this game",
    "busy": "the table is busy; try again in a moment",
    "name": "another seat or a card has that name",
    "stranger": "this phone has no seat",
    "stale": "the question has changed",
    "choice": "that cannot be picked now",
}
STATUSES = {"malformed": 400, "code": 403, "size": 413, "guesses": 429, "rate": 429}
CONFLICT = 409


async def refused(request: Request, refusal: Exception) -> JSONResponse:
    assert isinstance(refusal, Refusal)
    told = refusal.json("malformed")
    return JSONResponse(told, STATUSES.get(told["refused"], CONFLICT))


class JoinRoutes:
    """Answers the two requests that a phone makes before it has a seat."""

    def __init__(self, proxy: TableProxy, join_code: JoinCode) -> None:
        self._proxy = proxy
        self._join_code = join_code
        self._joins = limits.TokenBuckets(limits.JOINS_EACH)

    async def seats(self, request: Request) -> JSONResponse:
        await self._admit(request)
        scene = self._proxy.scene
        words, playing = Words(scene.language, scene.names), scene.view is not None
        views = {seat_view.seat: seat_view for seat_view in scene.seats}
        seats = [
            {"seat": n, "name": words.say(seat_name(n)), "state": _state(views.get(n), playing)}
            for n in SEATS
        ]
        return JSONResponse({"seats": seats, "playing": playing, "language": scene.language})

    async def join(self, request: Request) -> JSONResponse:
        body, now = await self._admit(request), time.monotonic()
        seat, name = body.get("seat"), body.get("name", "")
        language = body.get("language", self._proxy.scene.language)
        if type(seat) is not int or seat not in SEATS:
            raise Refusal(f"'seat' is a number from {SEATS[0]} to {SEATS[-1]}")
        if not isinstance(language, str) or not (language := find_language(language)):
            raise Refusal(f"'language' is one of {', '.join(LANGUAGES)}")
        if not isinstance(name, str):
            raise Refusal("'name' is text, and may be empty")
        if (name := naming.tidy(name)) and (cause := naming.why_not(name)):
            raise Refusal(cause, "name")
        if not is_local(request.scope) and not self._joins.of(peer(request.scope), now).spend(now):
            raise Refusal("too many tries at a seat; wait a moment", "rate")
        token, outcome = new_token(), asyncio.Queue[Reason | None]()
        self._proxy.ask(Sit(key_of(token), seat, name, language), outcome.put_nowait)
        if reason := await outcome.get():
            raise Refusal(REASONS[reason], reason)
        return JSONResponse({"token": token})

    async def _admit(self, request: Request) -> dict[str, Any]:
        raw = b""
        try:
            async for chunk in request.stream():
                if len(raw := raw + chunk) > limits.BODY_BYTES:
                    raise Refusal(f"a request holds at most {limits.BODY_BYTES} bytes", "size")
            body = read_command(raw.decode("utf-8-sig"))
        except (UnicodeDecodeError, ClientDisconnect):
            raise Refusal("a request is one JSON object, in UTF-8") from None
        self._join_code.admit(body.get("code"), peer(request.scope), time.monotonic())
        return body


def _state(seat_view: SeatView | None, playing: bool) -> str:
    if seat_view and seat_view.person:
        return "phone" if seat_view.phone else "pod"
    if seat_view and seat_view.bot:
        return "bot"
    return "out_of_game" if playing else "free"
