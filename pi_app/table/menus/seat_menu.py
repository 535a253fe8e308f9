"""A seat's menu, opened by holding right."""

from functools import partial

from pi_app.prompts import Ask, Back, Choice, Prompt, Run, back_choice, booklet, confirmation
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch
from pi_app.table.menus.notebook import SeatDesk, level_choice
from pi_app.table.menus.table_menu import language_choice, table_choice
from pi_app.table.phone_messages import PHONE
from pi_app.table.state import Claim, TableState
from pi_app.text import Text, seat_name

EVENTS_KEPT = 60
OUT = 99
"""Enough steps back to close the menu from anywhere."""


def menu(host: TableState, pod: int) -> Prompt:
    sitting, seating = host.sitting, host.seating
    seat = seating.holder(pod)
    # While a shared pod is on its way to someone else, it belongs to nobody.
    if sitting and any(sitting.waits_for(s) for s in seating.seats_on(pod) if s != seat):
        seat = None
    choices: list[Choice] = []
    if sitting:
        choices += _game_choices(host, sitting, pod, seat)
    choices.append(language_choice(seating, seating.face_of(pod)))
    if host.invitation:
        page = notices.invitation(host.invitation)
        choices.append(Choice("phones", Text("table.phones"), Back(OUT), page))
    if host.faults:
        choices.append(Choice("faults", Text("faults.list"), Ask(partial(_faults, host))))
    choices += [table_choice(host, pod), Choice("close", Text("table.close_menu"), Back())]
    if sitting and seat and sitting.can_undo(seat):
        # Last, so that it is one step to the left and never under the cursor by surprise.
        undo = Run(partial(host.undo, seat), back=OUT)
        choices.append(Choice("undo", Text("table.undo"), undo, (Text("table.undo_hint"),)))
    lines = [Text("table.menu_hint")]
    judge = host.claim and pod in host.judges()
    if judge or (sitting and any(map(sitting.waits_for, seating.seats_on(pod)))):
        lines.insert(0, Text("table.waiting_for_you"))
    return Prompt("menu", Text("table.menu"), tuple(lines), tuple(choices))


def _game_choices(
    host: TableState, sitting: LiveMatch, pod: int, seat: Seat | None
) -> list[Choice]:
    choices = [
        *sitting.game.menu(sitting.view(seat)),
        Choice("story", Text("table.story"), Ask(partial(_story, sitting))),
    ]
    if sitting.status.over:
        return choices
    if seat and sitting.game.notebook_levels:
        desk = SeatDesk(host, sitting, seat)
        # The notebook is wanted every turn, so it comes straight after the first item.
        choices[1:1] = sitting.game.notebook(sitting.view(seat), desk)
        choices.append(level_choice(desk))
    for other in host.seating.seats_on(pod):
        if seat and other != seat and not sitting.waits_for(seat):
            label = Text("table.pass_to", who=seat_name(other))
            hand_over = Run(partial(host.seating.hand_to, other), back=OUT)
            choices.append(Choice(f"pass{other}", label, hand_over))
    if not sitting.paused:
        choices.append(Choice("pause", Text("table.pause"), Run(host.pause, back=OUT)))
    if not host.claim:
        choices.append(Choice("seats", Text("table.seats"), Ask(partial(_seats, host, pod))))
    if seat:
        choices.append(Choice("leave", Text("table.leave"), Ask(partial(_leave, host, seat))))
    return choices


def _story(sitting: LiveMatch) -> Prompt:
    """The public story, an event a page. It opens on the latest, and left goes back in time."""
    events = list(enumerate(sitting.game.story(sitting.view(None)), 1))[-EVENTS_KEPT:]
    choices = tuple(
        Choice(str(number), Text("table.event", number=number), Back(), (event,))
        for number, event in events
    ) or (Choice("none", Text("common.close"), Back(), (Text("table.nothing_yet"),)),)
    return Prompt("story", Text("table.story"), choices=choices, start=len(choices) - 1)


def _leave(host: TableState, seat: Seat) -> Prompt:
    to_bot = Run(partial(host.give_to_bot, seat), back=OUT)
    aside = Run(host.to_lobby, back=OUT)
    choices = (
        Choice("no", Text("common.no"), Back(), (Text("table.stay"),)),
        Choice("bot", Text("table.let_bot"), to_bot, (Text("table.leave_bot"),)),
        Choice("aside", Text("table.put_aside"), aside, (Text("table.aside_hint"),)),
    )
    return Prompt("leave", Text("table.leave_title"), choices=choices)


def _seats(host: TableState, pod: int) -> Prompt:
    assert host.sitting
    seating, others = host.seating, []
    for seat in host.sitting.match.header.seats:
        if (at := seating.pod_of.get(seat)) != pod:
            where = "bot_here" if not at else "on_phone" if at > PHONE else "on_pod"
            line = Text(f"table.{where}", pod=at or 0)
            ask = Ask(partial(_one_seat, host, pod, seat))
            others.append(Choice(str(seat), Text("table.seat", who=seat_name(seat)), ask, (line,)))
    own = next((index for index, choice in enumerate(others) if choice.id == str(pod)), 0)
    lines = (Text("table.seats_hint"),)
    return Prompt("seats", Text("table.seats"), lines, (*others, back_choice()), start=own)


def _one_seat(host: TableState, pod: int, seat: Seat) -> Prompt:
    title, who = Text("table.seat", who=seat_name(seat)), seat_name(seat)

    def claim(id: str, for_bot: bool) -> Choice:
        yes = Run(partial(host.ask_for, Claim(pod, seat, for_bot)), back=OUT)
        lines = (Text(f"table.{id}_sure", who=who),)
        return Choice(id, Text(f"table.{id}"), Ask(partial(confirmation, id, title, lines, yes)))

    # A phone plays one seat.
    choices = (
        [claim("share" if host.seating.seats_on(pod) else "take", False)] if pod < PHONE else []
    )
    if seat in host.seating.people:
        choices.append(claim("to_bot", True))
    return Prompt("seat", title, (Text("table.announced"),), (*choices, back_choice()))


def _faults(host: TableState) -> Prompt:
    pages = tuple(map(notices.explained, sorted(host.faults)))
    return booklet("faults", Text("faults.list"), pages)
