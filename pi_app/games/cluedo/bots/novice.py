"""A bot that plays like someone at their first game.

It crosses off its own cards and those that it sees, and learns from a suggestion of its own that
nobody refutes. It pays no heed to other players' turns. It heads for the nearest room that can
still teach it something, and accuses when sure.
"""

from collections.abc import Callable, Sequence
from random import Random

from pi_app.games.cluedo.rules.board import FAR, PASSAGES, SQUARES, Place, distance
from pi_app.games.cluedo.rules.cards import KINDS, ROOMS, Card
from pi_app.games.cluedo.rules.events import Accused
from pi_app.games.cluedo.rules.referee import open_actions
from pi_app.games.cluedo.rules.state import Phase, Public, View
from pi_app.model.frozen import frozen
from pi_app.prompts import Action

PATIENCE = 40
"""Rounds with nothing learnt before it guesses. Pawns that are out can wall it in for good."""

_PASSAGE_STEPS = 4
"""What a passage costs, in steps: a turn, but one that is sure to end in a room."""


@frozen
class Notes:
    suspects: tuple[Card, ...]
    weapons: tuple[Card, ...]
    rooms: tuple[Card, ...]
    """The cards of each kind that are not crossed off."""
    learnt: int
    """The last turn that crossed anything off."""

    @property
    def sure(self) -> bool:
        return len(self.suspects) == len(self.weapons) == len(self.rooms) == 1


def notes(view: View) -> Notes:
    crossed = dict.fromkeys(view.hand, 0)
    for shown in view.seen + view.peeked:
        crossed.setdefault(shown.card, shown.turn)
    # A card that nobody shows may yet be in the part of the row that it has not seen.
    row_known = len(view.peeked) == view.public.row_size
    others = len(view.public.seats) - 1
    for asked in map(view.public.standing, view.public.suggestions):
        if len(asked.passes) == others and asked.seat == view.seat and row_known:
            for kind, named in zip(KINDS, asked.cards, strict=True):
                if named not in view.own_cards:
                    crossed = {card: asked.turn for card in kind if card != named} | crossed
    # A kind that is all crossed off has a slip in it, so any of its cards may be the one.
    suspects, weapons, rooms = (tuple(c for c in k if c not in crossed) or k for k in KINDS)
    return Notes(suspects, weapons, rooms, max(crossed.values(), default=0))


def teaching_rooms(view: View, known: Notes) -> tuple[Place, ...]:
    """Lists the rooms where nobody could answer a suggestion with a card seen before."""
    if len(known.suspects) == len(known.weapons) == 1:
        return known.rooms
    return known.rooms + tuple(card for card in view.own_cards if card in ROOMS)


def novice(view: View, rng: Random) -> Action:
    return play_from(notes, view, rng)


def play_from(notebook: Callable[[View], Notes], view: View, rng: Random) -> Action:
    """Chooses an action as the novice does, from the notes that `notebook` keeps."""
    public, seat = view.public, view.seat
    if public.phase is Phase.SHOW:
        held = [card for card in public.suggestions[-1].cards if card in view.hand]
        return {"do": "show", "seat": seat, "card": rng.choice(held)}
    if public.phase in (Phase.ENTRY, Phase.PEEK):
        # People tap real cards in. Otherwise the table fills the card in.
        return {"do": open_actions(public)[0], "seat": seat}
    if public.phase is Phase.VERDICT:
        # A simulation has no envelope to open, so it trusts whatever the table cannot fault.
        return {"do": "verdict", "seat": seat, "right": view.finding is not False}
    known = notebook(view)
    goals = teaching_rooms(view, known)
    if public.phase is Phase.MOVE and public.own_board:
        room = _next_room(public, goals, rng)
        if room in public.rooms_in_reach:
            return {"do": "move", "seat": seat, "to": room}
        return {"do": "head", "seat": seat, "room": room}
    if public.phase is Phase.MOVE:
        return {"do": "move", "seat": seat, "to": _destination(public, goals, rng)}

    def hunch() -> dict[str, Card]:
        return {"suspect": rng.choice(known.suspects), "weapon": rng.choice(known.weapons)}

    if (
        known.sure and not _disproved(public, known)
    ) or public.turn - known.learnt > PATIENCE * len(public.seats):
        return {"do": "accuse", "seat": seat, **hunch(), "room": rng.choice(known.rooms)}
    kinds = open_actions(public)
    way_on = "roll" in kinds or "passage" in kinds
    if "suggest" in kinds and (public.place in goals or not way_on):
        return {"do": "suggest", "seat": seat, **hunch()}
    if "passage" in kinds and ("roll" not in kinds or _passage_helps(public, goals)):
        return {"do": "passage", "seat": seat}
    return {"do": "roll" if "roll" in kinds else "end", "seat": seat}


def _disproved(public: Public, known: Notes) -> bool:
    """Returns whether a real envelope has denied the answer that its notes are sure of."""
    trio = known.suspects + known.weapons + known.rooms
    return any(isinstance(event, Accused) and event.cards == trio for event in public.history)


def lasting_walls(public: Public) -> frozenset[Place]:
    """Returns the squares of pawns that will take no more turns."""
    return frozenset(public.pawns[seat] for seat in public.out if public.pawns[seat] in SQUARES)


def _way(place: Place, goals: Sequence[Place], walls: frozenset[Place]) -> int:
    """Steps to the nearest goal, on foot or through the passage that leads into it."""
    ways = [distance(place, goal, walls) for goal in goals]
    ways += [distance(place, PASSAGES[g], walls) + _PASSAGE_STEPS for g in goals if g in PASSAGES]
    return min(ways, default=FAR)


def _passage_helps(public: Public, goals: Sequence[Place]) -> bool:
    far_end, walls = PASSAGES[public.place], lasting_walls(public)
    elsewhere = [goal for goal in goals if goal != public.place]
    on_foot = _way(public.place, elsewhere, walls)
    return far_end in goals or _way(far_end, goals, walls) + _PASSAGE_STEPS <= on_foot


def _next_room(public: Public, goals: Sequence[Place], rng: Random) -> Place:
    """Picks the nearest goal on the players' own board, or a room to come back to one from."""
    others = [room for room in ROOMS if room != public.place]
    rooms = [room for room in others if room in goals] or others
    nearest = min(distance(public.bearing, room) for room in rooms)
    return rng.choice([room for room in rooms if distance(public.bearing, room) == nearest])


def _destination(public: Public, goals: Sequence[Place], rng: Random) -> Place:
    walls = lasting_walls(public)
    if rooms := [room for room in public.rooms_in_reach if room in goals]:
        ways = {room: distance(public.place, room, walls) for room in rooms}
    else:
        ways = {place: _way(place, goals, walls) for place in public.reach.places}
    nearest = min(ways.values())
    return rng.choice([place for place, way in ways.items() if way == nearest])
