"""Builds the questions of a move: pawn by pawn in a neutral order, unless the player wants help."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pi_app.games.quintet.bots.danger import danger
from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.board import LIMBO, NAMES, RING, Place, distance
from pi_app.games.quintet.rules.position import (
    LIMBO_FACE,
    Move,
    Phase,
    Position,
    after_move,
    landed,
    moves,
)
from pi_app.games.quintet.ui.lights import area_name, move_preview
from pi_app.games.quintet.ui.phrases import leg, place_name, places, say
from pi_app.games.quintet.ui.things import pawn_of
from pi_app.prompts import Ask, Choice, Play, Point, Prompt
from pi_app.text import Phrase, seat_name

NO_HELP, RISK, BEST_FIRST = LEVELS = ("off", "risk", "best")

Step: TypeAlias = tuple[Place, Place]
"""From and to, for one pawn."""


def move_prompt(position: Position, level: str) -> Prompt:
    title = say("move.title", a=position.dice[0], b=position.dice[1])
    options = _best_first(position) if level == BEST_FIRST else _first_pawn(position, level)
    return _prompt("quintet.move", title, position, level, options)


def _prompt(
    id: str, title: Phrase, position: Position, level: str, options: list[tuple[Choice, list[Move]]]
) -> Prompt:
    """Builds a question from its choices, each with the whole moves that it can end in."""
    seat = position.actor
    others = {"prey": position.victim_of(seat)}
    if level == NO_HELP:
        # With help, the risk takes the hunter's row.
        others["hunter"] = position.killer_of(seat)
    lines = tuple(
        say(f"move.{role}", who=seat_name(other), places=places(position, other))
        for role, other in others.items()
    )
    choices = tuple(choice for choice, _ in options)
    submenus = tuple(choice.id for choice in choices if isinstance(choice.then, Ask))
    taps = _taps(position, options)
    return Prompt(id, title, lines, choices, dice=position.dice, taps=taps, submenus=submenus)


def _taps(position: Position, options: list[tuple[Choice, list[Move]]]) -> dict[str, Point]:
    """Lets one's own pawn step through the choices, and another's through those that meet it."""
    taps = {pawn_of(position.actor): Point(tuple(choice.id for choice, _ in options))}
    for seat in position.living:
        rooms = set(position.pawns[seat]) - {LIMBO}
        meeting = tuple(
            choice.id
            for choice, endings in options
            if any(end in rooms for move in endings for _, end in move)
        )
        if meeting and seat != position.actor:
            taps[pawn_of(seat)] = Point(meeting)
    return taps


def _first_pawn(position: Position, level: str) -> list[tuple[Choice, list[Move]]]:
    """Lists where the first pawn can go. One in limbo is first, since it must move."""
    pawns = position.pawns[position.actor]
    pawn = LIMBO if LIMBO in pawns else pawns[0]
    by_end: dict[Place, list[Move]] = {}
    for move in moves(position):
        for end in {end for start, end in move if start == pawn} or {pawn}:
            by_end.setdefault(end, []).append(move)

    options = []
    for end in sorted(by_end, key=lambda end: _clockwise(position, (pawn, end))):
        step, endings = (pawn, end), by_end[end]
        done: Move = () if end == pawn else (step,)
        if endings == [done]:
            choice = _whole(position, done, leg(*step, "go"))
            plain = say("move.sum", count=sum(position.dice))
        else:
            choice = Choice(
                f"first:{NAMES[end]}",
                leg(*step, "go") if done else say("move.stay", room=NAMES[pawn]),
                Ask(partial(_second_pawn, position, level, done, endings)),
                glows=move_preview(position, done, after_move(position, done)[1]),
                places=(area_name(position, position.actor, end),),
            )
            plain = say("move.other", count=_length(position, _remaining(endings[0], done)))
        effect = _effect(position, (), done) or plain
        options.append((replace(choice, lines=(effect, *_risk(position, level, endings))), endings))
    return options


def _second_pawn(position: Position, level: str, done: Move, endings: list[Move]) -> Prompt:
    options = []
    for move in sorted(endings, key=lambda move: _clockwise(position, _remaining(move, done))):
        step = _remaining(move, done)
        length = _length(position, step)
        way = "clockwise" if _clockwise(position, step) == length else "anticlockwise"
        effect = _effect(position, done, (step,)) or say(f"move.{way}", count=length)
        lines = (effect, *_risk(position, level, [move]))
        options.append((_whole(position, move, leg(*step, "go"), lines), [move]))
    return _prompt("quintet.move.second", say("move.second"), position, level, options)


def _best_first(position: Position) -> list[tuple[Choice, list[Move]]]:
    """Lists whole moves by most kills, then least danger, then fewest pawns."""

    def rank(move: Move) -> tuple[int, float, int]:
        after, murders = after_move(position, move)
        risk = 0.0 if after.phase is Phase.DUEL else danger(after, position.actor)
        return -len(murders), risk, len(move)

    options = []
    for move in sorted(moves(position), key=rank):
        first, *second = (say("step", start=place_name(a), end=place_name(b)) for a, b in move)
        label = say("move.both", first=first, second=second[0]) if second else first
        effect = _effect(position, (), move)
        lines = (*([effect] if effect else []), *_risk(position, BEST_FIRST, [move]))
        options.append((_whole(position, move, label, lines), [move]))
    return options


def _whole(position: Position, move: Move, label: Phrase, lines: tuple[Phrase, ...] = ()) -> Choice:
    """Returns the choice that plays a move. Its id is the same at every level of help."""
    seat = position.actor
    return Choice(
        " ".join(f"{NAMES[start]}-{NAMES[end]}" for start, end in move),
        label,
        Play(actions.move(seat, move)),
        lines,
        glows=move_preview(position, move, after_move(position, move)[1]),
        places=tuple(dict.fromkeys(area_name(position, seat, end) for _, end in move)),
    )


def _effect(position: Position, done: Move, steps: Move) -> Phrase | None:
    """Says what these steps add to those already chosen, if they meet anyone or reach limbo."""
    seat = position.actor
    victim, killer = position.victim_of(seat), position.killer_of(seat)
    before, after = (len(after_move(position, move)[1]) for move in (done, (*done, *steps)))
    if after > before:
        last = after == len(position.pawns[victim])
        return say("move.kills_last" if last else "move.kills", who=seat_name(victim))
    board = landed(position, (*done, *steps))
    rooms = [end for _, end in steps if end != LIMBO]
    if any(room in board.pawns[victim] and board.allies(victim, room) for room in rooms):
        return say("move.protected", who=seat_name(victim))
    if allies := [ally for room in rooms for ally in board.allies(seat, room)]:
        return say("move.allied", who=seat_name(allies[0]))
    if len(rooms) < len(steps):
        return say("move.limbo")
    return say("move.meets") if set(rooms) & set(board.pawns[killer]) else None


def _risk(position: Position, level: str, endings: Iterable[Move]) -> tuple[Phrase, ...]:
    """Gives the risk after these moves. A kill has none, since the order is then set again."""
    if level == NO_HELP:
        return ()
    outcomes = (after_move(position, move) for move in endings)
    risks = [round(100 * danger(after, position.actor)) for after, kills in outcomes if not kills]
    if len(set(risks)) > 1:
        return (say("move.risks", least=min(risks), most=max(risks)),)
    return (say("move.risk", percent=risks[0]),) if risks else ()


def _remaining(move: Move, done: Move) -> Step:
    """Returns the step of a move that is not yet chosen."""
    return move[1 - move.index(done[0])] if done else move[0]


def _length(position: Position, step: Step) -> int:
    start, end = step
    if end == LIMBO:
        return LIMBO_FACE
    return distance(position.counted_from(position.actor, start), end)


def _clockwise(position: Position, step: Step) -> int:
    """Ranks a step by geometry alone: clockwise round the ring, then staying put, then limbo."""
    start, end = step
    if end == LIMBO:
        return RING + 1
    return (end - position.counted_from(position.actor, start)) % RING or RING
