"""Plays the expert's turn, weighing what each room's question teaches against the walk there.

With evidence that no deal fits there are no odds, and it plays on as a regular.
"""

from random import Random

from pi_app.games.cluedo.bots.novice import PATIENCE, lasting_walls, notes
from pi_app.games.cluedo.bots.questions import Outlook, outlook
from pi_app.games.cluedo.bots.regular import reasoned_notes, regular
from pi_app.games.cluedo.bots.rivals import about_to_lose, card_to_show
from pi_app.games.cluedo.bots.routes import Routes
from pi_app.games.cluedo.deduction import evidence
from pi_app.games.cluedo.rules.board import PASSAGES, Place, along, is_room
from pi_app.games.cluedo.rules.cards import ROOMS, Card, Trio
from pi_app.games.cluedo.rules.referee import open_actions
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.prompts import Action
from pi_app.seats import clockwise_from

_THINKING = (Phase.START, Phase.MOVE, Phase.ENTERED, Phase.FINISH)


def choose(view: View, rng: Random) -> Action:
    public, seat = view.public, view.seat
    if public.phase is Phase.SHOW:
        return {"do": "show", "seat": seat, "card": card_to_show(view)}
    if public.phase not in _THINKING or (ahead := _outlook(view)) is None:
        return regular(view, rng)
    if public.phase is Phase.MOVE:
        return {**_move(public, _routes(public, ahead)), "seat": seat}
    if ahead.sure or (public.phase is Phase.FINISH and _must_gamble(view, ahead)) or _stuck(view):
        suspect, weapon, room = ahead.likeliest
        return {"do": "accuse", "seat": seat, "suspect": suspect, "weapon": weapon, "room": room}
    if public.phase is Phase.FINISH:
        return {"do": "end", "seat": seat}
    kind = "suggest" if public.phase is Phase.ENTERED else _opening(public, _routes(public, ahead))
    if kind == "suggest":
        _, suspect, weapon = ahead.questions[public.place]
        return {"do": kind, "seat": seat, "suspect": suspect, "weapon": weapon}
    return {"do": kind, "seat": seat}


def advise(view: View) -> tuple[Card, Card, Card, Trio | None]:
    """Returns a room, a suspect and a weapon to ask about, and the answer if it is proved."""
    ahead = _outlook(view)
    if ahead is None:
        known = reasoned_notes(view)
        routes = Routes({r: float(r in known.rooms) for r in ROOMS}, lasting_walls(view.public))
        return _room(view, routes), known.suspects[0], known.weapons[0], None
    if ahead.sure:
        suspect, weapon, room = ahead.likeliest
        return room, suspect, weapon, ahead.likeliest
    room = _room(view, _routes(view.public, ahead))
    return room, ahead.questions[room].suspect, ahead.questions[room].weapon, None


def _outlook(view: View) -> Outlook | None:
    if view.seat is None:
        return None
    return outlook(evidence(view), tuple(clockwise_from(view.seat, view.public.seats)))


def _routes(public: Public, ahead: Outlook) -> Routes:
    bits = {room: question.bits for room, question in ahead.questions.items()}
    return Routes(bits, lasting_walls(public))


def _must_gamble(view: View, ahead: Outlook) -> bool:
    return 2 * ahead.deals >= ahead.total and about_to_lose(view.public, view.public.player)


def _stuck(view: View) -> bool:
    """Returns whether the bot has learnt nothing for so long that it must be walled in."""
    return view.public.turn - notes(view).learnt > PATIENCE * len(view.public.seats)


def _opening(public: Public, routes: Routes) -> str:
    kinds, worths = open_actions(public), {}
    if "suggest" in kinds:
        worths["suggest"] = routes.worth(public.place)
    if "passage" in kinds:
        worths["passage"] = routes.worth(PASSAGES[public.place])
    if "roll" in kinds:
        worths["roll"] = routes.worth_of_rolling(public.bearing) if worths else 0.0
    return max(worths, key=worths.__getitem__, default="end")


def _move(public: Public, routes: Routes) -> dict[str, str]:
    moves = [(routes.worth(to), {"do": "move", "to": to}) for to in public.reach.places]
    if public.own_board:
        for room in public.rooms_ahead:
            stop = along(public.bearing, room, sum(public.dice))
            moves.append((routes.worth(stop), {"do": "head", "room": room}))
    return max(moves, key=lambda move: move[0])[1]


def _room(view: View, routes: Routes) -> Place:
    """Returns the room where the seat would ask its next question."""
    public = view.public
    seat = view.seat or public.player
    place = public.pawns[seat]
    if public.own_board and not is_room(place):
        place = public.progress[seat]
    if seat == public.player:
        if public.phase is Phase.ENTERED:
            return place
        if public.phase is Phase.MOVE:
            move = _move(public, routes)
            place = move.get("to") or move["room"]
            return place if is_room(place) else routes.goal(place)
        if public.phase is Phase.START and (kind := _opening(public, routes)) != "roll":
            return {"suggest": place, "passage": PASSAGES.get(place)}.get(kind) or routes.goal(
                place
            )
    elif seat in public.summoned and routes.worth(place) >= routes.worth_of_rolling(place):
        return place
    return routes.goal(place)
