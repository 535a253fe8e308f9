"""What any page may have: the scene as JSON, the boards, the words and the static files.

A game is drawn if its folder has a `scene.py`, with `board(words)` for what never changes and
`position(view)` for the public view, and a `static/board.js`. Without them it plays on the pods.
"""

import importlib
import importlib.util
import mimetypes
import zlib
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from pi_app import games
from pi_app.model.pictures import PIP_SPOTS
from pi_app.seats import SEATS, STYLES, Seat
from pi_app.table.scene import Scene
from pi_app.text import Name, Names, Phrase, Text, seat_name
from pi_app.web.shared.pages import PAGES, static_folder
from pi_app.words import LANGUAGES, Words, catalogue

STATIC = Path(__file__).parent / "static"

_SEAT_NAMED = {seat_name(seat): seat for seat in SEATS}


def _static_of(game_id: str) -> Path:
    return Path(games.__file__).parent / game_id / "web" / "static"


@cache
def _drawing(game_id: str) -> ModuleType | None:
    name = f"{games.__name__}.{game_id}.web.scene"
    drawn = (_static_of(game_id) / "board.js").is_file() and importlib.util.find_spec(name)
    return importlib.import_module(name) if drawn else None


def scene_json(scene: Scene) -> dict[str, Any]:
    drawing, status, cue = _drawing(scene.game.id), scene.status, scene.cue
    return {
        "game": scene.game.id,
        "number": scene.number,
        "language": scene.language,
        "sitters": [
            {"seat": s.seat, "person": s.person, "bot": s.bot, "pod": s.pod, "notebook": s.notebook}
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
        "paused": scene.paused,
        "rolling": scene.rolling,
        "places": scene.places,
        "reach": scene.reach,
        # When this changes, a page fetches its setting again.
        "names": f"{zlib.crc32(ascii(scene.names).encode()):08x}",
        "cue": cue and {"serial": cue.serial, "sounds": cue.sounds, "seat": cue.seat},
        "muted": scene.muted,
        "dice": scene.dice,
        "asleep": scene.asleep,
    }


def story_json(scene: Scene) -> list[tuple[Seat | None, str]]:
    story = () if scene.view is None else scene.game.story(scene.view)
    return [_story_line(phrase, scene.language, scene.names) for phrase in story]


@lru_cache(maxsize=4096)
def _story_line(phrase: Phrase, language: str, names: Names) -> tuple[Seat | None, str]:
    """A sentence, and the first seat that it names."""
    values = phrase.values if isinstance(phrase, Text) else ()
    named = (_SEAT_NAMED.get(value) for _, value in values if isinstance(value, Name))
    return next(filter(None, named), None), Words(language, names).say(phrase)


def setting_json(game_id: str, language: str, names: Names = ()) -> dict[str, Any]:
    """All that a page needs to lay the table for one game in one language."""
    words, drawing = Words(language, names), _drawing(game_id)
    return {
        "title": words.say(Text(f"{game_id}.title")),
        "blurb": words.say(Text(f"{game_id}.blurb")),
        "words": catalogue("web", language),
        "seats": {
            seat: {
                "id": style.id,
                "name": words.say(seat_name(seat)),
                "short": words.say(seat_name(seat), short=True),
                "shape": style.shape,
                "ink": style.ink,
            }
            for seat, style in STYLES.items()
        },
        "pips": PIP_SPOTS,
        "illustrated": [id for id in games.game_ids() if (_static_of(id) / "things.js").is_file()],
        "board": drawing.board(words) if drawing else None,
    }


@lru_cache(maxsize=8)
def _setting_body(game_id: str, language: str, names: Names) -> bytes:
    return bytes(JSONResponse(setting_json(game_id, language, names)).body)


async def _setting(names: Callable[[], Names], request: Request) -> Response:
    game_id, language = request.path_params["game"], request.path_params["language"]
    if game_id not in games.game_ids() or language not in LANGUAGES:
        raise HTTPException(404)
    return Response(_setting_body(game_id, language, names()), media_type="application/json")


class _Assets(StaticFiles):
    """Pages have routes of their own, which say who may have them."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        if ".html" in path.lower():
            raise HTTPException(404)
        return await super().get_response(path, scope)


def public_routes(names: Callable[[], Names]) -> list[BaseRoute]:
    # Some systems map .js to plain text, and a browser then refuses to run it.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("font/woff2", ".woff2")
    boards = [
        Mount(f"/games/{game_id}", StaticFiles(directory=_static_of(game_id)))
        for game_id in games.game_ids()
        if _static_of(game_id).is_dir()
    ]
    return [
        Route("/setting/{game}/{language}", partial(_setting, names)),
        *(Mount(f"/static/{page}", _Assets(directory=static_folder(page))) for page in PAGES),
        Mount("/static", _Assets(directory=STATIC)),
        *boards,
    ]
