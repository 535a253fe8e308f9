"""`/seat`: one phone's socket. It is given one seat's view and the public scene, and no more."""

import asyncio
import time
from typing import Any, get_args, get_type_hints

from starlette.websockets import WebSocket

from pi_app.table.effects import Refusal as Reason
from pi_app.table.events import Answer, Connection
from pi_app.table.phone_view import PhoneView
from pi_app.web import limits
from pi_app.web.auth import key_of
from pi_app.web.channel import POLICY_VIOLATION, Channel, Parts, Refusal, close, read_command
from pi_app.web.phone.join import REASONS
from pi_app.web.phone.parts import phone_parts
from pi_app.web.table_proxy import TableProxy

NO_SEAT = 4401
COMMANDS = get_args(get_type_hints(Answer)["do"])


class PhoneSockets:
    """Serves `/seat` to any phone whose token has a seat."""

    def __init__(self, proxy: TableProxy) -> None:
        self._proxy = proxy
        self._answers = limits.TokenBuckets(limits.ANSWERS_EACH)

    async def serve(self, socket: WebSocket) -> None:
        """Reads the token, and then keeps the phone up to date until it goes."""
        await socket.accept()
        try:
            async with asyncio.timeout(limits.TOKEN_SECONDS):
                token = read_command((await socket.receive()).get("text")).get("token")
        except (TimeoutError, Refusal):
            # Not `NO_SEAT`: a phone on a poor network must not throw a good token away.
            await close(socket, POLICY_VIOLATION, 'the first message is {"token": "..."}')
            return
        await self._proxy.ready.wait()
        if not isinstance(token, str) or (key := key_of(token)) not in self._proxy.phone_views:
            await close(socket, NO_SEAT, "stranger")
            return
        try:
            await self._proxy.outcome(Connection(key, opened=True))
            view = self._proxy.phone_views.get(key)
            if view and not view.exit:
                await _Connection(self._proxy, self._answers, key, socket).run()
            else:
                await close(socket, NO_SEAT, _exit(view))
        finally:
            self._proxy.post(Connection(key, opened=False))


def _exit(view: PhoneView | None) -> str:
    return view.exit if view and view.exit else "stranger"


class _Connection:
    def __init__(
        self, proxy: TableProxy, answers: limits.TokenBuckets, key: str, socket: WebSocket
    ) -> None:
        self._proxy, self._answers, self._key = proxy, answers, key
        self._channel = Channel(socket, self._parts, self._obey, unnamed="malformed")
        self._scene, self._view = proxy.scene, proxy.phone_views[key]

    async def run(self) -> None:
        self._proxy.listeners.add(self._follow)
        try:
            await self._channel.run()
        finally:
            self._proxy.listeners.discard(self._follow)

    def _follow(self) -> None:
        scene, view = self._proxy.scene, self._proxy.phone_views.get(self._key)
        if view is None or view.exit:
            self._channel.end(NO_SEAT, _exit(view))
        elif scene is not self._scene or view != self._view:
            self._scene, self._view = scene, view
            self._channel.refresh()

    def _parts(self) -> Parts:
        return phone_parts(self._scene, self._view, self._view.sheet)

    def _obey(self, command: dict[str, Any]) -> None:
        do: Any = command.get("do")
        serial, value = command.get("serial", -1), command.get("value", "")
        if do not in COMMANDS:
            raise Refusal(f"'do' is one of {', '.join(COMMANDS)}")
        if type(serial) is not int or (
            "serial" not in command and do not in ("menu", "mark", "cancel")
        ):
            raise Refusal("'serial' is the number of the question that is being answered")
        if not isinstance(value, str):
            raise Refusal("'value' is text")
        now = time.monotonic()
        if not self._answers.of(self._key, now).spend(now):
            raise Refusal(f"more than {limits.ANSWERS_EACH.a_second} answers a second", "rate")
        self._proxy.ask(Answer(self._key, serial, do, value), self._replied)

    def _replied(self, reason: Reason | None) -> None:
        if reason:
            self._channel.refuse(Refusal(REASONS[reason], reason))
