"""Tries a prompt on a pod's screen, for the table's additions to what a game has written."""

from pi_app.display import Frame, render
from pi_app.model.controllers import Pod, PublicScreen
from pi_app.prompts import Page, Prompt
from pi_app.table.state import TableState


def on_pod(state: TableState, pod: Pod | PublicScreen, prompt: Prompt) -> Frame:
    """Draws a prompt as this screen would in normal text. Large text always fits, in parts."""
    language = state.people.language_on(pod, state.people.public_language)
    seat = state.seating.seat_shown_on(pod)
    return render(Page(prompt, prompt.start, language, seat, state.public_names()))
