"""Follows the death circle as it stands on the board, where the dead leave gaps."""

from pi_app.games.quintet.rules.position import Circle, Position, from_lowest
from pi_app.games.quintet.rules.view import History


def closed_up(circle: Circle, position: Position) -> Circle:
    """Returns a circle without those who are dead in this position."""
    living = tuple(seat for seat in circle if seat in position.living)
    return from_lowest(living) if living else ()


def laid_out(history: History) -> Circle:
    """Returns the circle that hands last laid out.

    They lay out neither a kept order nor one that kills, since that is set again at once.
    """
    laid: Circle | None = None
    for event in history:
        if laid is None:
            laid = event.before.circle
        if event.circle and not event.murders and event.circle != closed_up(laid, event.before):
            laid = event.circle
    return laid or ()


def as_it_stands(circle: Circle, position: Position, history: History) -> Circle:
    """Returns this order with each player in their place on the board, if it is laid out."""
    laid = laid_out(history)
    return laid if closed_up(laid, position) == closed_up(circle, position) else circle
