"""What a device offers while it has nothing to decide: OK on a bot's move, a look, or a skip."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pi_app.model.controllers import Device, Input, Pod, PublicScreen
from pi_app.prompts import CLOSE_MENU, Ask, Choice, Prompt, Run, back_choice
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch
from pi_app.table.notebooks import SeatNotebook
from pi_app.table.pod_fit import on_pod
from pi_app.table.real_dice import ask_before_correcting, correction
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name

WAIT_FOR_OK = "wait_for_ok"
"""The id of the prompt that waits for OK, and of the public screen's footnote about it."""


def with_footnote(state: TableState, prompt: Prompt, footnote: Choice | None) -> Prompt:
    """Adds a footnote to a prompt. A fault takes its place, and lost saving comes first."""
    if faults := state.hardware.faults:
        fault = min(faults, key=lambda fault: (fault.kind != "saving", fault))
        label = notices.about(fault, "name")
        footnote = Choice("wait", label, None) if not footnote else replace(footnote, label=label)
    return replace(prompt, choices=(footnote,), footnote=True) if footnote else prompt


def waiting(
    state: TableState, live: LiveMatch, device: Input, watch: Prompt
) -> tuple[Hashable, Prompt]:
    """Returns the game's watching prompt with what OK does meanwhile, and the task's key."""
    if correct := correction(state, live, device):
        if isinstance(device, Pod):
            correct = replace(correct, then=ask_before_correcting(state, live, device))
        key, hint = ("correct", live.position), replace(correct, label=_ok(correct.label))
        noted = replace(watch, choices=(hint,), footnote=True)
        if isinstance(device, Pod) and on_pod(state, device, noted) == on_pod(state, device, watch):
            return key, _with_choices(state, device, watch, (), (correct,))
        return key, noted
    return "waiting", with_footnote(state, watch, _footnote(state, live, device))


def waiting_for_ok(state: TableState, live: LiveMatch, device: Device, watch: Prompt) -> Prompt:
    """Returns the game's watching prompt with every outstanding order, and the OK that goes on."""
    chores = live.chores
    if not all(chore in watch.lines for chore in chores):
        watch = Prompt(watch.id, watch.title, chores)
        if isinstance(device, PublicScreen):
            watch = _latest_that_fit(state, device, watch)
    if isinstance(device, PublicScreen):
        call = Choice(WAIT_FOR_OK, Text("table.ok_when_moved" if chores else "table.ok_on"), None)
        # News would crowd the footnote off the screen.
        return with_footnote(
            state, replace(watch, news=()), None if state.hardware.faults else call
        )
    player = state.people.using(device)
    if chores and isinstance(device, Pod) and player and player.large_text:
        watch = replace(watch, news=())  # or it would take turns with the order being followed
    label = Text("table.moved" if chores else "table.read_it")
    done = Choice("done", label, Run(lambda: live.confirm(state.now)))
    extras = correction(state, live, device), _look(state, live, device), _skip(state, live, device)
    choices = (done, *filter(None, extras))
    return _with_choices(state, device, replace(watch, id=WAIT_FOR_OK), chores, choices)


def _latest_that_fit(state: TableState, screen: PublicScreen, orders: Prompt) -> Prompt:
    """The public screen cannot turn pages, so of a long list it shows the end, and says so."""
    shown = orders
    for first in range(1, len(orders.lines)):
        if on_pod(state, screen, shown).fits:
            break
        shown = replace(orders, lines=(Text("table.more_orders"), *orders.lines[first:]))
    return shown


def _with_choices(
    state: TableState,
    device: Input,
    watch: Prompt,
    chores: tuple[Phrase, ...],
    choices: tuple[Choice, ...],
) -> Prompt:
    """Puts choices under a prompt that may have been written to fill a pod's whole screen."""
    whole = replace(watch, choices=choices)
    if not isinstance(device, Pod) or on_pod(state, device, whole).fits:
        return whole
    lines = watch.lines
    kept = max((at + 1 for at, line in enumerate(lines) if line in chores), default=1)
    brief = replace(whole, lines=lines[:kept], news=lines[kept:])
    for prompt in brief, replace(brief, picture=None, dice=()):
        if on_pod(state, device, prompt).fits:
            return prompt
    return _in_pages(state, device, Prompt(watch.id, watch.title, lines, choices))


