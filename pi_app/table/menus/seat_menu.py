"""A seat's menu, opened by holding right."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from pi_app.model.controllers import Device, Input, Pod, Touchscreen
from pi_app.prompts import (
    CLOSE_MENU,
    Ask,
    Back,
    Choice,
    Prompt,
    Run,
    back_choice,
    booklet,
)
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch
from pi_app.table.menus.notebook import level_choice
from pi_app.table.menus.own_settings import own_settings
from pi_app.table.menus.players import players_choice
from pi_app.table.menus.seats import seats_prompt
from pi_app.table.menus.story import story_choice
from pi_app.table.menus.table_menu import language_choice, table_choice
from pi_app.table.notebooks import SeatNotebook
from pi_app.table.shared_pods import awaited_elsewhere
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name
from pi_app.words import LANGUAGES

_LANGUAGES_NAMED = 4
_MOST_UNGROUPED = 2
_SUBMENU = "menu."


def seat_menu(state: TableState, device: Device) -> Prompt:
    """Returns the top of this device's menu: what is wanted every turn, and submenus."""
    assert isinstance(device, Input)
    live, seating = state.live, state.seating
    seat = state.viewer(device)
    if live:
        choices = _game_choices(state, live, device, seat)
        # The languages are named, for whoever cannot read the one that is set.
        codes = ", ".join(list(LANGUAGES)[:_LANGUAGES_NAMED]).upper()
        hint = Text("menu.languages", codes=codes)
        choices.append(_submenu("settings", partial(_settings, state, device), hint))
    else:
        choices = _settings(state, device)
    if state.hardware.faults:
        choices.append(Choice("faults", Text("faults.list"), Ask(partial(_faults, state))))
    choices.append(Choice("close", Text("table.close_menu"), Back()))
    if live and seat and live.can_undo(seat):
        # Last, so that it is one step to the left and never under the cursor by surprise.
        undo = Run(lambda: live.undo(seat, state.now), back=CLOSE_MENU)
        choices.append(Choice("undo", Text("table.undo"), undo, (Text("table.undo_hint"),)))
    title, here = Text("table.menu"), seating.seats_on(device)
    own = [seat] if seat and isinstance(device, Touchscreen) else here
    due = awaited_elsewhere(state)
    if due and due[0] == device:
        title = Text("table.pass_on", who=seat_name(due[1]))
    elif seat and len(here) > 1:
        title = Text("menu.of", who=seat_name(seat))
    elif live and any(map(live.waits_for, own)):
        title = Text("menu.your_turn")
    submenus = tuple(choice.id for choice in choices if choice.id.startswith(_SUBMENU))
    # A pod that is on its way to someone else must not open their hand for a press made by habit.
    passing = isinstance(device, Pod) and seating.is_changing_hands(device)
    ids = [choice.id for choice in choices]
    start = ids.index("story") if passing and live and seat and live.waits_for(seat) else 0
    return Prompt("menu", title, choices=_with_hints(choices), start=start, submenus=submenus)


def _with_hints(choices: Sequence[Choice]) -> tuple[Choice, ...]:
    """Gives the row above the list, wherever a choice has no use for it, to the way back."""
    hint = (Text("table.menu_hint"),)
    return tuple(choice if choice.lines else replace(choice, lines=hint) for choice in choices)


def _submenu(name: str, choices: Callable[[], Sequence[Choice]], *lines: Phrase) -> Choice:
    id, title = f"{_SUBMENU}{name}", Text(f"menu.{name}")

    def prompt() -> Prompt:
        return Prompt(id, title, choices=(*choices(), back_choice()))

    return Choice(id, title, Ask(prompt), lines)


def _settings(state: TableState, device: Input) -> list[Choice]:
    me = state.people.using(device)
    choices = [language_choice(state, device), *(own_settings(state, me) if me else ())]
    if (live := state.live) and not (live.status.over or state.takeovers.open):
        seats = Ask(partial(seats_prompt, state, live, device))
        choices.append(Choice("seats", Text("table.seats"), seats))
    choices.append(players_choice(state, device))
    if invitation := state.hardware.invitation:
        page = notices.invitation(invitation)
        choices.append(Choice("phones", Text("table.phones"), Back(CLOSE_MENU), page))
    return [*choices, table_choice(state, device)]


def _game_choices(
    state: TableState, live: LiveMatch, device: Input, seat: Seat | None
) -> list[Choice]:
    """The first of the game's items and the first of its notebook's stand at the top."""
    view, playing = live.view(seat), not live.status.over
    items, notes, level = live.game.menu(view), list[Choice](), []
    if playing and seat and live.game.notebook_levels:
        notebook = SeatNotebook(state, live, seat)
        notes, level = list(live.game.notebook(view, notebook)), [level_choice(notebook)]
    choices, rest = [*items[:1], *notes[:1]], [*notes[1:], *items[1:], *level]
    choices.append(story_choice(state, live, device))
    choices += [_submenu("game", lambda: rest)] if len(rest) > _MOST_UNGROUPED else rest
    if not playing:
        return choices
    others = _pass_choices(state, live, device, seat)
    choices += [_submenu("pass", lambda: others)] if len(others) > 1 else others
    breaks = _break_choices(state, live, seat)
    return choices + ([_submenu("break", lambda: breaks)] if len(breaks) > 1 else breaks)


def _pass_choices(
    state: TableState, live: LiveMatch, device: Input, seat: Seat | None
) -> list[Choice]:
    if not (isinstance(device, Pod) and seat) or live.waits_for(seat):
        return []
    return [
        Choice(
            f"pass{other}",
            Text("table.pass_to", who=seat_name(other)),
            Run(partial(state.seating.hand_to, other), back=CLOSE_MENU),
        )
        for other in state.seating.seats_on(device)
        if other != seat
    ]


def _break_choices(state: TableState, live: LiveMatch, seat: Seat | None) -> list[Choice]:
    choices = []
    if not live.paused:
        pause = Run(lambda: live.pause(state.now), back=CLOSE_MENU)
        choices.append(Choice("pause", Text("table.pause"), pause))
    if seat:
        choices.append(Choice("leave", Text("table.leave"), Ask(partial(_leave, state, seat))))
    return choices


def _leave(state: TableState, seat: Seat) -> Prompt:
    to_bot = Run(
        lambda: state.takeovers.give_to_bot(seat, state.now, leaving=True), back=CLOSE_MENU
    )
    aside = Run(state.matches.close, back=CLOSE_MENU)
    choices = (
        Choice("no", Text("common.no"), Back(), (Text("table.stay"),)),
        Choice("bot", Text("table.let_bot"), to_bot, (Text("table.leave_bot"),)),
        Choice("aside", Text("table.put_aside"), aside, (Text("table.aside_hint"),)),
    )
    return Prompt("leave", Text("table.leave_title"), choices=choices)


def _faults(state: TableState) -> Prompt:
    pages = tuple(map(notices.explained, sorted(state.hardware.faults)))
    return booklet("faults", Text("faults.list"), pages)
