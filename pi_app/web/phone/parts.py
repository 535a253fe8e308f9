"""Builds all that one phone is sent: the public scene, its own prompt, and its own notebook.

A pod shows one choice at a time, and a phone all of them, so every choice is put into words.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from pi_app.games.notebook import NotebookSheet
from pi_app.prompts import Choice
from pi_app.seats import STYLES
from pi_app.table.phone_view import PhoneView
from pi_app.table.scene import Scene
from pi_app.text import Name, Names, Phrase, seat_name
from pi_app.web.channel import Parts
from pi_app.web.phone.touch import say_for_touch
from pi_app.web.shared.routes import scene_json, story_json
from pi_app.words import LANGUAGES, Words, catalogue, find_language


def phone_parts(scene: Scene, phone_view: PhoneView, sheet: NotebookSheet | None) -> Parts:
    language = _language(scene, phone_view)
    spoken, page = replace(scene, language=language), phone_view.page
    names = _in_full(page.names) if page else ()
    return {
        "me": {
            "seat": phone_view.seat,
            "language": language,
            "name": phone_view.name,
            "large": bool(page and page.large),
        },
        "scene": scene_json(spoken),
        "story": story_json(replace(spoken, names=_in_full(scene.names))),
        "prompt": _prompt_json(phone_view, Words(language, names), scene.dice),
        "notebook": sheet_json(sheet, language, scene.names) if sheet else {},
        "marks": {"byKey": dict(phone_view.marks)},
    }


def _in_full(names: Names) -> Names:
    """Drops the short forms that are made for a pod's screen, since a phone has room."""
    return tuple(own._replace(short=own.name) for own in names)


def _language(scene: Scene, phone_view: PhoneView) -> str:
    if phone_view.page:
        return phone_view.page.language
    if phone_view.language:
        return phone_view.language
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
        "lines": say_for_touch(prompt.lines, words),
        "news": say_for_touch(prompt.news, words),
        "hasDice": bool(dice) and prompt.dice == dice,
        "dice": prompt.dice,
        "cards": [_picture_id(card) for card in prompt.cards],
        "choices": choices[first:] + choices[:first],
        "cursor": prompt.choices[cursor].id if cursor < len(choices) else None,
        "likeliest": prompt.choices[prompt.start].id if choices else None,
        "booklet": prompt.booklet,
        "announcement": prompt.announcement,
        "urgent": phone_view.urgent,
        "text": prompt.text if prompt.on_text else None,
        "footnote": prompt.footnote,
        "secret": prompt.secret,
        "inMenu": phone_view.in_menu,
        "canGoBack": phone_view.can_go_back,
        "places": phone_view.places,
    }


def _choice_json(choice: Choice, words: Words) -> dict[str, Any]:
    return {
        "id": choice.id,
        "label": "".join(say_for_touch((choice.label,), words)),
        "lines": say_for_touch(choice.lines, words),
        "enabled": choice.then is not None,
        "places": choice.places,
        "card": choice.card and _picture_id(choice.card),
    }


def _picture_id(phrase: Phrase) -> str | None:
    """Returns the id by which a page finds the picture of a card or a seat with this name."""
    return phrase.key.rpartition(".")[2] if isinstance(phrase, Name) else None


@lru_cache(maxsize=12)
def sheet_json(sheet: NotebookSheet, language: str, names: Names) -> dict[str, Any]:
    """Returns a whole notebook, in words."""
    words = Words(language, names)

    def named(phrase: Phrase) -> dict[str, str | None]:
        short = words.say(phrase, short=True)
        return {"id": _picture_id(phrase), "name": words.say(phrase), "short": short}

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
    """Serves the page's words in the offered language that is nearest to the one asked for."""
    language = find_language(request.path_params["language"]) or "en"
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
"""This serves the page's own words, which it needs before it has a seat."""
