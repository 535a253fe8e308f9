"""`/watch`: the kiosk's socket. It is made from the public scene alone, once for all onlookers."""

import time
from collections import Counter
from typing import Any

from starlette.websockets import WebSocket

from pi_app.table.scene import Scene
from pi_app.web import limits
from pi_app.web.addresses import is_local, peer
from pi_app.web.auth import JoinCode
from pi_app.web.channel import TRY_LATER, Channel, Parts, Refusal, SharedUpdates, close
from pi_app.web.invitation import invitation_json
from pi_app.web.kiosk.parts import kiosk_parts
from pi_app.web.table_proxy import TableProxy


class KioskSockets:
    def __init__(self, proxy: TableProxy, join_code: JoinCode | None) -> None:
        self._proxy = proxy
        self._join_code = join_code
        self._guests = Counter[str]()
        self._updates = SharedUpdates()
        self._scene: Scene | None = None
        self._invitation: Parts = {}
        self._public: Parts = {}
        self._inviting: Parts = {}

    def invite(self, url: str, code: str) -> None:
        self._invitation = {"invitation": invitation_json(url, code)}
        self._scene = None
        self._proxy.publish()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        address, local = peer(socket.scope), is_local(socket.scope)
        crowded = self._guests.total() >= limits.ONLOOKERS
        if not local and (crowded or self._guests[address] >= limits.ONLOOKERS_EACH):
            await close(socket, TRY_LATER, "too many pages are watching already")
            return
        invited = local
        channel = Channel(socket, lambda: self._parts(invited), _deaf, self._updates.encode)
        if not local and self._join_code and (code := socket.query_params.get("code")):
            try:
                self._join_code.admit(code, address, time.monotonic())
                invited = True
            except Refusal as refusal:
                channel.refuse(refusal)
        guest = Counter(() if local else (address,))
        self._guests += guest
        self._proxy.listeners.add(channel.refresh)
        try:
            await channel.run()
        finally:
            self._proxy.listeners.discard(channel.refresh)
            self._guests -= guest

    def _parts(self, invited: bool) -> Parts:
        if (scene := self._proxy.scene) is not self._scene:
            self._public = kiosk_parts(scene)
            self._scene, self._inviting = scene, {**self._public, **self._invitation}
        return self._inviting if invited else self._public


def _deaf(command: dict[str, Any]) -> None:
    raise Refusal("this page only watches", "watching")
