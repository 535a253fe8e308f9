"""Builds what a waiting seat and the public screen show, and the finale."""

from pi_app.games.quintet.rules.position import KILLING_FACE, NOBODY, Phase, Position
from pi_app.games.quintet.rules.view import Event, View
from pi_app.games.quintet.ui.phrases import hunt, marks, ring, say
from pi_app.games.quintet.ui.piece_moves import instructions
from pi_app.prompts import Prompt
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def watch(view: View, seat: Seat | None) -> Prompt:
    position, latest = view.position, view.history.latest
    who = seat_name(position.actor)
    to_move = instructions(latest)
    id = f"quintet.watch.{position.phase.value}"
    match position.phase:
        case Phase.DRAW:
            lines = draw_lines(position)
            if latest is not None:
                roller = seat_name(latest.before.actor)
                lines = (say("draw.rolled", who=roller, face=latest.dice[0]), *lines)
            return Prompt(id, say("watch.draw", who=who), lines, dice=_dice(latest))
        case Phase.ORDER:
            if not position.circle:
                first = say("draw.starts", who=seat_name(position.next_up))
                to_move = (say("draw.sixth", who=who), *to_move, first)
            return Prompt(id, say("watch.order", who=who), to_move)
        case Phase.ROLL:
            return Prompt(id, say("watch.roll", who=who), _standing(position, seat, latest))
        case Phase.MOVE:
            # Hands may still be busy with the action before this roll.
            earlier = view.history.earlier.latest if view.history.earlier else None
            lines = _standing(position, seat, earlier)
            title = say("watch.move", who=who, a=position.dice[0], b=position.dice[1])
            # The whole circle needs the screen's whole width.
            wide = seat not in position.living or bool(earlier and earlier.circle)
            return Prompt(id, title, lines, dice=() if wide else _dice(latest))
        case Phase.DUEL:
            return duel_prompt(view, id, say("watch.duel", who=who))
    assert latest is not None
    return _finale(latest, seat)


def draw_lines(position: Position) -> tuple[Phrase, ...]:
    """Says what this round of the draw is for, and the best roll so far."""
    assert position.draw is not None
    rolling, faces, first_faces = position.draw
    if not first_faces:
        purpose = say("draw.for_sixth")
    else:
        key = "draw.tie_sixth" if position.sixth == NOBODY else "draw.tie_start"
        purpose = say(key, who=marks(rolling))
    if not faces:
        settled = position.sixth != NOBODY
        return (
            (say("draw.sixth", who=seat_name(position.sixth)), purpose) if settled else (purpose,)
        )
    return purpose, say("draw.best", face=max(faces))


def duel_prompt(view: View, id: str, title: Phrase) -> Prompt:
    position, latest = view.position, view.history.latest
    assert latest is not None
    to_move = instructions(latest)
    if latest.before.phase is not Phase.DUEL:
        return Prompt(id, title, to_move, news=(say("duel.rule"),))
    if not to_move:
        key = "duel.hidden" if KILLING_FACE in latest.dice else "duel.nothing"
        to_move = (say(key, who=seat_name(latest.before.actor)),)
    sixth, survivor = position.sixth, position.opponent_of(position.sixth)
    left, right = (marks([seat] * len(position.pawns[seat])) for seat in (sixth, survivor))
    lines = (*to_move, say("duel.score", sixth=left, survivor=right))
    reminder = (say("duel.rule"),) if len(to_move) == 1 else ()
    return Prompt(id, title, lines, news=reminder, dice=_dice(latest))


def _dice(event: Event | None) -> tuple[int, ...]:
    return () if event is None else event.dice


def _standing(position: Position, seat: Seat | None, event: Event | None) -> tuple[Phrase, ...]:
    """Says which pawns to move after this event, and then who hunts whom."""
    to_move = instructions(event)
    if seat is not None and seat in position.living:
        return *to_move, *hunt(position, seat)
    role = say("watch.sixth" if seat == position.sixth else "watch.dead")
    if event is not None and event.circle:
        return to_move if seat is None else (*to_move, role)
    return *to_move, say("watch.circle") if seat is None else role, ring(position.circle)


def _finale(last: Event, seat: Seat | None) -> Prompt:
    winner, loser, _ = last.murders[0]
    role = "sixth" if winner == last.after.sixth else "survivor"
    blow = "double" if last.dice.count(KILLING_FACE) == 2 else "five"
    return Prompt(
        "quintet.finale",
        say(f"finale.{role}"),
        (say(f"finale.{blow}", who=seat_name(loser)),),
        headline=say("finale.you" if seat == winner else "finale.wins", who=seat_name(winner)),
    )
