"""The table's side of the work that a game does beside the loop: notebooks and the review."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

from pi_app.games.notebook import NotebookSheet, Result
from pi_app.games.protocol import AnyGame
from pi_app.model.frozen import frozen
from pi_app.prompts import Back, Run, Then
from pi_app.seats import Seat
from pi_app.table.effects import LogFailure
from pi_app.table.jobs import Job, JobResult
from pi_app.table.live_match import LiveMatch
from pi_app.table.notices import notice
from pi_app.table.people import plain_level
from pi_app.table.phone_view import PodNotebook
from pi_app.table.state import TableState
from pi_app.text import Phrase, Text, seat_name


@frozen
class SeatNotebook:
    """The `NotebookContext` of one seat's prompts."""

    state: TableState
    live: LiveMatch
    seat: Seat

    @property
    def level(self) -> str:
        return self.state.people.level(self.seat, self.live.game) or ""

    @property
    def marks(self) -> Mapping[str, str]:
        return self.live.marks.of(self.seat)

    def mark(self, key: str, value: str, back: int = 0) -> Then:
        return Run(partial(self.live.marks.write, self.seat, key, value), back)

    def later(
        self, key: Hashable, work: Callable[[], Result], slot: Hashable = None
    ) -> Result | None:
        # Results are kept apart by seat and level, so no slip in a game's keys can leak one.
        mine, job = (self.seat, self.level), Job("notebook", work, self.seat)
        result: Result | None = self.live.jobs.ask((mine, key), job, slot and (mine, slot))
        return result


@frozen
class _InJob:
    """The `NotebookContext` of a job, which is off the loop already and so works at once."""

    level: str
    marks: Mapping[str, str]

    def mark(self, key: str, value: str, back: int = 0) -> Then:
        return Back(0)

    def later(self, key: Hashable, work: Callable[[], Result], slot: Hashable = None) -> Result:
        return work()


def sheet(state: TableState, live: LiveMatch, seat: Seat) -> NotebookSheet | None:
    """Returns a seat's whole notebook, or the one before while the new one is being worked out."""
    context = _InJob(state.people.level(seat, live.game) or "", live.marks.of(seat))
    slot = "sheet", seat, context.level
    key = slot, live.position, tuple(context.marks.items())
    job = Job("sheet", partial(live.game.sheet, live.view(seat), context), seat)
    found: NotebookSheet | None = live.jobs.ask(key, job, slot)
    return found


def pod_notebooks(state: TableState) -> dict[int, PodNotebook]:
    """Returns the notebook of whoever holds each pod, by the pod's number."""
    if not (live := state.live):
        return {}
    viewers = {pod.number: state.viewer(pod) for pod in state.seating.pods}
    return {
        pod: PodNotebook(seat, live.marks.of(seat), sheet(state, live, seat))
        for pod, seat in viewers.items()
        if seat
    }


def review(live: LiveMatch) -> Sequence[Phrase] | None:
    """Returns the findings about a finished game, or None while they are being worked out."""
    job = Job("review", partial(live.game.review, live.match.states))
    findings: Sequence[Phrase] | None = live.jobs.ask("review", job)
    return (Text("faults.review"),) if live.jobs.failed("review") else findings


def level_name(game: AnyGame, level: str) -> Text:
    """Returns the name of one of a game's notebook levels."""
    return Text(f"{game.id}.levels.{level}.name")


def job_failed(state: TableState, live: LiveMatch, result: JobResult) -> None:
    """Logs a failed notebook or review. A notebook drops to plain notes, and everyone is told."""
    assert result.error
    seat, game = result.job.seat, live.game
    state.outbox.add(LogFailure(f"Seat {seat}'s notebook" if seat else "The review", result.error))
    if not (seat and (level := state.people.level(seat, game))):
        return
    plain = plain_level(game)
    if game.notebook_levels.index(level) > game.notebook_levels.index(plain):
        state.people.set_level(seat, game, plain)
        said = Text("faults.notebook", who=seat_name(seat), level=level_name(game, plain))
        state.outbox.announce(notice(Text("faults.title"), said))
