"""What each device is asked or told while a game is on."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pi_app.games.protocol import PromptContext
from pi_app.model.controllers import Device, PublicScreen
from pi_app.prompts import Ask, Choice, Prompt, Run, booklet
from pi_app.seats import Seat
from pi_app.table import shared_pods
from pi_app.table.live_match import LiveMatch, Pause
from pi_app.table.menus import seats
from pi_app.table.menus.finale import finale_choices
from pi_app.table.menus.players import people_and_bots
from pi_app.table.notebooks import SeatNotebook
from pi_app.table.real_dice import correction, with_typed_rolls
from pi_app.table.state import TableState
from pi_app.table.waiting import waiting, waiting_for_ok, with_footnote
from pi_app.text import Phrase, Text, seat_name

PAGE_SECONDS = 3.0
"""How long each page of where the pieces stand stays up, when a stored game is offered."""
LARGE_PAGE_SECONDS = 12.0
"""The same while anyone reads large text, in which a page may be in several parts."""


def task(state: TableState, live: LiveMatch, device: Device) -> tuple[Hashable, Prompt]:
    """Returns a device's prompt, and a key that changes when it becomes another question."""
    seat = state.seating.holder(device)
    if request := state.takeovers.open:
        return (request, state.takeovers.ends_at), seats.request_prompt(state, request, device)
    if live.paused:
        return "paused", _paused(state, live, live.paused, device)
    if seat and live.waits_for(seat):
        return (live.number, live.shown, seat), _decision(state, live, device, seat)
    if live.ok.waiting:
        watch = _watching(live, state.viewer(device))
        return ("ok", live.number, live.position), waiting_for_ok(state, live, device, watch)
    if live.for_bot and device == state.answering_device():
        return (live.number, live.shown, None), live.for_bot
    for other in filter(live.waits_for, state.seating.seats_on(device)):
        who, take = seat_name(other), Run(partial(state.seating.hand_to, other))
        mine = Choice("mine", Text("table.i_am", who=who), take)
        lines = (Text("table.pass_pod", who=who),)
        return ("pass", other), Prompt("pass", Text("table.shared"), lines, (mine,))
    if live.stuck and (stuck := live.status.to_act):
        lines = (Text("faults.bot_stuck", who=seat_name(stuck)),)
        return "stuck", Prompt("stuck", Text("faults.title"), lines, announcement=True)
    prompt = _watching(live, state.viewer(device))
    if live.skipping or live.ok.just_confirmed or isinstance(device, PublicScreen):
        return "watching", with_footnote(state, prompt, None)
    if live.status.over:
        choices = finale_choices(state, live, device)
        return ("finale", seat), replace(prompt, choices=choices)
    if (
        (awaited := live.status.to_act)
        and live.waits_for(awaited)
        and state.people.is_away(awaited)
    ):
        return ("away", awaited), seats.away_prompt(state, live, device, awaited)
    return waiting(state, live, device, prompt)


def next_page_turn(state: TableState) -> float | None:
    """Returns when the screens turn to the next page of where the pieces stand."""
    pause = state.live.paused if state.live else None
    if not (pause and pause.after_a_break):
        return None
    return pause.since + (_pages_turned(state, pause) + 1) * _page_seconds(state)


def _decision(state: TableState, live: LiveMatch, device: Device, seat: Seat) -> Prompt:
    context = PromptContext(live.on_paper, live.chores, SeatNotebook(state, live, seat))
    prompt = live.game.decision(live.view(seat), live.prompt_rng(), context)
    if live.real_dice:
        prompt = with_typed_rolls(prompt, live.match, seat)
    catch_up = _catch_up(live) if live.skipped and live.on_paper else None
    extras = filter(None, (catch_up, correction(state, live, device)))
    return shared_pods.addressed(state, replace(prompt, choices=(*prompt.choices, *extras)), seat)


def _page_seconds(state: TableState) -> float:
    large = any(player.large_text for player in state.people.seated.values())
    return LARGE_PAGE_SECONDS if large else PAGE_SECONDS


def _pages_turned(state: TableState, pause: Pause) -> int:
    return int((state.now - pause.since) / _page_seconds(state) + 1e-6)


def _watching(live: LiveMatch, seat: Seat | None) -> Prompt:
    """Returns the prompt of a device with nothing to decide, built from the public view."""
    title = Text(f"{live.game.id}.title")
    if live.skipping:
        return Prompt("skipping", title, (Text("table.skipping"),))
    if live.rolling and (dice := live.dice):
        rolls = Text("table.rolls", who=seat_name(dice.seat))
        return Prompt("rolling", title, (rolls,), dice=dice.faces)
    context = PromptContext(live.on_paper, live.chores, awaits_ok=live.ok.waiting)
    return live.game.watching(live.view(None), seat, context)


def _paused(state: TableState, live: LiveMatch, pause: Pause, device: Device) -> Prompt:
    seating = state.seating
    title: Phrase = Text("table.paused")
    lines: tuple[Phrase, ...] = (Text("table.paused_hint"),)
    if pause.after_a_break:
        turn = Text("table.at_turn", turn=max(1, live.status.turn))
        summary = turn, people_and_bots(state, len(seating.bots))
        pages = (summary, *(live.where() if live.on_paper else ()))
        title = Text("table.unfinished", game=Text(f"{live.game.id}.title"))
        lines = pages[_pages_turned(state, pause) % len(pages)]
    if isinstance(device, PublicScreen):
        return with_footnote(state, Prompt("paused", title, lines, announcement=True), None)
    aside = Run(state.matches.close)
    catch_up = replace(_catch_up(live), lines=(Text("table.catch_up_hint"),))
    choices = (
        Choice("go_on", Text("table.go_on"), Run(lambda: live.go_on(state.now)), lines),
        *([catch_up] if live.on_paper else []),
        Choice("aside", Text("table.put_aside"), aside, (Text("table.aside_hint"),)),
    )
    missing = seats.missing_choices(state, live, device)
    # Someone at the pod of a missing player most likely wants that seat.
    own = [c for c in missing if c.id == f"away{seating.seat_shown_on(device)}"]
    others = (choice for choice in missing if choice not in own)
    return Prompt(
        "paused", title, choices=(*own, choices[0], *others, *choices[1:]), announcement=True
    )


def _catch_up(live: LiveMatch) -> Choice:
    """Returns a choice that lists every piece, for when nobody was told which ones to move."""
    label, pages = Text("table.catch_up"), live.where()
    return Choice("catch_up", label, Ask(partial(booklet, "catch_up", label, pages or ((),))))
