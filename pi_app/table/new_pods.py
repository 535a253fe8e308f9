"""A USB pod that the table does not know asks for a seat on its own screen.

It sees nothing else until it has one. In a game, the pod of someone who is playing can be replaced
only by a takeover.
"""

from dataclasses import replace
from functools import partial

from pi_app.buttons import Button
from pi_app.model.controllers import Input, Pod
from pi_app.prompts import CLOSE_MENU, Ask, Choice, Page, Prompt, Run, confirmation
from pi_app.table.console import GUARD
from pi_app.table.dialogue import OpenPrompt
from pi_app.table.state import TableState
from pi_app.table.takeovers import Takeover
from pi_app.text import Text, seat_name


class NewPods:
    """Owns the question and the cursor of each pod that has no seat."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self.pages: dict[str, Page] = {}
        self._ready_at: dict[str, float] = {}

    @property
    def ready_at(self) -> float:
        """Returns the time from which a press on any new pod will count."""
        return max(self._ready_at.values(), default=0.0)

    def rebuild(self) -> None:
        """Brings every new pod's question up to date. A cursor stays on its seat if it can."""
        state, pages, ready_at = self._state, {}, {}
        for id in state.hardware.usb.newcomers:
            prompt, before = self._prompt(id), self.pages.get(id)
            shown = OpenPrompt(prompt, prompt.start)
            kept = before and shown.point_at(OpenPrompt(before.prompt, before.cursor).choice_id)
            ready_at[id] = self._ready_at[id] if kept else state.now + GUARD
            language = state.people.public_language
            pages[id] = Page(prompt, shown.cursor, language, None, state.public_names())
        self.pages, self._ready_at = pages, ready_at

    def press(self, id: str, button: Button) -> None:
        """Takes a press on a new pod, and carries out what it picks."""
        page = self.pages.get(id)
        if not (page and page.prompt.choices) or self._state.now < self._ready_at[id]:
            return
        if button is not Button.OK:
            cursor = (page.cursor + (-1 if button is Button.LEFT else 1)) % len(page.prompt.choices)
            self.pages = {**self.pages, id: replace(page, cursor=cursor)}
        elif isinstance(picked := page.prompt.choices[page.cursor].then, Run):
            picked.command()

    def _prompt(self, id: str) -> Prompt:
        state, title = self._state, Text("usb.new")
        usb, request = state.hardware.usb, state.takeovers.open
        if request and request.new_pod == id:
            cancel = Run(lambda: state.takeovers.answer("cancelled", state.now))
            choice = Choice("cancel", Text("table.cancel"), cancel)
            asking = Text("players.asking", seconds=state.takeovers.seconds_left)
            return Prompt("usb.asking", asking, (Text("usb.needs_consent"),), (choice,))
        if request:
            return Prompt("usb.wait", title, (Text("usb.wait"),))
        if not (free := sorted(usb.unplugged, key=lambda pod: pod.number)):
            return Prompt("usb.full", title, (Text("usb.full"),))
        # Someone who is without their pod comes first, and then a seat that never had one.
        known = set(usb.numbers.values())
        likeliest = min(free, key=lambda p: (not state.seating.seats_on(p), p.number in known))
        choices = tuple(self._choice(id, pod, replaces=pod.number in known) for pod in free)
        return Prompt("usb.seat", title, (Text("usb.which"),), choices, free.index(likeliest))

    def _choice(self, id: str, pod: Pod, *, replaces: bool) -> Choice:
        state, label = self._state, Text("table.seat", who=seat_name(pod.number))
        if state.matches.in_play and (seat := state.seating.holder(pod)):
            wish = Takeover(pod, seat, new_pod=id)
            ask = Run(lambda: state.takeovers.ask(wish, state.now))
            return Choice(str(pod.number), label, ask, (Text("usb.in_play"),))
        take = Run(partial(state.hardware.usb.give, pod, id))
        return Choice(str(pod.number), label, take, (Text("usb.replaces"),) if replaces else ())


def move_choices(state: TableState, device: Input) -> list[Choice]:
    """Returns the menu's item that makes a USB pod ask for a seat again, unless a game is on."""
    if not (isinstance(device, Pod) and device.number in state.settings.usb.pods):
        return []
    title = Text("usb.move")
    if state.matches.in_play:
        return [Choice("move", title, None, (Text("usb.move_later"),))]

    def move() -> None:
        for seat in state.seating.seats_on(device):
            state.arrivals.free(seat, "left")
        state.hardware.usb.give(device, None)

    lines = (Text("usb.move_hint"),)
    sure = partial(confirmation, "move", title, lines, Run(move, CLOSE_MENU))
    return [Choice("move", title, Ask(sure), lines)]
