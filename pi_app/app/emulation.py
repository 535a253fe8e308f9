"""The real service, wired to emulated chips, and what those chips hold."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from pi_app.app.outputs import NO_SEAT
from pi_app.app.runner import Clock, Runner
from pi_app.app.service import Service
from pi_app.config.settings import Settings
from pi_app.devices.led_layout import led_names
from pi_app.devices.virtual.bench import Bench
from pi_app.devices.virtual.disk import Disk
from pi_app.display import Frame
from pi_app.seats import Colour
from pi_app.store.record import load_record
from pi_app.system.threads import on_a_thread
from pi_app.table.phone_view import PodNotebook
from pi_app.table.scene import Scene

FRAMES_KEPT = 16


class Emulation:
    """Builds a service on a bench of emulated chips, and reads back what they show."""

    def __init__(
        self,
        settings: Settings,
        *,
        state_dir: Path,
        seed: int | None = None,
        record: Path | None = None,
        speed: float = 1.0,
        clock: Clock | None = None,
        wall_clock: Callable[[], float] = time.time,
        power_off: Callable[[], None] | None = None,
        stock_tags: Mapping[str, str] | None = None,
    ) -> None:
        match = load_record(record) if record else None
        self.settings = settings
        self.clock = clock or Clock(speed)
        self._watchers: list[Callable[[], None]] = []
        self._frames = {
            n: deque[Frame](maxlen=FRAMES_KEPT) for n in (*settings.screen_numbers, NO_SEAT)
        }
        self.bench = Bench(settings, len(led_names(settings.lights)), self.clock)
        self.state_dir = state_dir
        self.disk = Disk(state_dir)
        self.service = Service(
            settings,
            self.bench.wires,
            self.clock,
            wall_clock=wall_clock,
            seed=seed,
            state_dir=state_dir,
            match=match,
            power_off=power_off,
            connect=self.disk.connect,
            stock_tags=stock_tags,
        )
        self.scene = self.service.table.scene()
        self._notebooks: Mapping[int, PodNotebook] = {}
        self.service.outputs.add_frame_listener(lambda n, frame: self._frames[n].append(frame))
        self.service.outputs.add_scene_listener(lambda scene, _: self._new_scene(scene))

    def watch(self, callback: Callable[[], None]) -> None:
        """Calls back, from another thread, when a chip or the scene has changed."""
        self._watchers.append(callback)
        self.bench.watch(callback)

    def frame(self, screen: int) -> Frame | None:
        """Returns the frame that a screen holds, or None if it is dark, garbled or half drawn."""
        pixels = self.bench.screen(screen).pixels()
        # A USB pod shows whichever seat it has been given, wherever it lies.
        seats = (screen, *self._frames) if screen in self.settings.usb.pods else (screen,)
        frames = (frame for seat in seats for frame in reversed([*self._frames[seat]]))
        return next((frame for frame in frames if frame.pixels == pixels), None)

    def text(self, screen: int) -> list[str]:
        frame = self.frame(screen)
        return list(frame.text) if frame else []

    def notebook(self, pod: int) -> PodNotebook | None:
        """Returns the notebook of whoever holds a pod, once `ShowNotebooks` has been posted."""
        return self._notebooks.get(pod)

    def lights(self) -> dict[str, Colour]:
        # The emulated string is as long as the longest board's.
        lit = zip(self.service.outputs.leds, self.bench.colours(), strict=False)
        return {name: colour for name, colour in lit if name}

    @contextmanager
    def running(self, on_end: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Runs the service in real time on a thread. A failure there is raised on the way out."""
        runner = Runner(self.service, self.clock)
        with closing(self.bench.wires), on_a_thread("table", runner.run, runner.stop, on_end):
            yield

    def _new_scene(self, scene: Scene) -> None:
        notebooks = self.service.table.notebooks()
        if (scene, notebooks) != (self.scene, self._notebooks):
            self.scene, self._notebooks = self.scene if scene == self.scene else scene, notebooks
            for watcher in self._watchers:
                watcher()
