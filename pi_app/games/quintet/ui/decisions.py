"""Builds the prompt of the seat to act: a roll, a move, or the sixth player's order."""

from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.quintet.bots.danger import danger
from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.board import LIMBO, NAMES, Place
from pi_app.games.quintet.rules.position import (
    Circle,
    Move,
    Murder,
    Phase,
    Position,
    after_move,
    after_order,
    from_lowest,
    moves,
)
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.lights import area_name, move_preview, order_preview
from pi_app.games.quintet.ui.phrases import arrows, fallen, hunt, mark, marks, ring, say, steps
from pi_app.games.quintet.ui.piece_moves import instructions
from pi_app.games.quintet.ui.things import pawn_of
from pi_app.games.quintet.ui.watching import draw_lines, duel_prompt
from pi_app.prompts import Ask, Choice, Play, Point, Prompt, Then, back_choice
from pi_app.seats import Seat
from pi_app.text import Phrase, seat_name


def ask(view: View, rng: Random) -> Prompt:
    position = view.position
    to_move = instructions(view.history.latest)
    roll = Choice("roll", say("roll.dice"), Play(actions.roll(position.actor)))
    match position.phase:
        case Phase.DRAW:
            one_die = replace(roll, label=say("roll.die"))
            return Prompt("quintet.draw", say("draw.title"), draw_lines(position), (one_die,))
        case Phase.ROLL:
            lines = (*to_move, *hunt(position, position.actor))
            return Prompt("quintet.roll", say("roll.title"), lines, (roll,))
        case Phase.MOVE:
            return _move(position)
        case Phase.ORDER:
            return _order(position, to_move)
    return replace(duel_prompt(view, "quintet.duel", say("duel.title")), choices=(roll,))


def _move(position: Position) -> Prompt:
    options = {move: _option(position, move) for move in moves(position)}
    ranked = {move: options[move][1] for move in sorted(options, key=lambda m: options[m][0])}
    return Prompt(
        "quintet.move",
        say("move.title", a=position.dice[0], b=position.dice[1]),
        hunt(position, position.actor),
        tuple(ranked.values()),
        dice=position.dice,
        taps=_move_taps(position, ranked),
    )


def _move_taps(position: Position, ranked: dict[Move, Choice]) -> dict[str, Point]:
    """Says which moves a tap of each pawn steps through. A tap only points, and picks nothing.

    One's own pawn gives the best move of each pawn and of both. Another's gives the moves that
    land beside it.
    """
    best: dict[tuple[Place, ...], str] = {}
    for move, choice in ranked.items():
        best.setdefault(tuple(start for start, _ in move), choice.id)
    taps = {pawn_of(position.actor): Point(tuple(best.values()))}
    for seat in position.living:
        rooms = set(position.pawns[seat]) - {LIMBO}
        meeting = tuple(c.id for move, c in ranked.items() if any(end in rooms for _, end in move))
        if meeting and seat != position.actor:
            taps[pawn_of(seat)] = Point(meeting)
    return taps


def _option(position: Position, move: Move) -> tuple[tuple[int, float, int], Choice]:
    """Returns a move's rank and choice. The order is most kills, least danger, fewest pawns."""
    seat = position.actor
    after, murders = after_move(position, move)
    risk = 0.0 if after.phase is Phase.DUEL else danger(after, seat)
    choice = Choice(
        " ".join(f"{NAMES[start]}-{NAMES[end]}" for start, end in move),
        _label(move),
        Play(actions.move(seat, move)),
        (_effect(after, seat, murders, risk),),
        glows=move_preview(position, move, murders),
        places=tuple(dict.fromkeys(area_name(position, seat, end) for _, end in move)),
    )
    return (-len(murders), risk, len(move)), choice


def _effect(after: Position, seat: Seat, murders: tuple[Murder, ...], risk: float) -> Phrase:
    """Says what matters most about a move, on one line so that the letters stay large."""
    if murders:
        # The order is set again after a kill, so today's allies and killer may not last.
        key = "move.duel" if after.phase is Phase.DUEL else "move.kills"
        return say(key, who=seat_name(murders[0].victim), count=len(murders))
    allies = sorted({ally for room in after.pawns[seat] for ally in after.allies(seat, room)})
    percent = round(100 * risk)
    if allies and risk:
        return say("move.half_allied", who=mark(allies[0]), percent=percent)
    if allies:
        return say("move.allied", who=marks(allies))
    if LIMBO in after.pawns[seat]:
        return say("move.half_limbo" if risk else "move.limbo", percent=percent)
    return say("move.danger", percent=percent)


