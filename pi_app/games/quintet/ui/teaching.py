"""Holds the rules in brief, and picks the lessons that matter to a seat."""

from pi_app.games.protocol import Lesson
from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import LIMBO_FACE, Phase, Position, moves
from pi_app.games.quintet.rules.view import View
from pi_app.games.quintet.ui.phrases import colour, say
from pi_app.prompts import Pages
from pi_app.seats import Seat
from pi_app.text import Value

_TOPICS = {
    "hunt": ("hunter_goal", "prey", "kill"),
    "move": ("move",),
    "allies": ("ally", "protect"),
    "limbo": ("limbo", "leaving"),
    "reorder": ("reorder", "strike"),
    "sixth": ("sixth_goal", "your_order", "aim"),
    "strike": ("strike",),
    "duel": ("duel", "duel_dice"),
}
"""The pages of each lesson, as keys under `[help]`."""
_RULES = (
    *("order", "prey", "move", "kill", "ally", "protect", "limbo", "leaving"),
    *("reorder", "strike", "duel", "duel_dice"),
)


def _pages(*keys: str, **values: Value) -> Pages:
    return tuple((say(f"help.{key}", **values),) for key in keys)


RULE_BOOK = _pages("game", *_RULES, "levels")


def help_pages(view: View) -> Pages:
    """Returns the rules, after the goal of this seat's own role."""
    position, seat = view.position, view.seat
    if seat is None or position.phase is Phase.DRAW:
        goal = _pages("game")
    elif seat == position.sixth:
        goal = _pages("sixth_goal", "aim")
    else:
        goal = _pages("hunter_goal", colour=colour(seat))
    return *goal, *_pages(*_RULES, "levels", "risk", "lights")


def lessons(view: View) -> list[Lesson]:
    position, seat = view.position, view.seat
    if seat is None:
        return []

    def lesson(topic: str) -> Lesson:
        pages = _pages(*_TOPICS[topic], colour=colour(seat))
        if topic == "limbo":
            pages = (pages[0], *_pages("leaving_from", room=NAMES[position.home_of(seat)]))
        return Lesson(topic, say(f"lesson.{topic}"), pages)

    return list(map(lesson, _topics(position, seat)))


def _topics(position: Position, seat: Seat) -> list[str]:
    if position.phase in (Phase.DRAW, Phase.OVER):
        return []
    if position.phase is Phase.DUEL:
        return ["duel"] if position.pawns[seat] else []
    if seat == position.sixth:
        rooms = [room for s in position.living for room in set(position.pawns[s]) - {LIMBO}]
        can_strike = position.phase is Phase.ORDER and len(set(rooms)) < len(rooms)
        return ["sixth", "strike"] if can_strike else ["sixth"]
    if seat not in position.living:
        return []
    moving = position.phase is Phase.MOVE and position.actor == seat
    matters = {
        "hunt": True,
        "move": position.phase is not Phase.ORDER,
        "allies": moving and _meets_allies(position, seat),
        "limbo": moving and LIMBO_FACE in position.dice,
        "reorder": any(len(position.pawns[other]) < 2 for other in position.five),
    }
    return [topic for topic, due in matters.items() if due]


def _meets_allies(position: Position, seat: Seat) -> bool:
    """Returns whether the seat has or can reach an ally, or can reach a prey that has one."""
    victim = position.victim_of(seat)
    ends = {end for move in moves(position) for _, end in move}
    return any(position.allies(seat, room) for room in {*ends, *position.pawns[seat]}) or any(
        position.allies(victim, room) for room in ends & set(position.pawns[victim])
    )
