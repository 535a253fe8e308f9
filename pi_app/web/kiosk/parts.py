"""Builds what the kiosk is sent, from a `Scene` alone, so that it cannot hold a secret."""

from dataclasses import replace
from typing import Any

from pi_app.games.protocol import bot_level_name
from pi_app.prompts import Prompt
from pi_app.table.notebooks import level_name
from pi_app.table.scene import Scene, SeatView
from pi_app.table.waiting import WAIT_FOR_OK
from pi_app.text import seat_name
from pi_app.web.channel import Parts
from pi_app.web.kiosk.release import release
from pi_app.web.shared.game_assets import game_words
from pi_app.web.shared.routes import scene_json, story_json
from pi_app.words import Words, catalogue

_MOST_ORDERS = 5


def kiosk_parts(scene: Scene) -> Parts:
    words = Words(scene.language, scene.names)
    return {
        "release": release(),
        "scene": scene_json(scene),
        "roll": _roll(scene),
        "words": {
            **game_words(scene.game.id, "kiosk", scene.language),
            **catalogue("kiosk", scene.language),
        },
        "players": {
            str(seat_view.seat): _player(seat_view, scene, words) for seat_view in scene.seats
        },
        "prompt": _prompt(_with_orders(scene), words),
        "story": story_json(scene),
        "review": [words.say(finding) for finding in scene.review],
    }


def _roll(scene: Scene) -> dict[str, Any] | None:
    """Returns the roll to show, and where. Beside a name there is only that player's own."""
    status = scene.status
    if not (status and scene.dice) or status.over:
        return None
    if (scene.roller, scene.roll_turn) == (status.to_act, status.turn):
        place = "banner"
    elif scene.prompt and scene.prompt.dice == scene.dice:
        place = "panel"
    else:
        return None
    return {"seat": scene.roller, "faces": scene.dice, "place": place}


def _player(seat_view: SeatView, scene: Scene, words: Words) -> dict[str, str | None]:
    who, level = seat_name(seat_view.seat), None
    if seat_view.bot and not seat_view.person:
        level = words.say(bot_level_name(scene.game, seat_view.bot))
    elif seat_view.notebook:
        level = words.say(level_name(scene.game, seat_view.notebook))
    return {"name": words.say(who), "short": words.say(who, short=True), "level": level}


def _with_orders(scene: Scene) -> Prompt:
    """Returns the public prompt, with the orders to hands that its small screen had no room for."""
    prompt, orders = scene.prompt or Prompt("none", ""), scene.chores[-_MOST_ORDERS:]
    if prompt.announcement or scene.request or all(order in prompt.lines for order in orders):
        return prompt
    return replace(prompt, lines=orders)


def _prompt(prompt: Prompt, words: Words) -> dict[str, Any]:
    # The public screen's footnote is a fault of the table, or a call for OK that the banner makes.
    faults = [c.label for c in prompt.choices if prompt.footnote and c.id != WAIT_FOR_OK]
    return {
        "id": prompt.id,
        "title": words.say(prompt.title),
        "headline": words.say(prompt.headline or ""),
        "lines": [words.say(line) for line in prompt.lines],
        "fault": words.say(faults[0]) if faults else "",
        "announcement": prompt.announcement,
    }
