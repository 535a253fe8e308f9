"""Carries the table's news from its thread to the server's, and phones' requests the other way.

The table's thread only leaves the latest scene and phone views here. All that is made of them is
made on the server's thread, a moment later, so that a pod's screen is drawn first.
"""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from pi_app.app.service import Reply, Service
from pi_app.table.effects import Refusal
from pi_app.table.events import Event, Invitation
from pi_app.table.notices import invitation
from pi_app.table.phone_view import PhoneView, TouchView
from pi_app.table.scene import Scene
from pi_app.text import Text

PODS_FIRST = 0.03
"""Seconds by which pages hear of a change later than pods."""

_INVITING = {line.key for line in invitation(Invitation("", "")) if isinstance(line, Text)}


def _without_the_code(scene: Scene) -> Scene:
    """Removes the code, which the public screen shows to the room. A page may be anywhere."""
    if scene.prompt is None:
        return scene
    lines = (p for p in scene.prompt.lines if not (isinstance(p, Text) and p.key in _INVITING))
    return replace(scene, prompt=replace(scene.prompt, lines=tuple(lines)))


class TableProxy:
    """Stands for the table on the server's thread. Make it before the service's loop starts."""

    def __init__(self, service: Service) -> None:
        self.post = service.post
        self._latest: tuple[Scene, Mapping[str, PhoneView] | None] = service.table.scene(), None
        self._published: Scene = self._latest[0]
        self.scene = _without_the_code(self._latest[0])
        self.phone_views: Mapping[str, PhoneView] = {}
        self.touch_view: TouchView | None = None
        self._table = service.table
        self._touch_view: TouchView | None = None
        self.listeners: set[Callable[[], None]] = set()
        self.ready = asyncio.Event()
        """Is set by the table's first step. Until then, a token with no seat may only be early."""
        self._loop: asyncio.AbstractEventLoop | None = None
        self._due = False
        service.outputs.add_scene_listener(self._take)

    def open(self) -> None:
        """Starts publishing on the running event loop."""
        self._loop = asyncio.get_running_loop()
        self.publish()

    def publish(self) -> None:
        """Makes the table's latest news current, and tells every listener."""
        self._due = False
        scene, views = self._latest
        if scene is not self._published:
            self._published, self.scene = scene, _without_the_code(scene)
        if views is not None:
            self.phone_views, self.touch_view = views, self._touch_view
            self.ready.set()
        for listener in [*self.listeners]:
            listener()

    def ask(self, request: Event, then: Reply) -> None:
        """Posts a phone's request, and calls `then` on this thread once the outcome is shown."""

        def replied(refusal: Refusal | None) -> None:
            self.publish()
            then(refusal)

        self.post(request, lambda refusal: self._soon(lambda: replied(refusal)))

    async def outcome(self, request: Event) -> Refusal | None:
        """Posts a phone's request, and returns any refusal once the outcome is shown."""
        outcomes = asyncio.Queue[Refusal | None]()
        self.ask(request, outcomes.put_nowait)
        return await outcomes.get()

    def _take(self, scene: Scene, views: Mapping[str, PhoneView]) -> None:
        old_scene, old_views = self._latest
        touch_view = self._table.touch_view()
        same_scene = scene == old_scene
        if same_scene and views == old_views and touch_view == self._touch_view:
            return
        self._touch_view = touch_view
        self._latest = old_scene if same_scene else scene, views
        self._changed()

    def _changed(self) -> None:
        if not self._due and (loop := self._loop):
            self._due = True
            self._soon(lambda: loop.call_later(PODS_FIRST, self.publish))

    def _soon(self, work: Callable[[], object]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the table outlives the server's loop
                self._loop.call_soon_threadsafe(work)
