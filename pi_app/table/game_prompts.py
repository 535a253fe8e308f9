"""What each device is asked or told while a game is on."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pi_app.games.protocol import PromptContext
from pi_app.model.controllers import Device, PublicScreen
from pi_app.prompts import Ask, Choice, Prompt, Run, booklet
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch, Pause
from pi_app.table.menus import seats
from pi_app.table.menus.finale import finale_choices
from pi_app.table.menus.players import marks_of_people
from pi_app.table.notebooks import SeatNotebook
from pi_app.table.real_dice import with_typed_rolls
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name

PAGE_SECONDS = 3.0
"""How long each page of where the pieces stand stays up, when a stored game is offered."""
LARGE_PAGE_SECONDS = 12.0
"""The same while anyone reads large text, in which a page may be in several parts."""


def task(state: TableState, live: LiveMatch, device: Device) -> tuple[Hashable, Prompt]:
    """Returns a device's prompt, and a key that changes when it becomes another question."""
    seating, seat = state.seating, state.seating.holder(device)
    if request := state.takeovers.open:
        return (request, state.takeovers.ends_at), seats.request_prompt(state, request, device)
    if live.paused:
        return "paused", _paused(state, live, live.paused, device)
    if seat and live.waits_for(seat):
        return (live.number, live.shown, seat), _decision(state, live, seat)
    if live.for_bot and device == state.answering_device():
        return (live.number, live.shown, None), live.for_bot
    for other in filter(live.waits_for, seating.seats_on(device)):
        return ("pass", other), _pass_the_pod(state, other)
    if live.stuck and (stuck := live.status.to_act):
        lines = (Text("faults.bot_stuck", who=seat_name(stuck)),)
        return "stuck", Prompt("stuck", Text("faults.title"), lines, announcement=True)
    prompt = _watching(state, live, state.viewer(device))
    if live.skipping or isinstance(device, PublicScreen):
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
    return "waiting", with_footnote(state, prompt, _footnote(state, live, device))


def with_footnote(state: TableState, prompt: Prompt, footnote: Choice | None) -> Prompt:
    """Adds a footnote to a prompt. A fault takes its place, and lost saving comes first."""
    if faults := state.hardware.faults:
        fault = min(faults, key=lambda fault: (fault.kind != "saving", fault))
        label = notices.about(fault, "name")
        footnote = replace(footnote, label=label) if footnote else Choice("wait", label, None)
    return replace(prompt, choices=(footnote,), footnote=True) if footnote else prompt


def next_page_turn(state: TableState) -> float | None:
    """Returns when the screens turn to the next page of where the pieces stand."""
    pause = state.live.paused if state.live else None
    if not (pause and pause.after_a_break):
        return None
    return pause.since + (_pages_turned(state, pause) + 1) * _page_seconds(state)


def _decision(state: TableState, live: LiveMatch, seat: Seat) -> Prompt:
    context = replace(_context(state, live), notebook=SeatNotebook(state, live, seat))
    prompt = live.game.decision(live.view(seat), live.prompt_rng(), context)
    extras = [_catch_up(live)] if live.skipped else []
    if live.real_dice:
        if dice := live.dice_to_roll(seat):
            prompt = with_typed_rolls(prompt, dice)
        elif live.can_undo(seat) and live.match.actions[-1]["do"] == "roll":
            correct = Run(lambda: live.undo(seat, state.now))
            extras.append(Choice("correct", Text("table.correct"), correct))
    return replace(prompt, choices=(*prompt.choices, *extras))


def _context(state: TableState, live: LiveMatch) -> PromptContext:
    paper = state.settings.on_paper
    return PromptContext(paper, tuple(live.game.chores(live.view(None))) if paper else ())


def _page_seconds(state: TableState) -> float:
    large = any(player.large_text for player in state.people.seated.values())
    return LARGE_PAGE_SECONDS if large else PAGE_SECONDS


def _pages_turned(state: TableState, pause: Pause) -> int:
    return int((state.now - pause.since) / _page_seconds(state) + 1e-6)


def _watching(state: TableState, live: LiveMatch, seat: Seat | None) -> Prompt:
    """Returns the prompt of a device with nothing to decide, built from the public view."""
    title = Text(f"{live.game.id}.title")
    if live.skipping:
        return Prompt("skipping", title, (Text("table.skipping"),))
    if live.rolling and (dice := live.dice):
        rolls = Text("table.rolls", who=seat_name(dice.seat))
        return Prompt("rolling", title, (rolls,), dice=dice.faces)
    return live.game.watching(live.view(None), seat, _context(state, live))


def _footnote(state: TableState, live: LiveMatch, device: Device) -> Choice:
    seating, status = state.seating, live.status
    here, people = set(seating.seats_on(device)), seating.people
    # Only when no other person would miss their game going by.
    alone = not people - here - status.out and (here or not people)
    if alone and status.to_act in seating.bots and not live.for_bot:
        return Choice("skip", Text("table.skip"), Run(live.skip))
    if here:
        key = "out" if here <= status.out else "wait"
    else:
        key = "bot_here" if seating.seat_shown_on(device) in seating.bots else "watching"
    return Choice("wait", Text(f"table.{key}"), None)


def _pass_the_pod(state: TableState, seat: Seat) -> Prompt:
    who = seat_name(seat)
    have_it = Choice("mine", Text("table.i_am", who=who), Run(partial(state.seating.hand_to, seat)))
    return Prompt("pass", Text("table.shared"), (Text("table.pass_pod", who=who),), (have_it,))


def _paused(state: TableState, live: LiveMatch, pause: Pause, device: Device) -> Prompt:
    seating = state.seating
    title: Phrase = Text("table.paused")
    lines: tuple[Phrase, ...] = (Text("table.paused_hint"),)
    if pause.after_a_break:
        bots = tuple(map(seat_name, sorted(seating.bots)))
        summary = (
            Text("table.at_turn", turn=max(1, live.status.turn)),
            *([marks_of_people(state)] if seating.people else []),
            *([Text("lobby.bots", who=bots)] if bots else []),
        )
        pages = (summary, *live.where())
        title = Text("table.unfinished", game=Text(f"{live.game.id}.title"))
        lines = pages[_pages_turned(state, pause) % len(pages)]
    if isinstance(device, PublicScreen):
        return with_footnote(state, Prompt("paused", title, lines, announcement=True), None)
    aside = Run(state.matches.close)
    choices = (
        Choice("go_on", Text("table.go_on"), Run(lambda: live.go_on(state.now)), lines),
        replace(_catch_up(live), lines=(Text("table.catch_up_hint"),)),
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
