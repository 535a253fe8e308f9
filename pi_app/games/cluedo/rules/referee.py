"""The rules of Cluedo, as pure functions from one state to the next."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games.cluedo.rules import real_deck, row
from pi_app.games.cluedo.rules.actions import read
from pi_app.games.cluedo.rules.board import CORRIDOR, PASSAGES, ROOM_BEHIND, Place, along, is_room
from pi_app.games.cluedo.rules.cards import ROOMS, ROW, SEAT_OF, Trio
from pi_app.games.cluedo.rules.deal import deal, shuffled
from pi_app.games.cluedo.rules.envelope import envelope_left, finding
from pi_app.games.cluedo.rules.events import (
    Accused,
    Claimed,
    Ended,
    Event,
    Moved,
    Peeked,
    Rolled,
    Showed,
    Suggested,
)
from pi_app.games.cluedo.rules.moves import can_step
from pi_app.games.cluedo.rules.refusals import why_not, why_not_there
from pi_app.games.cluedo.rules.state import Phase, Public, Shown, State, View, view
from pi_app.games.fields import quoted
from pi_app.games.protocol import Option, Options, Rules, Status
from pi_app.prompts import Action
from pi_app.seats import SEATS, Seat, clockwise_from

SEAT_COUNTS = range(2, 7)
OPTIONS = (
    Option("real_cards", bots_need_reader=True),
    # Nobody enters a roll on their own board.
    Option("own_board", rules_out=("real_dice",)),
)

_OPEN = {
    Phase.ENTERED: ("suggest", "end", "accuse"),
    Phase.SHOW: ("show",),
    Phase.PEEK: ("peek",),
    Phase.FINISH: ("end", "accuse"),
    Phase.VERDICT: ("verdict",),
    Phase.OVER: (),
}


def start(seats: tuple[Seat, ...], options: Options) -> State:
    for key, value in options.items():
        if key not in (option.id for option in OPTIONS):
            raise MalformedAction(f"Cluedo has no option {quoted(key)}")
        if not isinstance(value, bool):
            raise MalformedAction(f"option {quoted(key)} is true or false, not {quoted(value)}")
    if len(seats) not in SEAT_COUNTS:
        raise MalformedAction(f"Cluedo is for 2 to 6 seats, not {len(seats)}")
    public = Public(tuple(sorted(seats)), player=min(seats), **options)
    if public.own_board:
        public = replace(public, pawns=dict.fromkeys(SEATS, CORRIDOR))
    return State(public)


def status(state: State) -> Status:
    public = state.public
    over = public.phase is Phase.OVER
    return Status(public.to_act, over, public.winner, public.turn, public.out)


def open_actions(public: Public) -> tuple[str, ...]:
    """Lists the kinds of action that are legal now, the likeliest first."""
    if public.phase in _OPEN:
        return _OPEN[public.phase]
    if public.phase is Phase.DEAL:
        return ("set_up" if public.real_cards else "deal",)
    if public.phase is Phase.ENTRY:
        return real_deck.entry_actions(public)
    if public.phase is Phase.MOVE:
        return ("move", "head") if public.own_board else ("move",)
    free = public.own_board or can_step(public.place, public.blocked)
    allowed = {
        "suggest": public.player in public.summoned,
        "walk": public.own_board,
        "roll": free,
        "passage": public.place in PASSAGES,
        "end": public.own_board or not free,  # Only the players can see their own board.
        "accuse": True,
    }
    return tuple(kind for kind in allowed if allowed[kind])


def may_mend(public: Public) -> bool:
    """Returns whether the seat to act may correct a card. That is no move, so `legal` omits it."""
    return public.real_cards and public.phase in (Phase.SHOW, Phase.PEEK)


def legal(state: State) -> list[Action]:
    public, seat = state.public, state.public.to_act
    if seat is None:
        return [{"do": kind} for kind in open_actions(public)]
    if public.phase is Phase.MOVE:
        ahead = public.rooms_ahead if public.own_board else ()
        return [
            *({"do": "move", "seat": seat, "to": place} for place in public.reach.places),
            *({"do": "head", "seat": seat, "room": room} for room in ahead),
        ]
    if public.phase is Phase.VERDICT:
        return [{"do": "verdict", "seat": seat, "right": right} for right in (True, False)]
    if public.phase is Phase.SHOW:
        held = (card for card in public.suggestions[-1].cards if card in state.hands[seat])
        return [{"do": "show", "seat": seat, "card": card} for card in held]
    if public.phase is Phase.PEEK and state.row:
        return [{"do": "peek", "seat": seat, "card": state.row[public.peeks(seat)]}]
    kinds = open_actions(public)
    places = [p for p in (*ROOMS, CORRIDOR) if p == CORRIDOR or p != public.place]
    return [
        *({"do": "walk", "seat": seat, "place": place} for place in places if "walk" in kinds),
        *({"do": kind, "seat": seat} for kind in kinds if kind != "walk"),
    ]


def chance(state: State, action: Action, rng: Random) -> Action:
    if action["do"] == "deal" and "hands" not in action:
        return shuffled(state.public.seats, rng)
    if action["do"] == "set_up" and "sizes" not in action:
        return real_deck.drawn_up(state.public.seats, rng)
    if action["do"] == "hold" and "card" not in action:
        return {**action, "card": real_deck.any_that_fits(state, rng)}
    if action["do"] == "peek" and "card" not in action and state.public.phase is Phase.PEEK:
        return {**action, "card": row.next_card(state, rng)}
    if action["do"] == "roll" and "dice" not in action:
        return {**action, "dice": [rng.randint(1, 6), rng.randint(1, 6)]}
    return action


def apply(state: State, action: Action) -> State:
    public, kind, seat = state.public, action["do"], action.get("seat")
    allowed = may_mend(public) if kind == "mend" else kind in open_actions(public)
    if seat != public.to_act or not allowed:
        raise IllegalAction(why_not(public, kind, seat))
    return _ACTIONS[kind](state, action)


def pawns(view: View) -> Mapping[Seat, list[Place]]:
    return {seat: [place] for seat, place in view.public.pawns.items()}


def _after(state: State, event: Event, **changes: Any) -> State:
    public = replace(state.public, history=(*state.public.history, event), **changes)
    return State(public, state.envelope, state.hands, state.shown, state.row, state.peeked)


def _roll(state: State, action: Action) -> State:
    public, dice = state.public, tuple(action["dice"])
    return _after(state, Rolled(public.turn, public.player, dice), phase=Phase.MOVE, dice=dice)


def _move(state: State, action: Action) -> State:
    public, to = state.public, action["to"]
    if to not in (public.rooms_in_reach if is_room(to) else public.reach.squares):
        raise IllegalAction(why_not_there(public, to))
    return _arrive(state, to)


def _walk(state: State, action: Action) -> State:
    public, to = state.public, action["place"]
    if to == public.place != CORRIDOR:
        raise IllegalAction(why_not_there(public, to))
    # Nobody counts a person's steps: a bot that takes the seat starts from the last known place.
    return _arrive(_set_out(state, public.bearing), to, by_hand=True)


def _head(state: State, action: Action) -> State:
    public, room = state.public, action["room"]
    if room not in public.rooms_ahead:
        raise IllegalAction(f"a pawn heads only for a room that is out of reach, unlike {room}")
    stop = along(public.bearing, room, sum(public.dice))
    return _arrive(_set_out(state, stop), CORRIDOR, towards=room)


def _set_out(state: State, stop: Place) -> State:
    public = state.public
    return replace(state, public=replace(public, progress={**public.progress, public.player: stop}))


def _passage(state: State, action: Action) -> State:
    return _arrive(state, PASSAGES[state.public.place], by_passage=True)


def _arrive(state: State, to: Place, **how: Any) -> State:
    public = state.public
    return _after(
        state,
        Moved(public.turn, public.player, public.place, to, **how),
        phase=Phase.ENTERED if is_room(to) else Phase.FINISH,
        pawns={**public.pawns, public.player: to},
    )


def _suggest(state: State, action: Action) -> State:
    public = state.public
    suspect, weapon, room = cards = action["suspect"], action["weapon"], public.place
    asked = clockwise_from(public.player, public.seats)
    shower = next((seat for seat in asked if any(c in state.hands[seat] for c in cards)), None)
    passes = asked if shower is None else asked[: asked.index(shower)]
    pawn = SEAT_OF[suspect]
    pawn_from, weapon_from = public.pawns[pawn], public.weapons[weapon]
    event = Suggested(public.turn, public.player, cards, pawn_from, weapon_from, passes, shower)
    return _after(
        state,
        event,
        phase=Phase.SHOW if shower else Phase.PEEK if _may_peek(public) else Phase.FINISH,
        pawns={**public.pawns, pawn: room},
        weapons={**public.weapons, weapon: room},
        summoned=public.summoned if pawn_from == room else public.summoned | {pawn},
        suggestions=(*public.suggestions, event),
    )


def _show(state: State, action: Action) -> State:
    public, seat, card = state.public, action["seat"], action["card"]
    named = public.suggestions[-1].cards
    if card not in named:
        raise IllegalAction(f"{card} was not suggested; the cards named are {', '.join(named)}")
    if card not in state.hands[seat]:
        raise IllegalAction(f"seat {seat} does not hold {card}")
    state = replace(state, shown=(*state.shown, Shown(public.turn, seat, public.player, card)))
    return _after(state, Showed(public.turn, seat, public.player), phase=Phase.FINISH)


def _mend(state: State, action: Action) -> State:
    """Corrects a card, and puts the open suggestion again to the hands as they now are."""
    state = real_deck.mend(state, action)
    *earlier, asked = state.public.suggestions
    state = replace(state, public=replace(state.public, suggestions=tuple(earlier)))
    return _suggest(state, {"suspect": asked.cards[0], "weapon": asked.cards[1]})


def _may_peek(public: Public) -> bool:
    return public.row_size > 0 and public.peeks(public.player) < public.row_size


def _peek(state: State, action: Action) -> State:
    public, seat, card = state.public, action["seat"], action["card"]
    row.check_peek(state, card)
    state = replace(state, peeked=(*state.peeked, Shown(public.turn, ROW, seat, card)))
    if public.real_cards:
        state = replace(state, envelope=envelope_left(state))
    return _after(state, Peeked(public.turn, seat, public.peeks(seat) + 1), phase=Phase.FINISH)


def _accuse(state: State, action: Action) -> State:
    public = state.public
    cards = action["suspect"], action["weapon"], action["room"]
    if not public.real_cards:
        return _judge(state, cards, cards == state.envelope)
    claimed = _after(state, Claimed(public.turn, public.player, cards), phase=Phase.VERDICT)
    return replace(claimed, finding=finding(state, cards))


def _verdict(state: State, action: Action) -> State:
    claim, right = state.public.history[-1], action["right"]
    assert isinstance(claim, Claimed)
    if right is not state.finding:
        state = replace(state, envelope=claim.cards if right else None)
    return _judge(state, claim.cards, right, overruled=state.finding is (not right))


def _judge(state: State, cards: Trio, right: bool, *, overruled: bool = False) -> State:
    public, seat = state.public, state.public.player
    if right:
        won = Accused(public.turn, seat, cards, True, overruled=overruled)
        return _after(state, won, phase=Phase.OVER, winner=seat)
    # A pawn that will never move again must not shut a door for good.
    doorway = public.place if public.place in ROOM_BEHIND else None
    return _next_turn(
        state,
        Accused(public.turn, seat, cards, False, doorway, overruled),
        out=public.out | {seat},
        pawns={**public.pawns, seat: ROOM_BEHIND.get(public.place, public.place)},
    )


def _end(state: State, action: Action) -> State:
    public = state.public
    event = Ended(public.turn, public.player, stuck=public.phase is Phase.START)
    return _next_turn(state, event, out=public.out, pawns=public.pawns)


def _next_turn(
    state: State, event: Event, *, out: frozenset[Seat], pawns: Mapping[Seat, Place]
) -> State:
    public = state.public
    order = (*clockwise_from(public.player, public.seats), public.player)
    player = next((seat for seat in order if seat not in out), None)
    if player is None:
        return _after(state, event, phase=Phase.OVER, out=out, pawns=pawns)
    return _after(
        state,
        event,
        phase=Phase.START,
        player=player,
        turn=public.turn + 1,
        dice=(),
        summoned=public.summoned - {public.player},
        out=out,
        pawns=pawns,
    )


_ACTIONS: dict[str, Callable[[State, Action], State]] = {
    "deal": deal,
    "roll": _roll,
    "move": _move,
    "passage": _passage,
    "suggest": _suggest,
    "show": _show,
    "peek": _peek,
    "accuse": _accuse,
    "end": _end,
    "set_up": real_deck.set_up,
    "hold": real_deck.hold,
    "clear": real_deck.clear,
    "ready": real_deck.ready,
    "mend": _mend,
    "verdict": _verdict,
    "walk": _walk,
    "head": _head,
}

RULES: Rules[State, View] = Rules(
    seat_counts=SEAT_COUNTS,
    usual_seats=3,
    start=start,
    read=read,
    status=status,
    legal=legal,
    chance=chance,
    apply=apply,
    view=view,
    pawns=pawns,
    undoable=frozenset({"move", "passage", "end", "walk", "head"}),
)
