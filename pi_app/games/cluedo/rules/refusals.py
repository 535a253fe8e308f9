"""Explains why an action is illegal, to whoever wrote the record."""

from pi_app.games.cluedo.rules import real_deck
from pi_app.games.cluedo.rules.board import SQUARES, Place, is_room
from pi_app.games.cluedo.rules.events import Moved
from pi_app.games.cluedo.rules.state import Phase, Public
from pi_app.seats import Seat

_NEEDS = dict.fromkeys(("set_up", "hold", "clear", "ready", "mend", "verdict"), "real_cards") | {
    "walk": "own_board",
    "head": "own_board",
}


def why_not(public: Public, kind: str, seat: Seat | None) -> str:
    if public.phase is Phase.OVER:
        return "the game is over"
    if kind in _NEEDS and not getattr(public, _NEEDS[kind]):
        return f'"{kind}" needs the option "{_NEEDS[kind]}"'
    if kind == "deal" and public.real_cards:
        return 'real cards are not dealt by the table; the game starts with "set_up"'
    if kind == "peek" and not public.row_size:
        return "only a game for two players has a row to peek at"
    if public.phase is Phase.DEAL:
        return "the cards have not been dealt yet"
    if kind in ("deal", "set_up"):
        return "the cards have already been dealt"
    if seat is None or seat not in public.seats:
        return f"seat {seat} is not playing"
    if public.phase is Phase.ENTRY:
        return real_deck.why_not_now(public, kind, seat)
    if public.phase is Phase.VERDICT:
        return f"seat {public.player} must first look in the envelope"
    if kind in ("hold", "clear", "ready"):
        return "every hand has already been entered"
    if kind == "mend":
        return "a seat mends a card only while it must show one or peek at the row"
    if kind == "verdict":
        return "no accusation is waiting for a verdict"
    if public.phase is Phase.SHOW:
        return f"seat {public.to_act} must first show a card to seat {public.player}"
    if public.phase is Phase.PEEK:
        return f"seat {public.player} must first peek at a card of the row"
    if kind == "peek":
        if public.peeks(seat) == public.row_size:
            return f"seat {seat} has already seen the whole row"
        return "a peek follows only a suggestion that the other player cannot answer"
    if kind == "show":
        return "no suggestion is waiting for a card"
    if seat in public.out:
        return f"seat {seat} is out after a wrong accusation, and takes no more turns"
    if seat != public.player:
        return f"it is seat {public.player}'s turn, not seat {seat}'s"
    if public.phase is Phase.MOVE:
        return f"seat {seat} has rolled and must move"
    if kind == "suggest" and not is_room(public.place):
        return f"a suggestion is made in a room, and seat {seat} is on {public.place}"
    if public.phase is not Phase.START:
        done = "moved" if isinstance(public.history[-1], Moved) else "made a suggestion"
        return f"seat {seat} has already {done} this turn"
    return {
        "move": f"seat {seat} must roll before moving",
        "head": f"seat {seat} must roll before moving",
        "roll": f"seat {seat} cannot roll: other pawns block every step from {public.place}",
        "passage": f"there is no secret passage from {public.place}",
        "suggest": f"seat {seat} must enter a room to suggest, or be brought there by a suggestion",
        "end": f"seat {seat} can take a step, so may not pass the turn",
    }[kind]


def why_not_there(public: Public, to: Place) -> str:
    if to == public.place:
        return f"a move cannot end where it began, in {to}"
    if public.own_board and not is_room(to):
        return f"the players' own board has no square {to}"
    if to in public.blocked:
        return f"another pawn stands on {to}"
    if not is_room(to) and to not in SQUARES:
        return f"{to} is not a corridor square; to enter a room, name the room"
    roll = sum(public.dice)
    steps = f"{roll} steps or fewer" if is_room(to) else f"exactly {roll} steps"
    return f"no free path of {steps} leads from {public.place} to {to}"
