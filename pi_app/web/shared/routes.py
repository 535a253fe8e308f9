"""Serves what any page may have: the scene as JSON, the boards, the words and static files."""

import mimetypes
import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from pi_app.games.protocol import game_blurb, game_title
from pi_app.games.registry import game_ids, load_game
from pi_app.model.pictures import PIP_SPOTS, PIPS
from pi_app.seats import SEATS, STYLES, Seat
from pi_app.table.scene import Scene, SeatView
from pi_app.text import Name, Names, Phrase, Text, seat_name
from pi_app.web.shared.game_assets import game_static, game_words, has_script, scene_module
from pi_app.web.shared.pages import PAGES, static_folder
from pi_app.words import LANGUAGES, Words, catalogue

STATIC = Path(__file__).parent / "static"

_SEAT_NAMED = {seat_name(seat).key: seat for seat in SEATS}


def scene_json(scene: Scene) -> dict[str, Any]:
    """Returns the `scene` part that every page is sent."""
    drawing, status, cue = scene_module(scene.game.id), scene.status, scene.cue
    request = scene.request
    return {
        "game": scene.game.id,
        "number": scene.number,
        "language": scene.language,
        "sitters": [
            {
                "seat": s.seat,
                "person": s.person,
                "bot": s.bot,
                "pod": _pod_number(s),
                "notebook": s.notebook,
                "name": s.name,
                "away": s.away,
                "touch": s.touch,
                "standIn": s.stand_in,
            }
            for s in scene.seats
        ],
        "status": status
        and {
            "toAct": status.to_act,
            "over": status.over,
            "winner": status.winner,
            "turn": status.turn,
            "out": sorted(status.out),
        },
        "position": drawing.position(scene.view) if drawing and scene.view is not None else None,
        "hasSecrets": scene.game.has_secrets,
        "paused": scene.paused,
        "awaitsOk": scene.awaits_ok,
        "rolling": scene.rolling,
        "places": scene.places,
        "reach": scene.reach,
        # When this changes, a page fetches its setting again.
        "names": f"{zlib.crc32(ascii(scene.names).encode()):08x}",
        "cue": cue and {"serial": cue.serial, "sounds": cue.sounds, "seat": cue.seat},
        "muted": scene.muted,
        "dice": scene.dice,
        "roller": scene.roller,
        "asleep": scene.asleep,
        "tonight": [score._asdict() for score in scene.tonight],
        "results": [standing._asdict() for standing in scene.results],
        "request": request
        and {
            "seat": request.seat,
            "name": request.name,
            "forBot": request.for_bot,
            "secondsLeft": request.seconds_left,
        },
    }


def _pod_number(seat: SeatView) -> int | None:
    """Returns the messages' `pod`, which for a seat on a phone is 10 plus the seat."""
    return 10 + seat.seat if seat.phone else seat.pod


def story_json(scene: Scene) -> list[tuple[Seat | None, str]]:
    return [_story_line(phrase, scene.language, scene.names) for phrase in scene.story()]


@lru_cache(maxsize=4096)
def _story_line(phrase: Phrase, language: str, names: Names) -> tuple[Seat | None, str]:
    """Returns the first seat that a sentence names, and the sentence in words."""
    values = phrase.values if isinstance(phrase, Text) else ()
    if isinstance(numbered := dict(values).get("event"), Text):  # the first of a turn
        values = numbered.values
    items = (item for _, v in values for item in (v if isinstance(v, tuple) else (v,)))
    named = (_SEAT_NAMED.get(item.key) for item in items if isinstance(item, Name))
    return next(filter(None, named), None), Words(language, names).say(phrase)


def setting_json(game_id: str, language: str, names: Names = ()) -> dict[str, Any]:
    """Returns all that a page needs to draw one game in one language."""
    words, drawing = Words(language, names), scene_module(game_id)
    captions = {id: table for id in game_ids() if (table := game_words(id, "web", language))}
    return {
        "title": words.say(game_title(game_id)),
        "blurb": words.say(game_blurb(game_id) or ""),
        "words": {**captions, **catalogue("web", language)},
        "seats": {
            seat: {
                "id": style.id,
                "name": words.say(seat_name(seat)),
                "short": words.say(seat_name(seat), short=True),
                "shape": style.shape,
                "mark": style.mark,
                "ink": style.ink,
            }
            for seat, style in STYLES.items()
        },
        "pips": PIP_SPOTS,
        "pipsOfFace": PIPS,
        "illustrated": [id for id in game_ids() if has_script(id, "things.js")],
        "cards": _card_names(game_id, words),
        "board": drawing.board(words) if drawing else None,
    }


def _card_names(game_id: str, words: Words) -> dict[str, str]:
    """Returns the name of each card among the game's things, by the card's id."""
    prefix, things = f"{game_id}.card.", load_game(game_id).things
    return {t.id.removeprefix(prefix): words.say(t.name) for t in things if t.id.startswith(prefix)}


@lru_cache(maxsize=8)
def _setting_body(game_id: str, language: str, names: Names) -> bytes:
    return bytes(JSONResponse(setting_json(game_id, language, names)).body)


async def _setting(names: Callable[[], Names], request: Request) -> Response:
    game_id, language = request.path_params["game"], request.path_params["language"]
    if game_id not in game_ids() or language not in LANGUAGES:
        raise HTTPException(404)
    return Response(_setting_body(game_id, language, names()), media_type="application/json")


def public_routes(names: Callable[[], Names]) -> list[BaseRoute]:
    """Returns the routes that every page needs. `names` gives the house's current names."""
    # Some systems map .js to plain text, and a browser then refuses to run it.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    boards = [
        Mount(f"/games/{game_id}", StaticFiles(directory=static))
        for game_id in game_ids()
        if (static := game_static(game_id))
    ]
    return [
        Route("/setting/{game}/{language}", partial(_setting, names)),
        *(Mount(f"/static/{page}", StaticFiles(directory=static_folder(page))) for page in PAGES),
        Mount("/static", StaticFiles(directory=STATIC)),
        *boards,
    ]
