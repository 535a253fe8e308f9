"""Carries the table's news from its thread to the server's, and requests the other way.

The table's thread only leaves the latest scene and handsets here. All that is made of them is
made on the server's thread, a moment later, so that a pod's screen is drawn first.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from pi_app.app.service import Service
from pi_app.table.notices import invitation
from pi_app.table.phone_messages import Answer, Invitation, PhoneView, Refusal, Reply, Sit
from pi_app.table.scene import Scene
from pi_app.text import Text

PODS_FIRST = 0.03
"""Seconds."""


_INVITING = {line.key for line in invitation(Invitation("", "")) if isinstance(line, Text)}


def _without_the_code(scene: Scene) -> Scene:
    """The public screen shows the code to those in the room. A page may be anywhere."""
    if scene.prompt is None:
        return scene
    lines = (p for p in scene.prompt.lines if not (isinstance(p, Text) and p.key in _INVITING))
    return replace(scene, prompt=replace(scene.prompt, lines=tuple(lines)))


class TableProxy:
    """Make it before the service's loop starts."""

    def __init__(self, service: Service) -> None:
        self.post = service.post
        self._scene = self._published = service.table.scene()
        self.scene = _without_the_code(self._scene)
        self.phone_views: Mapping[str, PhoneView] = {}
        self.listeners: set[Callable[[], None]] = set()
        self.ready = asyncio.Event()
        """Until then, a token with no seat may only be early."""
        self._phone_views: Mapping[str, PhoneView] | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._due = False
        self._pass_on = service.on_scene
        service.on_scene = self._new_scene
        service.on_handsets = self._new_handsets

    def open(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.publish()

    def publish(self) -> None:
        self._due = False
        if (scene := self._scene) is not self._published:
            self._published, self.scene = scene, _without_the_code(scene)
        if self._phone_views is not None:
            self.phone_views = self._phone_views
            self.ready.set()
        for listener in [*self.listeners]:
            listener()

    def ask(self, request: Callable[[Reply], Sit | Answer], then: Reply) -> None:
        """`then` is called on the server's thread, with the outcome already published."""

        def replied(refusal: Refusal | None) -> None:
            self.publish()
            then(refusal)

        self.post(request(lambda refusal: self._soon(lambda: replied(refusal))))

    def _new_scene(self, scene: Scene) -> None:
        self._pass_on(scene)
        if scene != self._scene:
            self._scene = scene
            self._changed()

    def _new_handsets(self, phone_views: Mapping[str, PhoneView]) -> None:
        if phone_views != self._phone_views:
            self._phone_views = dict(phone_views)
            self._changed()

    def _changed(self) -> None:
        if not self._due and (loop := self._loop):
            self._due = True
            self._soon(lambda: loop.call_later(PODS_FIRST, self.publish))

    def _soon(self, work: Callable[[], object]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the table outlives the server's loop
                self._loop.call_soon_threadsafe(work)
