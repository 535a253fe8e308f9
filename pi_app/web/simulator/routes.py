"""Serves the page with every pod. It shows every seat's screen, so it is for this machine only.

The page decides nothing. It sends button edges to the mock pins and tags to the emulated reader,
and is sent what the emulated chips hold, beside the public scene.
"""

import asyncio
import base64
import zlib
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
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.table.scene import Scene
from pi_app.text import Names
from pi_app.web import limits
from pi_app.web.channel import TRY_LATER, Channel, Parts, Refusal
from pi_app.web.shared.pages import page_route
from pi_app.web.shared.routes import public_routes, scene_json, story_json
from pi_app.web.simulator import drawer
from pi_app.web.simulator.button_queue import ButtonQueue
from pi_app.words import LANGUAGES, Words

GESTURES: dict[str, Callable[[ButtonQueue, object, Button], None]] = {
    "press": ButtonQueue.press,
    "release": ButtonQueue.release,
    "hold": ButtonQueue.hold,
}


def simulator_app(emulation: Emulation) -> Starlette:
    sockets = _SimulatorSockets(emulation)

    def names() -> Names:
        return emulation.scene.names

    routes = [
        page_route("/", "simulator"),
        Route("/drawer/{language}", partial(_drawer, names)),
        WebSocketRoute("/pods", sockets.serve),
        *public_routes(names),
    ]
    return Starlette(routes=routes, lifespan=sockets.lifespan)


async def _drawer(names: Callable[[], Names], request: Request) -> JSONResponse:
    if (language := request.path_params["language"]) not in LANGUAGES:
        raise HTTPException(404)
    return JSONResponse(drawer.drawer_json(Words(language, names())))


class _SimulatorSockets:
    def __init__(self, emulation: Emulation) -> None:
        self._emulation = emulation
        self._channels: set[Channel] = set()
        self._scene: Scene | None = None
        self._public: Parts = {}
        # A page keeps notes by game number, and each state folder has its own numbers.
        self._store = f"{zlib.crc32(bytes(emulation.state_dir.resolve())):08x}"
        settings = emulation.settings
        kind = KINDS.get(settings.reader.kind)
        self._reader = kind and {"goneAfter": kind.gone_after}
        self._things = {drawer.BLANK, *(thing.id for thing in drawer.things())}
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

        self._emulation.watch(changed)
        yield

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        if len(self._channels) >= limits.PAGES:
            await socket.close(TRY_LATER, f"{limits.PAGES} pages are open already")
            return
        page = object()
        channel = Channel(socket, self._parts, partial(self._on_command, page))
        self._channels.add(channel)
        try:
            await channel.run()
        finally:
            self._channels.discard(channel)
            for buttons in self._buttons.values():
                buttons.release_all(page)

    def _refresh(self) -> None:
        for channel in self._channels:
            channel.refresh()

    def _on_command(self, page: object, command: dict[str, Any]) -> None:
        gesture, pod, button = command.get("do"), command.get("pod"), command.get("button")
        if gesture == "tap":
            self._tap(command.get("thing"))
            return
        if not isinstance(gesture, str) or gesture not in GESTURES:
            raise Refusal(f"'do' is one of {', '.join(GESTURES)}, tap")
        if type(pod) is not int or pod not in self._buttons:
            raise Refusal(f"'pod' is one of {', '.join(map(str, self._buttons))}")
        if button not in list(Button):
            raise Refusal(f"'button' is one of {', '.join(Button)}")
        GESTURES[gesture](self._buttons[pod], page, Button(str(button)))

    def _tap(self, thing: object) -> None:
        if not self._reader:
            raise Refusal("this table has no card reader")
        if not isinstance(thing, str) or thing not in self._things:
            raise Refusal("'thing' is the id of something in the drawer")
        self._emulation.bench.tap(drawer.tag_on(thing, self._emulation.settings))

    def _parts(self) -> Parts:
        emulation = self._emulation
        if (scene := emulation.scene) is not self._scene:
            self._scene = scene
            ours = {"table": self._store, "reader": self._reader, "shares": drawer.shares(scene)}
            self._public = {
                "scene": {**scene_json(scene), **ours},
                "story": story_json(scene),
            }
        screens = {f"screen{n}": self._screen(n) for n in emulation.settings.screen_numbers}
        return {**self._public, **screens, "lights": dict(emulation.lights())}

    def _screen(self, number: int) -> dict[str, Any]:
        chip = self._emulation.bench.screen(number)
        return {
            "pixels": base64.b64encode(chip.pixels()).decode(),
            "contrast": chip.contrast,
            "text": tuple(self._emulation.text(number)),
        }