def _label(move: Move) -> Phrase:
    first, *second = steps(move)
    return say("move.both", first=first, second=second[0]) if second else first


def _order(position: Position, to_move: tuple[Phrase, ...]) -> Prompt:
    living = position.living
    kept = from_lowest(tuple(seat for seat in position.circle or living if seat in living))
    label = say("order.keep" if position.circle else "order.by_seat")
    keep = replace(_commit(position, kept), id="keep", label=label)
    if keep.places:
        # Closing the gap that the dead have left would kill, so it is read back first.
        keep = replace(keep, then=Ask(partial(_read_back, position, kept)))
    build = Choice(
        "build",
        say("order.change" if position.circle else "order.build"),
        Ask(partial(_victim, position, living[:1])),
    )
    taps = {pawn_of(seat): _link(position, (seat,)) for seat in living}
    if not position.circle:
        return Prompt("quintet.order", say("order.first"), to_move, (build, keep), taps=taps)
    choices = (keep, build) if len(living) > 2 else (keep,)
    return Prompt("quintet.order", say("order.title"), to_move, choices, taps=taps)


def _link(position: Position, chain: Circle) -> Then:
    """Returns the question that follows this much of a circle. The last link needs none."""
    free = tuple(seat for seat in position.living if seat not in chain)
    if len(free) > 1:
        return Ask(partial(_victim, position, chain))
    return Ask(partial(_read_back, position, (*chain, *free)))


def _victim(position: Position, chain: Circle) -> Prompt:
    """Asks for the next link of the circle, which may have begun at any seat."""
    killer = chain[-1]
    free = [seat for seat in position.living if seat not in chain]
    choices = []
    for victim in free:
        longer = (*chain, victim)
        shared = sorted(set(position.pawns[killer]) & set(position.pawns[victim]) - {LIMBO})
        rooms = tuple(NAMES[room] for room in shared)
        lines: tuple[Phrase, ...] = (say("order.share", rooms=rooms),) if rooms else ()
        if len(free) > 2:
            lines = (f"{arrows(longer)}→?", *lines)
            glows = order_preview(longer)
        else:
            circle = (*longer, *(seat for seat in free if seat != victim))
            whole = _commit(position, circle)
            lines, rooms = _preview(position, circle), whole.places
            glows = whole.glows
        label, then = say("order.victim", who=seat_name(victim)), _link(position, longer)
        choices.append(Choice(str(victim), label, then, lines, glows=glows, places=rooms))
    title = say("order.question", who=seat_name(killer))
    taps = {pawn_of(victim): _link(position, (*chain, victim)) for victim in free}
    return Prompt("quintet.order.victim", title, choices=tuple(choices), taps=taps)


def _preview(position: Position, circle: Circle) -> tuple[Phrase, ...]:
    _, murders = after_order(position, from_lowest(circle))
    if murders:
        return ring(circle), say("order.strikes", pawns=fallen(murders))
    return ring(circle), say("order.quiet" if position.circle else "order.meaning")


def _commit(position: Position, circle: Circle) -> Choice:
    circle = from_lowest(circle)
    _, murders = after_order(position, circle)
    return Choice(
        "set",
        say("order.set"),
        Play(actions.order(position.actor, circle)),
        glows=order_preview(circle, murders),
        places=tuple(dict.fromkeys(NAMES[murder.place] for murder in murders)),
    )


def _read_back(position: Position, circle: Circle) -> Prompt:
    choices = _commit(position, circle), back_choice()
    # Whoever taps every pawn in turn taps the last one too, and that is no mistake.
    taps = {pawn_of(circle[-1]): Point(("set",))}
    lines = _preview(position, circle)
    return Prompt("quintet.order.check", say("order.check"), lines, choices, taps=taps)
