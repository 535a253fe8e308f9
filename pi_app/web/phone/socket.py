"""`/seat`: one phone's socket. It is given one handset and the public scene, and nothing else."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, get_args, get_type_hints

from starlette.websockets import WebSocket

from pi_app.games.notebook import NotebookSheet
from pi_app.table.phone_messages import Answer, PhoneView
from pi_app.table.phone_messages import Refusal as Reason
from pi_app.table.scene import Scene
from pi_app.web import limits
from pi_app.web.auth import key_of
from pi_app.web.channel import POLICY_VIOLATION, Channel, Parts, Refusal, close, read_command
from pi_app.web.phone.join import REASONS
from pi_app.web.phone.parts import phone_parts
from pi_app.web.table_proxy import TableProxy

NO_SEAT = 4401
DEEDS = get_args(get_type_hints(Answer)["do"])


class PhoneSockets:
    def __init__(self, proxy: TableProxy, worker: Executor) -> None:
        self._proxy = proxy
        self._worker = worker
        self._answers = limits.TokenBuckets(limits.ANSWERS_EACH)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        try:
            async with asyncio.timeout(limits.TOKEN_SECONDS):
                token = read_command((await socket.receive()).get("text")).get("token")
        except (TimeoutError, Refusal):
            # Not `NO_SEAT`: a phone on a poor network must not throw a good token away.
            await close(socket, POLICY_VIOLATION, 'the first message is {"token": "..."}')
            return
        await self._proxy.ready.wait()
        if isinstance(token, str) and (key := key_of(token)) in self._proxy.phone_views:
            await _Phone(self._proxy, self._worker, self._answers, key, socket).run()
        else:
            await close(socket, NO_SEAT, REASONS["stranger"])


class _Phone:
    def __init__(
        self,
        proxy: TableProxy,
        worker: Executor,
        answers: limits.TokenBuckets,
        key: str,
        socket: WebSocket,
    ) -> None:
        self._proxy = proxy
        self._worker = worker
        self._answers = answers
        self._key = key
        self._channel = Channel(socket, self._parts, self._obey, unnamed="malformed")
        self._scene: Scene = proxy.scene
        self._phone_view: PhoneView = proxy.phone_views[key]
        self._sheet: NotebookSheet | None = None
        self._sheet_source: Callable[[], NotebookSheet | None] | None = None
        self._sheet_is_old = asyncio.Event()

    async def run(self) -> None:
        self._proxy.listeners.add(self._follow)
        try:
            await self._fetch_sheet()
            async with asyncio.TaskGroup() as tasks:
                keeping = tasks.create_task(self._keep_sheet())
                await self._channel.run()
                keeping.cancel()
        finally:
            self._proxy.listeners.discard(self._follow)

    def _follow(self) -> None:
        scene, phone_view = self._proxy.scene, self._proxy.phone_views.get(self._key)
        if phone_view is None:
            self._channel.end(NO_SEAT, REASONS["stranger"])
        elif scene is not self._scene or phone_view != self._phone_view:
            if (scene.number, phone_view.seat) != (self._scene.number, self._phone_view.seat):
                self._sheet = self._sheet_source = None
            self._scene, self._phone_view = scene, phone_view
            if phone_view.sheet != self._sheet_source:
                self._sheet_is_old.set()
            self._channel.refresh()

    async def _keep_sheet(self) -> None:
        """The odds can be slow, so the question goes ahead and the notebook follows."""
        while await self._sheet_is_old.wait():
            self._sheet_is_old.clear()
            await self._fetch_sheet()
            self._channel.refresh()

    async def _fetch_sheet(self) -> None:
        self._sheet_source = source = self._phone_view.sheet
        sheet = await asyncio.get_running_loop().run_in_executor(self._worker, source)
        if source == self._phone_view.sheet:
            self._sheet = sheet

    def _parts(self) -> Parts:
        return phone_parts(self._scene, self._phone_view, self._sheet)

    def _obey(self, command: dict[str, Any]) -> None:
        do, serial, value = command.get("do"), command.get("serial", -1), command.get("value", "")
        if do not in DEEDS:
            raise Refusal(f"'do' is one of {', '.join(DEEDS)}")
        if type(serial) is not int or ("serial" not in command and do not in ("menu", "mark")):
            raise Refusal("'serial' is the number of the question that is being answered")
        if not isinstance(value, str):
            raise Refusal("'value' is text")
        now = time.monotonic()
        if not self._answers.of(self._key, now).spend(now):
            raise Refusal(f"more than {limits.ANSWERS_EACH.a_second} answers a second", "rate")
        deed: Any = do
        self._proxy.ask(lambda reply: Answer(self._key, serial, deed, value, reply), self._replied)

    def _replied(self, reason: Reason | None) -> None:
        if reason:
            self._channel.refuse(Refusal(REASONS[reason], reason))
