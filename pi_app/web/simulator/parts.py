"""Builds what the page with every pod is sent: the scene, the chips, and each pod's notebook."""

import base64
import zlib
from collections.abc import Callable, Mapping
from typing import Any

from pi_app.app.emulation import Emulation
from pi_app.devices.drivers.readers.kinds import KINDS
from pi_app.prompts import Prompt
from pi_app.table.events import ShowNotebooks
from pi_app.table.scene import Scene
from pi_app.web.channel import Parts
from pi_app.web.phone.parts import sheet_json
from pi_app.web.shared.routes import scene_json, story_json
from pi_app.web.simulator import drawer


class SimulatorParts:
    """Follows an emulated table. `current` may be called from any one other thread."""

    def __init__(self, emulation: Emulation) -> None:
        self._emulation = emulation
        self._watchers: list[Callable[[], None]] = []
        self._scene: Scene | None = None
        self._public: Parts = {}
        self._prompts: Mapping[int, Prompt] = {}
        self._pods: Parts = {}
        kind = KINDS.get(emulation.settings.reader.kind)
        self.reader = kind and {"goneAfter": kind.gone_after}
        # A browser keeps its deck by game number, and each state folder has its own numbers.
        self._store = f"{zlib.crc32(bytes(emulation.state_dir.resolve())):08x}"
        emulation.service.outputs.add_scene_listener(lambda *_: self._read_pods())
        emulation.service.post(ShowNotebooks())

    def watch(self, callback: Callable[[], None]) -> None:
        """Calls back, from another thread, when a part may have changed."""
        self._watchers.append(callback)
        self._emulation.watch(callback)

    def current(self) -> Parts:
        """Returns every part as it now stands."""
        emulation = self._emulation
        if (scene := emulation.scene) is not self._scene:
            self._scene = scene
            ours = {"table": self._store, "reader": self.reader, "shares": drawer.shares(scene)}
            self._public = {"scene": {**scene_json(scene), **ours}, "story": story_json(scene)}
        settings = emulation.settings
        return {
            **self._public,
            **self._pods,
            **{f"screen{n}": self._screen(n) for n in settings.screen_numbers},
            **{f"notebook{pod}": self._notebook(pod, scene) for pod in settings.table.pods},
            "lights": dict(emulation.lights()),
        }

    def _read_pods(self) -> None:
        """Notes what each pod is asking. It runs on the table's thread, which owns that state."""
        table = self._emulation.service.table
        prompts = {pod: table.page(pod).prompt for pod in table.settings.table.pods}
        if all(prompt is self._prompts.get(pod) for pod, prompt in prompts.items()):
            return
        self._prompts = prompts
        self._pods = {
            f"pod{pod}": {
                "inUse": table.in_menu(pod) or prompt.secret,
                "urgent": prompt.id == "claim.judge",
                "rematch": any(c.id == "rematch" and c.then for c in prompt.choices),
                "places": table.places(pod),
            }
            for pod, prompt in prompts.items()
        }
        for watcher in self._watchers:
            watcher()

    def _screen(self, number: int) -> dict[str, Any]:
        chip = self._emulation.bench.screen(number)
        return {
            "pixels": base64.b64encode(chip.pixels()).decode(),
            "contrast": chip.contrast,
            "text": tuple(self._emulation.text(number)),
        }

    def _notebook(self, pod: int, scene: Scene) -> dict[str, Any] | None:
        if (notebook := self._emulation.notebook(pod)) is None:
            return None
        sheet = notebook.sheet and sheet_json(notebook.sheet, scene.language, scene.names)
        return {"seat": notebook.seat, "marks": dict(notebook.marks), "sheet": sheet}
