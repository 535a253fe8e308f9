"""Says how players must move the wooden pawns after an action, and how long that takes."""

from pi_app.games.quintet.rules.board import LIMBO, NAMES
from pi_app.games.quintet.rules.position import Phase
from pi_app.games.quintet.rules.view import Event, View
from pi_app.games.quintet.ui.phrases import fallen, mark, marks, ring, say, steps
from pi_app.seats import SEATS
from pi_app.text import Phrase, seat_name


def instructions(event: Event | None) -> tuple[Phrase, ...]:
    if event is None:
        return ()
    before, after = event.before, event.after
    if before.phase is Phase.DUEL:
        return _duel(event)
    if before.phase is Phase.DRAW and after.phase is Phase.ORDER:
        homes = tuple(f"{mark(seat)}\u00a0{NAMES[after.home_of(seat)]}" for seat in after.five)
        return (say("hands.set_up", homes=homes),)
    remove = say("hands.remove", pawns=fallen(event.murders))
    if after.phase is Phase.DUEL:
        # The survivor's pawns go straight to the centre, so their last move needs no hands.
        duellists = marks(seat for seat in SEATS for _ in after.pawns[seat])
        return remove, say("hands.duel", pawns=duellists)

    lines: list[Phrase] = []
    if before.phase is Phase.MOVE:
        lines.append(say("hands.move", who=seat_name(before.actor), steps=steps(event.move)))
    if before.phase is Phase.ORDER:
        # An order that kills is set again at once, so its circle is not worth laying out.
        circle = say("hands.circle", ring=ring(after.circle))
        lines.append(say("hands.strike") if event.murders else circle)
    if event.murders:
        lines.append(remove)
    if dead := [seat for seat in before.living if seat not in after.living]:
        lines.append(say("hands.dead", who=marks(dead), count=len(dead)))
    return tuple(lines)


def _duel(event: Event) -> tuple[Phrase, ...]:
    seat = event.before.actor
    change = event.after.pawns[seat].count(LIMBO) - event.before.pawns[seat].count(LIMBO)
    lines: list[Phrase] = []
    if event.murders:
        victim = seat_name(event.murders[0].victim)
        lines.append(say("hands.duel_remove", who=victim, count=len(event.murders)))
    if change:
        key = "hands.hide" if change > 0 else "hands.return"
        lines.append(say(key, who=seat_name(seat), pawns=marks([seat] * abs(change))))
    return tuple(lines)


def linger(view: View) -> float:
    event = view.history.latest
    if event is None:
        return 2.0
    if event.before.phase is Phase.DRAW:
        return 10.0 if event.after.phase is Phase.ORDER else 1.0
    if event.before.phase is Phase.DUEL:
        return 1.5 + len(instructions(event))
    if event.before.phase is Phase.ROLL:
        return 1.0
    pieces = len(event.move) + 2 * len(event.murders)
    if event.after.phase is Phase.DUEL:
        pieces += 3
    elif event.before.phase is Phase.ORDER and not event.murders:
        pieces += len(event.after.circle)
    return 1.0 + pieces
