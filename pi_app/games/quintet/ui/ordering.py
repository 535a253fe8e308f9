"""Builds the sixth player's questions. Every order is read back before it is set."""

from functools import partial

from pi_app.games.quintet.rules import actions
from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import Circle, Murder, after_order, from_lowest
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.circle import as_it_stands, closed_up
from pi_app.games.quintet.ui.lights import order_preview
from pi_app.games.quintet.ui.phrases import places, ring, say
from pi_app.games.quintet.ui.recap import recap
from pi_app.games.quintet.ui.things import pawn_of
from pi_app.model.glow import Glows
from pi_app.prompts import Ask, Choice, Play, Point, Prompt, Then, back_choice, booklet
from pi_app.text import Phrase, seat_name


def order_prompt(view: View) -> Prompt:
    position = view.position
    living, first = position.living, not position.circle
    kept = closed_up(position.circle or living, position)
    murders = _strikes(view, kept)
    # A phone's pick of "keep" sets a harmless order, so that id is its read-back's.
    keep = Choice(
        "keep" if murders else "same",
        say("order.by_seat" if first else "order.keep"),
        Ask(partial(_read_back, view, kept, "set" if murders else "keep")),
        glows=_preview(view, kept),
        places=_rooms(murders),
    )
    label = say("order.build" if first else "order.change")
    build = Choice("build", label, Ask(partial(_victim, view, living[:1])))
    taps = {pawn_of(seat): _link(view, (seat,)) for seat in living}
    title, lines = say("order.title"), recap(view)
    choices = (keep, build) if len(living) > 2 else (keep,)
    if first:
        title, lines, choices = say("order.first"), (say("order.role"),), (build, keep)
    return Prompt("quintet.order", title, lines, choices, taps=taps, submenus=("same",))


def _link(view: View, chain: Circle) -> Then:
    """Returns the question that follows this much of a circle. The last link needs none."""
    free = tuple(seat for seat in view.position.living if seat not in chain)
    if len(free) > 1:
        return Ask(partial(_victim, view, chain))
    return Ask(partial(_read_back, view, (*chain, *free)))


def _victim(view: View, chain: Circle) -> Prompt:
    """Asks for the next link of the circle, which may have begun at any seat."""
    position, killer = view.position, chain[-1]
    free = [seat for seat in position.living if seat not in chain]
    choices = []
    for victim in free:
        longer, pawns = (*chain, victim), position.pawns[victim]
        rooms = tuple(NAMES[r] for r in sorted(set(position.pawns[killer]) & set(pawns) - {LIMBO}))
        prey = seat_name(victim)
        lines = [say("order.pawns", who=prey, count=len(pawns), places=places(position, victim))]
        if rooms:
            lines.append(say("order.share", rooms=rooms))
        glows = order_preview(longer)
        if len(free) == 2:
            circle = (*longer, *(seat for seat in free if seat != victim))
            glows, rooms = _preview(view, circle), _rooms(_strikes(view, circle))
        label, then = say("order.victim", who=prey), _link(view, longer)
        choices.append(Choice(str(victim), label, then, tuple(lines), glows=glows, places=rooms))
    title = say("order.question", who=seat_name(killer))
    taps = {pawn_of(victim): _link(view, (*chain, victim)) for victim in free}
    return Prompt("quintet.order.victim", title, choices=tuple(choices), taps=taps)


def _read_back(view: View, circle: Circle, id: str = "set") -> Prompt:
    murders = _strikes(view, circle)
    play = Play(actions.order(view.position.actor, from_lowest(circle)))
    glows = _preview(view, circle)
    choices = [Choice(id, say("order.set"), play, glows=glows, places=_rooms(murders))]
    outcome: Phrase = say("order.quiet" if view.position.circle else "order.begins")
    if murders:
        _, victim, room = murders[0]
        count = len(murders)
        outcome = say("order.strikes", count=count, who=seat_name(victim), room=NAMES[room])
        choices.append(Choice("why", say("order.why"), Ask(partial(_why, murders)), glows=glows))
    # Whoever taps every pawn in turn taps the last one too, and that is no mistake.
    taps = {pawn_of(circle[-1]): Point((id,))}
    # Large text shows a long screen in parts, and a warning belongs on the first.
    lines = (outcome, ring(circle)) if murders else (ring(circle), outcome)
    title = say("order.check")
    return Prompt("quintet.order.check", title, lines, (*choices, back_choice()), taps=taps)


def _why(murders: tuple[Murder, ...]) -> Prompt:
    pages = tuple(
        (say("order.because", killer=seat_name(killer), who=seat_name(victim), room=NAMES[room]),)
        for killer, victim, room in murders
    )
    return booklet("quintet.order.why", say("order.why"), pages)


def _strikes(view: View, circle: Circle) -> tuple[Murder, ...]:
    return after_order(view.position, from_lowest(circle))[1]


def _rooms(murders: tuple[Murder, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(NAMES[murder.place] for murder in murders))


def _preview(view: View, circle: Circle) -> Glows:
    position = view.position
    standing = as_it_stands(from_lowest(circle), position, view.history)
    seats = tuple(seat if seat in position.living else None for seat in standing)
    return order_preview(seats, _strikes(view, circle))
