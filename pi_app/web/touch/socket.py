"""`/touch/socket`: the socket of the table's own screen. Only this machine may open it."""

from typing import Any, get_args, get_type_hints

from starlette.websockets import WebSocket

from pi_app.table.effects import Refusal as Reason
from pi_app.table.events import Touch
from pi_app.web.addresses import is_local
from pi_app.web.channel import POLICY_VIOLATION, Channel, Parts, Refusal, close
from pi_app.web.invitation import invitation_json
from pi_app.web.phone.join import REASONS
from pi_app.web.table_proxy import TableProxy
from pi_app.web.touch.parts import touch_parts

REPLACED = 4409
COMMANDS = get_args(get_type_hints(Touch)["do"])


class TouchSocket:
    """Serves one page at a time, so that a secret held open on it is sent to no other."""

    def __init__(self, proxy: TableProxy) -> None:
        self._proxy = proxy
        self._channel: Channel | None = None
        self._invitation: Parts | None = None

    def invite(self, url: str, code: str) -> None:
        """Shows how a phone joins."""
        self._invitation = invitation_json(url, code)
        self._proxy.publish()

    async def serve(self, socket: WebSocket) -> None:
        """Keeps the page up to date until it goes, or another takes its place."""
        await socket.accept()
        if not is_local(socket.scope):
            await close(socket, POLICY_VIOLATION, "only the table's own machine may play by touch")
            return
        await self._proxy.ready.wait()
        if self._channel:
            self._channel.end(REPLACED, "another page has taken over")
        channel = self._channel = Channel(socket, self._parts, self._obey, unnamed="malformed")
        await self._proxy.outcome(Touch(0, "release", ""))
        self._proxy.listeners.add(channel.refresh)
        try:
            await channel.run()
        finally:
            self._proxy.listeners.discard(channel.refresh)
            if self._channel is channel:
                self._channel = None
                self._proxy.post(Touch(0, "release", ""))

    def _parts(self) -> Parts:
        view = self._proxy.touch_view
        assert view
        return touch_parts(self._proxy.scene, view, self._invitation)

    def _obey(self, command: dict[str, Any]) -> None:
        do: Any = command.get("do")
        serial, value = command.get("serial", -1), command.get("value", "")
        if do not in COMMANDS or type(serial) is not int or not isinstance(value, str):
            raise Refusal(f"'do' is one of {', '.join(COMMANDS)}; 'serial' a number; 'value' text")
        self._proxy.ask(Touch(serial, do, value), self._replied)

    def _replied(self, reason: Reason | None) -> None:
        if reason and self._channel:
            self._channel.refuse(Refusal(REASONS[reason], reason))
