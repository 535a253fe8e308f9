"""Serves the page with every pod. It shows every seat's screen, so it is for this machine only.

The page decides nothing. It sends button edges to the mock pins, tags to the emulated reader, and
taps on the board or the notebook to the table. `parts.py` builds what it is sent.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket

from pi_app.app.emulation import Emulation
from pi_app.buttons import Button
from pi_app.games.notebook import MARKS
from pi_app.seats import SEATS
from pi_app.table.events import GoOnPod, MarkOnPod
from pi_app.text import Names
from pi_app.web import limits
from pi_app.web.channel import TRY_LATER, Channel, Parts, Refusal
from pi_app.web.shared.pages import page_route
from pi_app.web.shared.routes import public_routes
from pi_app.web.simulator import drawer
from pi_app.web.simulator.button_queue import ButtonQueue
from pi_app.web.simulator.parts import SimulatorParts
from pi_app.words import LANGUAGES, Words

GESTURES: dict[str, Callable[[ButtonQueue, object, Button], None]] = {
    "press": ButtonQueue.press,
    "release": ButtonQueue.release,
    "hold": ButtonQueue.hold,
}
SEEDS = range(2**32)


def simulator_app(emulation: Emulation) -> Starlette:
    sockets = _SimulatorSockets(emulation)

    def names() -> Names:
        return emulation.scene.names

    def house_names() -> Names:
        """Returns the names without the players', which never rename a card or a piece."""
        return emulation.settings.names

    routes = [
        page_route("/", "simulator"),
        Route("/drawer/{language}", partial(_drawer, house_names)),
        WebSocketRoute("/pods", sockets.serve),
        *public_routes(names),
    ]
    return Starlette(routes=routes, lifespan=sockets.lifespan)


async def _drawer(names: Callable[[], Names], request: Request) -> JSONResponse:
    if (language := request.path_params["language"]) not in LANGUAGES:
        raise HTTPException(404)
    return JSONResponse(drawer.drawer_json(Words(language, names())))


def _text(command: dict[str, Any], key: str) -> str:
    if not isinstance(value := command.get(key), str):
        raise Refusal(f"'{key}' is a text")
    return value


class _SimulatorSockets:
    def __init__(self, emulation: Emulation) -> None:
        self._emulation = emulation
        self._channels: set[Channel] = set()
        self._parts = SimulatorParts(emulation)
        self._deck: dict[str, int] | None = None
        self._things = {drawer.BLANK, *(thing.id for thing in drawer.things())}
        self._commands = {"tap": self._tap, "go": self._go, "mark": self._mark, "deal": self._deal}
        settings = emulation.settings
        self._buttons = {
            pod: ButtonQueue(partial(emulation.bench.drive, pod), settings.buttons.hold_seconds)
            for pod in settings.table.pods
        }

    @asynccontextmanager
    async def lifespan(self, app: Starlette) -> AsyncIterator[None]:
        loop = asyncio.get_running_loop()

        def changed() -> None:
            with suppress(RuntimeError):  # the table outlives the server's loop
                loop.call_soon_threadsafe(self._refresh)

        self._parts.watch(changed)
        yield

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if len(self._channels) >= limits.PAGES:
            await socket.close(TRY_LATER, f"{limits.PAGES} pages are open already")
            return
        page = object()
        channel = Channel(socket, self._current, partial(self._on_command, page))
        self._channels.add(channel)
        try:
            await channel.run()
        finally:
            self._channels.discard(channel)
            for buttons in self._buttons.values():
                buttons.release_all(page)

    def _current(self) -> Parts:
        return {**self._parts.current(), "deck": self._deck}

    def _refresh(self) -> None:
        for channel in self._channels:
            channel.refresh()

    def _on_command(self, page: object, command: dict[str, Any]) -> None:
        verb, button = command.get("do"), command.get("button")
        if not isinstance(verb, str) or not (verb in GESTURES or verb in self._commands):
            raise Refusal(f"'do' is one of {', '.join([*GESTURES, *self._commands])}")
        if verb in self._commands:
            self._commands[verb](command)
            return
        buttons = self._buttons[self._pod(command)]
        if button not in list(Button):
            raise Refusal(f"'button' is one of {', '.join(Button)}")
        GESTURES[verb](buttons, page, Button(str(button)))

    def _pod(self, command: dict[str, Any]) -> int:
        if type(pod := command.get("pod")) is not int or pod not in self._buttons:
            raise Refusal(f"'pod' is one of {', '.join(map(str, self._buttons))}")
        return pod

    def _tap(self, command: dict[str, Any]) -> None:
        if not self._parts.reader:
            raise Refusal("this table has no card reader")
        if not isinstance(thing := command.get("thing"), str) or thing not in self._things:
            raise Refusal("'thing' is the id of something in the drawer")
        self._emulation.bench.tap(drawer.tag_on(thing, self._emulation.settings))

    def _go(self, command: dict[str, Any]) -> None:
        self._emulation.service.post(GoOnPod(self._pod(command), _text(command, "place")))

    def _mark(self, command: dict[str, Any]) -> None:
        pod, seat, value = self._pod(command), command.get("seat"), command.get("value")
        if type(seat) is not int or seat not in SEATS:
            raise Refusal(f"'seat' is one of {', '.join(map(str, SEATS))}")
        if value not in (None, *MARKS[1:]):
            raise Refusal(f"'value' is left out, or one of {', '.join(MARKS[1:])}")
        self._emulation.service.post(MarkOnPod(pod, seat, _text(command, "key"), value))

    def _deal(self, command: dict[str, Any]) -> None:
        """Keeps the first shuffle of each game, so that every page holds the same deck."""
        number = self._emulation.scene.number
        if type(seed := command.get("seed")) is not int or seed not in SEEDS:
            raise Refusal(f"'seed' is a whole number from 0 to {SEEDS[-1]}")
        if command.get("number") != number:
            raise Refusal("'number' is that of the game in play")
        if not self._deck or self._deck["number"] != number:
            self._deck = {"number": number, "seed": seed}
            self._refresh()