def _in_pages(state: TableState, pod: Pod, prompt: Prompt) -> Prompt:
    """Returns as many of a prompt's lines as fit, with a choice that leads on to the rest."""
    lines, count = prompt.lines, len(prompt.lines)
    while count > 1 and not on_pod(state, pod, replace(prompt, lines=lines[:count])).fits:
        count -= 1
    if count == len(lines):
        return prompt
    rest = Ask(partial(_in_pages, state, pod, replace(prompt, lines=lines[count:])))
    return replace(prompt, lines=lines[:count], choices=(Choice("next", Text("table.next"), rest),))


def _footnote(state: TableState, live: LiveMatch, device: Input) -> Choice:
    seating = state.seating
    look, skip = _look(state, live, device), _skip(state, live, device)
    if live.on_paper and state.settings.table.pace == "wait":
        skip = None  # OK is pressed by habit here, and a skip leaves the board behind
    if look and skip:
        label = Text("table.look_or_skip", what=look.label)
        return Choice(look.id, label, _open_list(state, live, device))
    if offer := look or skip:
        return replace(offer, label=_ok(offer.label))
    if here := set(seating.seats_on(device)):
        key = "out" if here <= live.status.out else "wait"
    else:
        key = "bot_here" if seating.seat_shown_on(device) in seating.bots else "watching"
    return Choice("wait", Text(f"table.{key}"), None)


def _ok(label: Phrase) -> Text:
    return Text("table.ok_for", what=label)


def _skip(state: TableState, live: LiveMatch, device: Input) -> Choice | None:
    """Offers to skip the bots' turns, unless that would take anyone else's game from them."""
    seating, status = state.seating, live.status
    here, playing = set(seating.seats_on(device)), seating.people - status.out
    alone = len(playing) <= 1 and playing <= here and (here or not seating.people)
    if alone and status.to_act in seating.bots and not live.for_bot:
        return Choice("skip", Text("table.skip"), Run(live.skip, back=CLOSE_MENU))
    return None


def _offers(state: TableState, live: LiveMatch, device: Input) -> dict[Seat, Choice]:
    """Returns what the game offers each seat at a pod. Pages show the hand and notebook anyway."""
    seats = state.seating.seats_on(device) if isinstance(device, Pod) else ()
    offers = {seat: _offer(state, live, seat) for seat in seats if seat not in live.status.out}
    return {seat: offer for seat, offer in offers.items() if offer}


def _offer(state: TableState, live: LiveMatch, seat: Seat) -> Choice | None:
    if not state.has_own_place(seat):
        return None
    return live.game.while_waiting(live.view(seat), SeatNotebook(state, live, seat))


def _look(state: TableState, live: LiveMatch, device: Input) -> Choice | None:
    """Returns the choice that opens the game's offer. A shared pod first asks who is looking."""
    if not (offers := _offers(state, live, device)):
        return None
    if len(state.seating.seats_on(device)) > 1:
        return Choice("look", Text("table.look"), _open_list(state, live, device))
    [(seat, offer)] = offers.items()
    return Choice("look", offer.label, _open_offer(state, live, device, seat))


def _open_offer(state: TableState, live: LiveMatch, device: Input, seat: Seat) -> Run:
    def current() -> Choice | None:
        mine = state.live is live and state.viewer(device) == seat
        return _offer(state, live, seat) if mine else None

    def open_it() -> None:
        state.seating.hand_to(seat)
        state.outbox.ask_for_look(current)

    return Run(open_it)


def _open_list(state: TableState, live: LiveMatch, device: Input) -> Run:
    """Opens a list of all that a waiting pod offers. It closes when the table needs the pod."""
    opened_at = live.position

    def listed() -> Prompt:
        shared = len(state.seating.seats_on(device)) > 1
        choices = [
            Choice(
                str(seat),
                Text("table.i_am", who=seat_name(seat)) if shared else offer.label,
                _open_offer(state, live, device, seat),
            )
            for seat, offer in _offers(state, live, device).items()
        ]
        if skip := _skip(state, live, device):
            # A skip leaves a paper board behind, so there a stray OK must not land on it.
            choices.insert(len(choices) if live.on_paper else 0, skip)
        title = Text("table.who_looks" if shared else "table.meanwhile")
        return Prompt("meanwhile", title, choices=(*choices, back_choice()))

    def current() -> Choice | None:
        idle = not any(map(live.waits_for, state.seating.seats_on(device)))
        moved = live.ok.waiting and live.position != opened_at
        still = idle and not moved and state.matches.in_play is live
        return Choice("meanwhile", Text("table.meanwhile"), Ask(listed)) if still else None

    return Run(partial(state.outbox.ask_for_look, current))
