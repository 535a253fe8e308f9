"""Takes a phone from the code to a seat: `POST /seats` and `POST /join`."""

import time
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse

from pi_app.config import naming
from pi_app.seats import SEATS
from pi_app.table.effects import Refusal as Reason
from pi_app.table.events import Sit
from pi_app.table.phone_view import PhoneView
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
    "full": "every seat is taken",
    "not_playing": "that seat is not in this game",
    "busy": "the table is busy; try again in a moment",
    "name": "another player here has that name",
    "stranger": "this phone has no seat",
    "stale": "the question has changed",
    "choice": "that cannot be picked now",
}
STATUSES = {"malformed": 400, "code": 403, "size": 413, "guesses": 429, "rate": 429}
CONFLICT = 409
NAME_CAUSES = {
    "taken": REASONS["name"],
    "long": "that name is too long",
    "empty": "a name needs at least one letter or digit",
}


class _NameRefusal(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(NAME_CAUSES[cause], "name")
        self._cause = cause

    def json(self, unnamed: str | None = None) -> dict[str, str]:
        return {**super().json(unnamed), "cause": self._cause}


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
        """Lists the seats and, given a token that the table knows, says whose it is."""
        token = self._known_token(await self._admit(request))
        scene, you = self._proxy.scene, self._proxy.phone_views[key_of(token)] if token else None
        words = Words(scene.language, scene.names)
        playing = scene.status is not None and not scene.status.over
        seats = [
            {
                "seat": view.seat,
                "name": words.say(seat_name(view.seat)),
                "state": _state(view, playing),
                "away": view.away,
                "player": view.name or view.stand_in or "",
                "mine": bool(you and you.seat == view.seat and _could_be(view, you)),
            }
            for view in scene.seats
        ]
        return JSONResponse(
            {
                "seats": seats,
                "playing": playing,
                "abandoned": scene.abandoned,
                "language": scene.language,
                "you": you and {"name": you.name, "language": you.language},
            }
        )

    async def join(self, request: Request) -> JSONResponse:
        """Asks the table for a seat, and answers with the phone's token."""
        body, now = await self._admit(request), time.monotonic()
        seat, name, language = body.get("seat"), body.get("name", ""), body.get("language", "")
        if seat is not None and (type(seat) is not int or seat not in SEATS):
            raise Refusal(f"'seat' is a number from {SEATS[0]} to {SEATS[-1]}")
        if "language" in body and not (
            isinstance(language, str) and (language := find_language(language))
        ):
            raise Refusal(f"'language' is one of {', '.join(LANGUAGES)}")
        if not isinstance(name, str):
            raise Refusal("'name' is text, and may be empty")
        if (name := naming.tidy(name)) and (cause := naming.player_name_fault(name)):
            raise _NameRefusal(cause)
        if not is_local(request.scope) and not self._joins.of(peer(request.scope), now).spend(now):
            raise Refusal("too many tries at a seat; wait a moment", "rate")
        token = self._known_token(body) or new_token()
        sit = Sit(key_of(token), seat, name, language, body.get("keepLanguage") is True)
        if reason := await self._proxy.outcome(sit):
            raise _NameRefusal("taken") if reason == "name" else Refusal(REASONS[reason], reason)
        return JSONResponse({"token": token})

    def _known_token(self, body: dict[str, Any]) -> str | None:
        """Returns the request's token if it is some player's. No other is ever handed back."""
        token = body.get("token")
        view = self._proxy.phone_views.get(key_of(token)) if isinstance(token, str) else None
        return token if view and view.language else None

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


def _could_be(seat: SeatView, you: PhoneView) -> bool:
    """Returns whether the seat that a phone last had is still its own, or free for it."""
    return not (you.exit and seat.person) or bool(you.name and seat.name == you.name)


def _state(seat: SeatView, playing: bool) -> str:
    if seat.person:
        return "phone" if seat.phone else "pod"
    if not playing:
        return "free"
    return "bot" if seat.bot else "out_of_game"
