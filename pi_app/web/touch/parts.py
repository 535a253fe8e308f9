"""Builds what the table's own screen is sent: a phone's parts, and what it needs besides."""

from functools import cache
from pathlib import Path

from pi_app.table.phone_view import TouchView
from pi_app.table.scene import Scene
from pi_app.web.channel import Parts
from pi_app.web.kiosk.release import checksum, release
from pi_app.web.phone.parts import phone_parts
from pi_app.web.shared.game_assets import has_script
from pi_app.words import catalogue

_WEB = Path(__file__).parents[1]


def touch_parts(scene: Scene, view: TouchView, invitation: Parts | None) -> Parts:
    """Returns every part. `invitation` says how a phone joins, if phones are on."""
    parts = phone_parts(scene, view.main, view.main.sheet)
    language = parts["me"]["language"]
    return {
        **parts,
        "release": _release(),
        "invitation": invitation,
        "words": {
            "kiosk": catalogue("kiosk", language),
            "touch": catalogue("touch", language)["page"],
        },
        "touch": {
            "cover": view.cover,
            "seats": view.seats,
            "private": view.private,
            "peeking": view.peeking,
            "buttons": view.buttons,
            "things": view.things,
            "handles": has_script(scene.game.id, "touch.js"),
        },
    }


@cache
def _release() -> str:
    return release() + checksum(_WEB / "touch", _WEB / "phone")
