"""Teaches a game's ideas: each once to each player, when the game says that it matters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pi_app.games.protocol import Lesson
from pi_app.model.controllers import Device
from pi_app.prompts import Ask, Choice, Prompt, Run, confirmation
from pi_app.seats import Seat
from pi_app.table.shared_pods import addressed
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name

_PREFIX = "lesson."


class DueLessons(NamedTuple):
    """Holds what a device's player has yet to learn."""

    prompts: tuple[Prompt, ...] = ()
    """The first page of each lesson that matters now, the most urgent first."""
    wanted: Callable[[str], bool] = lambda prompt_id: False
    """Whether the lesson that starts with this prompt is unread, even if its moment has passed."""


def due_lessons(state: TableState, device: Device) -> DueLessons:
    """Returns the lessons for whoever plays on this device."""
    live, seat = state.live, state.viewer(device)
    player = state.people.at(seat)
    if not (live and seat and player and player.lessons and state.settings.table.lessons):
        return DueLessons()
    if live.paused or live.skipping or state.takeovers.open:
        return DueLessons()

    def first_page(lesson: Lesson) -> Prompt:
        title = lesson.title
        if len(state.seating.seats_on(device)) > 1:
            title = Text("lessons.for", who=seat_name(seat), title=title)
        learn = Run(partial(_learn, state, seat, f"{live.game.id}.{lesson.id}"))
        stop = Run(partial(_stop, state, seat))
        prompt = lesson_prompt(f"{live.game.id}.{lesson.id}", title, lesson, learn, stop)
        # It covers the question, and with it whom the pod must go to.
        passed = addressed(state, replace(prompt, title=lesson.title), seat)
        return passed if live.waits_for(seat) and passed.title != lesson.title else prompt

    unread = (
        lesson
        for lesson in live.game.lessons(live.view(seat))
        if lesson.pages and f"{live.game.id}.{lesson.id}" not in player.learned
    )
    return DueLessons(
        tuple(map(first_page, unread)), lambda id: id.removeprefix(_PREFIX) not in player.learned
    )


def lesson_prompt(
    key: str, title: Phrase, lesson: Lesson, learn: Run, stop: Run, page: int = 0
) -> Prompt:
    """Returns a page of a lesson. OK goes on to the next, and after the last to the game."""
    if page + 1 < len(lesson.pages):
        label = Text("lessons.next", number=page + 1, of=len(lesson.pages))
        following = partial(lesson_prompt, key, title, lesson, learn, stop, page + 1)
        onward = Choice("lesson.next", label, Ask(following))
    else:
        onward = Choice("lesson.next", Text("lessons.done"), learn)
    lines = (Text("lessons.stop_hint"),)
    sure = partial(confirmation, f"{_PREFIX}stop", Text("lessons.stop_sure"), lines, stop)
    choices = onward, Choice("lesson.stop", Text("lessons.stop"), Ask(sure))
    return Prompt(f"{_PREFIX}{key}", title, lesson.pages[page], choices)


def _stop(state: TableState, seat: Seat) -> None:
    if reader := state.people.at(seat):
        state.players.update(reader.id, lessons=False)


def _learn(state: TableState, seat: Seat, key: str) -> None:
    if reader := state.people.at(seat):
        state.players.update(reader.id, learned=(*reader.learned, key))
