"""What can be done once a game is over."""

from functools import partial

from pi_app.model.controllers import Input, Shared, Touchscreen
from pi_app.prompts import Ask, Choice, Prompt, Run, Then, booklet
from pi_app.table import notebooks
from pi_app.table.live_match import LiveMatch
from pi_app.table.menus import line_up
from pi_app.table.menus.players import tonight_prompt
from pi_app.table.state import TableState
from pi_app.text import Text


def finale_choices(state: TableState, live: LiveMatch, device: Input) -> tuple[Choice, ...]:
    """Returns the choices under a finished game. Anyone may join or leave before the next."""
    lobby = Choice("lobby", Text("table.other_game"), Run(state.matches.close))
    review = Choice("review", Text("table.review"), Ask(partial(_review, live)))
    if not state.seating.people:
        return lobby, review
    if isinstance(device, Shared) and not state.seating.holder(device):
        seat = state.arrivals.seat_for_pod(device)
        join = Run(partial(state.arrivals.join_at_pod, seat, device)) if seat else None
        return Choice("join", Text("lobby.join"), join), review
    seat = state.arrivals.seat_for_pod(device) if isinstance(device, Touchscreen) else None
    add = Run(partial(state.arrivals.join_at_pod, seat, Touchscreen())) if seat else None
    return (
        Choice("rematch", Text("table.rematch"), _rematch(state, live)),
        Choice("tonight", Text("players.tonight"), Ask(partial(tonight_prompt, state))),
        review,
        *([Choice("share", Text("lobby.share"), add)] if add else []),
        Choice("stand", Text("lobby.stand"), Run(partial(state.arrivals.leave, device))),
        lobby,
    )


def _rematch(state: TableState, live: LiveMatch) -> Then:
    header = line_up.rematch(state, live.match.header)
    if reason := line_up.why_not(state, header):
        return Ask(partial(booklet, "rematch", Text("table.rematch"), ((reason,),)))
    return Run(lambda: state.matches.start(header, state.now))


def _review(live: LiveMatch) -> Prompt:
    findings = notebooks.review(live)
    nothing = Text("table.thinking" if findings is None else "table.no_findings")
    pages = tuple((finding,) for finding in findings or (nothing,))
    return booklet("review", Text("table.review"), pages)
