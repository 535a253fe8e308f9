"""All that one phone is sent: the public scene, its own prompt, and its own notebook.

A pod shows one choice at a time, and a phone all of them. So this says each choice in the seat's
language, and puts words about touch in the place of those about three buttons.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from pi_app.games.notebook import NotebookSheet
from pi_app.model.pictures import dice_picture
from pi_app.prompts import Back, Choice, Prompt
from pi_app.seats import STYLES
from pi_app.table.phone_messages import PhoneView
from pi_app.table.scene import Scene
from pi_app.text import Name, Names, Phrase, Text, seat_name
from pi_app.web.channel import Parts
from pi_app.web.shared.routes import scene_json, story_json
from pi_app.words import LANGUAGES, Words, catalogue

FOR_TOUCH: dict[str, str | None] = {
    "lobby.buttons": None,
    "lobby.holds": None,
    "lobby.switches": None,
    "lobby.one_hint": "phone.touch.one_bot",
    "lobby.share_hint": "phone.touch.share",
    "table.menu_hint": None,
    "table.wait": None,
    "table.skip": "phone.touch.skip",
    "cluedo.turn.cards": "phone.touch.cards",
    "cluedo.show.not_held": "phone.touch.not_held",
    "cluedo.help.buttons": None,
    "cluedo.book.unseen": "phone.touch.unseen",
    "cluedo.book.mark": "phone.touch.mark",
    "cluedo.book.rub_out": "phone.touch.rub_out",
}
"""What a phone says for a sentence about a pod's buttons. None leaves it out."""

_THEORY = ("suspect", "weapon", "room")


def phone_parts(scene: Scene, phone_view: PhoneView, sheet: NotebookSheet | None) -> Parts:
    language = _language(scene, phone_view)
    spoken = replace(scene, language=language)
    return {
        "me": {"seat": phone_view.seat, "language": language},
        "scene": scene_json(spoken),
        "story": story_json(spoken),
        "prompt": _prompt_json(phone_view, Words(language, scene.names), scene.dice),
        "notebook": _sheet_json(sheet, language, scene.names) if sheet else {},
        "marks": {"byKey": dict(phone_view.marks)},
    }


def _language(scene: Scene, phone_view: PhoneView) -> str:
    if phone_view.page:
        return phone_view.page.language
    return next((s.language for s in scene.seats if s.seat == phone_view.seat), scene.language)


def _prompt_json(phone_view: PhoneView, words: Words, dice: tuple[int, ...]) -> dict[str, Any]:
    if phone_view.page is None:
        return {}
    prompt, cursor = phone_view.page.prompt, phone_view.page.cursor
    choices = [_choice_json(choice, words) for choice in prompt.choices]
    # A secret page starts at a random choice, so that where a finger lands tells nobody anything.
    first = prompt.start if prompt.secret else 0
    return {
        "id": prompt.id,
        "serial": phone_view.serial,
        "title": words.say(prompt.title),
        "headline": prompt.headline and words.say(prompt.headline),
        "lines": _say_all(prompt.lines, words),
        "news": _say_all(prompt.news, words),
        "hasDice": bool(dice) and prompt.picture == dice_picture(dice),
        "cards": _cards_named(prompt),
        "choices": choices[first:] + choices[:first],
        "cursor": prompt.choices[cursor].id if cursor < len(choices) else None,
        "likeliest": prompt.choices[prompt.start].id if choices else None,
        "booklet": bool(choices) and all(map(_is_leaf, prompt.choices)),
        "footnote": prompt.footnote,
        "secret": prompt.secret,
        "inMenu": phone_view.in_menu,
        "canGoBack": phone_view.can_go_back,
        "places": phone_view.places,
    }


def _choice_json(choice: Choice, words: Words) -> dict[str, Any]:
    return {
        "id": choice.id,
        "label": "".join(_say_all((choice.label,), words)),
        "lines": _say_all(choice.lines, words),
        "enabled": choice.then is not None,
        "places": choice.places,
    }


def _is_leaf(choice: Choice) -> bool:
    return isinstance(choice.then, Back) and choice.id.isdigit()


def _say_all(phrases: Iterable[Phrase], words: Words) -> list[str]:
    said = []
    for phrase in phrases:
        if not isinstance(phrase, Text) or phrase.key not in FOR_TOUCH:
            said.append(words.say(phrase))
        elif key := FOR_TOUCH[phrase.key]:
            said.append(words.say(Text(key, **dict(phrase.values))))
    return said


def _id_of(phrase: object) -> str | None:
    """That of the card or seat which a phrase names, for its picture."""
    return phrase.key.rpartition(".")[2] if isinstance(phrase, Name) else None


def _cards_named(prompt: Prompt) -> list[str]:
    """The card in the headline, or the first whole theory in the lines."""
    if card := _id_of(prompt.headline):
        return [card]
    for line in prompt.lines:
        values = dict(line.values) if isinstance(line, Text) else {}
        cards = [card for slot in _THEORY if (card := _id_of(values.get(slot)))]
        if len(cards) == len(_THEORY):
            return cards
    return []


@lru_cache(maxsize=12)
def _sheet_json(sheet: NotebookSheet, language: str, names: Names) -> dict[str, Any]:
    words = Words(language, names)

    def named(phrase: Phrase) -> dict[str, str | None]:
        short = words.say(phrase, short=True)
        return {"id": _id_of(phrase), "name": words.say(phrase), "short": short}

    return {
        "columns": [named(column) for column in sheet.columns],
        "groups": [
            [
                {**named(row.name), "cells": [(c.sign, c.mark_key) for c in row.cells]}
                for row in rows
            ]
            for rows in sheet.groups
        ],
        "hand": [named(card) for card in sheet.hand],
        "remark": sheet.remark and words.say(sheet.remark),
    }


async def _words(request: Request) -> JSONResponse:
    """A phone first asks for its own language, which may be any."""
    wanted = request.path_params["language"]
    language = wanted if wanted in LANGUAGES else "en"
    seats = {
        seat: {
            "shape": style.shape,
            "ink": style.ink,
            "names": {each: Words(each).say(seat_name(seat)) for each in LANGUAGES},
        }
        for seat, style in STYLES.items()
    }
    return JSONResponse(
        {
            "language": language,
            "languages": LANGUAGES,
            "words": catalogue("phone", language),
            "looks": {"seats": seats},
        }
    )


WORDS_ROUTE = Route("/phone/words/{language}", _words)
"""The page's own words, which it needs before it has a seat."""
