"""Passes a pod that several people share to whoever must act, and says so on their question."""

from dataclasses import replace

from pi_app.model.controllers import Pod
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.table.pod_fit import on_pod
from pi_app.table.state import TableState
from pi_app.text import Text, seat_name

PASSING_SECONDS = 0.8
"""Added to a pod's guard as it changes hands, so that a last press is not the next player's."""


def awaited_elsewhere(state: TableState) -> tuple[Pod, Seat] | None:
    """Returns the pod of the seat to act, and that seat, if someone else is holding the pod."""
    live, seating = state.live, state.seating
    if live and (seat := live.status.to_act) and live.waits_for(seat):
        pod = seating.device(seat)
        if isinstance(pod, Pod) and seating.holder(pod) != seat:
            return pod, seat
    return None


def addressed(state: TableState, prompt: Prompt, seat: Seat) -> Prompt:
    """Returns a seat's question, under the title "Pass to…" if its pod is changing hands."""
    pod = state.seating.device(seat)
    if not (isinstance(pod, Pod) and state.seating.is_changing_hands(pod)):
        return prompt
    passed = replace(prompt, title=Text("table.pass_on", who=seat_name(seat)))
    whole = replace(passed, lines=(prompt.title, *prompt.lines))
    frames = [on_pod(state, pod, each) for each in (passed, whole)]
    return whole if frames[1].fits and frames[1].news_shown == frames[0].news_shown else passed
