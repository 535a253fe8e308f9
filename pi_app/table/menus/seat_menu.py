"""A seat's menu, opened by holding right."""

from functools import partial

from pi_app.model.controllers import Device, Input, Pod, Touchscreen
from pi_app.prompts import (
    CLOSE_MENU,
    Ask,
    Back,
    Choice,
    Prompt,
    Run,
    booklet,
)
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch
from pi_app.table.menus.notebook import level_choice
from pi_app.table.menus.players import players_choice
from pi_app.table.menus.seats import seats_prompt
from pi_app.table.menus.table_menu import language_choice, table_choice
from pi_app.table.notebooks import SeatNotebook
from pi_app.table.state import TableState
from pi_app.table.story import told
from pi_app.text import Text, seat_name

EVENTS_KEPT = 60


def seat_menu(state: TableState, device: Device) -> Prompt:
    """Returns the top of this device's menu."""
    assert isinstance(device, Input)
    live, seating, hardware = state.live, state.seating, state.hardware
    seat = state.viewer(device)
    choices = _game_choices(state, live, device, seat) if live else []
    choices += [language_choice(state, device), players_choice(state, device)]
    if hardware.invitation:
        page = notices.invitation(hardware.invitation)
        choices.append(Choice("phones", Text("table.phones"), Back(CLOSE_MENU), page))
    if hardware.faults:
        choices.append(Choice("faults", Text("faults.list"), Ask(partial(_faults, state))))
    choices += [table_choice(state, device), Choice("close", Text("table.close_menu"), Back())]
    if live and seat and live.can_undo(seat):
        # Last, so that it is one step to the left and never under the cursor by surprise.
        undo = Run(lambda: live.undo(seat, state.now), back=CLOSE_MENU)
        choices.append(Choice("undo", Text("table.undo"), undo, (Text("table.undo_hint"),)))
    lines = [Text("table.menu_hint")]
    own = [seat] if seat and isinstance(device, Touchscreen) else seating.seats_on(device)
    if live and any(map(live.waits_for, own)):
        lines.insert(0, Text("table.waiting_for_you"))
    return Prompt("menu", Text("table.menu"), tuple(lines), tuple(choices))


def _game_choices(
    state: TableState, live: LiveMatch, device: Input, seat: Seat | None
) -> list[Choice]:
    choices = [
        *live.game.menu(live.view(seat)),
        Choice("story", Text("table.story"), Ask(partial(_story, live))),
    ]
    if live.status.over:
        return choices
    if seat and live.game.notebook_levels:
        notebook = SeatNotebook(state, live, seat)
        # The notebook is wanted every turn, so it comes straight after the first item.
        choices[1:1] = live.game.notebook(live.view(seat), notebook)
        choices.append(level_choice(notebook))
    for other in state.seating.seats_on(device):
        if isinstance(device, Pod) and seat and other != seat and not live.waits_for(seat):
            label = Text("table.pass_to", who=seat_name(other))
            hand_over = Run(partial(state.seating.hand_to, other), back=CLOSE_MENU)
            choices.append(Choice(f"pass{other}", label, hand_over))
    if not live.paused:
        pause = Run(lambda: live.pause(state.now), back=CLOSE_MENU)
        choices.append(Choice("pause", Text("table.pause"), pause))
    if not state.takeovers.open:
        seats = Ask(partial(seats_prompt, state, live, device))
        choices.append(Choice("seats", Text("table.seats"), seats))
    if seat:
        choices.append(Choice("leave", Text("table.leave"), Ask(partial(_leave, state, seat))))
    return choices


def _story(live: LiveMatch) -> Prompt:
    """Returns the public story, an event a page. It opens on the latest, and left goes back."""
    story = told(live.game.story(live.view(None)), live.places.handovers)
    events = list(enumerate(story, 1))[-EVENTS_KEPT:]
    choices = tuple(
        Choice(str(number), Text("table.event", number=number), Back(), (event,))
        for number, event in events
    ) or (Choice("none", Text("common.close"), Back(), (Text("table.nothing_yet"),)),)
    start = len(choices) - 1
    return Prompt("story", Text("table.story"), (), choices, start, booklet=bool(events))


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
