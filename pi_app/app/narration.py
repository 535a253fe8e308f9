"""Joins the narrator to the service. It hears the public scene, as a page does, and no more."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pi_app.app.service import Service
from pi_app.table.events import Announce, Speaking
from pi_app.table.phone_view import PhoneView
from pi_app.table.scene import Scene
from pi_app.text import Text

if TYPE_CHECKING:
    from pi_app.narrator.script import Passage


def follow_the_game(service: Service, say: Callable[["Passage"], None]) -> None:
    """Calls `say`, on the loop's thread, whenever the public scene has something new to tell."""
    from pi_app.narrator.script import Script  # a silent table need not load it

    script = Script()

    def listen(scene: Scene, _: Mapping[str, PhoneView]) -> None:
        if passage := script.follow(scene, paper=service.table.settings.on_paper):
            say(passage)

    service.outputs.add_scene_listener(listen)


@contextmanager
def narrating(service: Service) -> Iterator[None]:
    """Speaks the game for as long as the block runs, if the settings ask for a narrator."""
    settings = service.table.settings.narrator
    if not settings.on:
        yield
        return
    # A silent table need not load what runs other programs.
    from pi_app.narrator.speaker import Speaker

    def report(trouble: str) -> None:
        service.post(Announce(Text("narrator.title"), Text(f"narrator.{trouble}")))

    speaker = Speaker(settings, report, lambda seconds: service.post(Speaking(seconds)))
    follow_the_game(service, speaker.say)
    with speaker.running():
        yield
