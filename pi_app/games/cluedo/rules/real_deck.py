"""The rules of a real deck: hands go in a card at a time, and what is left is the envelope.

Any card may be entered, whoever else claims it, for a refusal would tell where it is. The hands
are compared once, when all are in, and all that anyone learns is whether they fit.
"""

from dataclasses import replace
from random import Random

from pi_app.errors import IllegalAction
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, WEAPONS, Card
from pi_app.games.cluedo.rules.deal import check_sizes, check_weapons, shuffled
from pi_app.games.cluedo.rules.envelope import envelope_left, unclaimed
from pi_app.games.cluedo.rules.events import Dealt, HandIn, Mended, Misfit, SetUp
from pi_app.games.cluedo.rules.state import Phase, Public, State
from pi_app.prompts import Action
from pi_app.seats import Seat


def drawn_up(seats: tuple[Seat, ...], rng: Random) -> Action:
    deal = shuffled(seats, rng)
    sizes = {seat: len(hand) for seat, hand in deal["hands"].items()}
    return {"do": "set_up", "sizes": sizes, "weapons": deal["weapons"]}


def any_that_fits(state: State, rng: Random) -> Card:
    """Picks the next card of a hand or the row for a simulation, which has no real deck."""
    return rng.choice([card for cards in unclaimed(state) if len(cards) > 1 for card in cards])


def entry_actions(public: Public) -> tuple[str, ...]:
    full = public.entered == public.hand_sizes[public.player]
    return ("ready" if full else "hold", "clear")


def set_up(state: State, action: Action) -> State:
    seats = state.public.seats
    check_sizes(seats, action["sizes"])
    check_weapons(action)
    sizes = {seat: action["sizes"][str(seat)] for seat in seats}
    public = replace(
        state.public,
        phase=Phase.ENTRY,
        weapons={name: action["weapons"][name] for name in WEAPONS},
        hand_sizes=sizes,
        history=(SetUp(0, tuple(sizes.items())),),
    )
    return State(public)


def hold(state: State, action: Action) -> State:
    """Adds a card to a hand. A repeat is ignored, as whoever taps a bot's cards sees none."""
    cards = {*state.hands.get(state.public.player, ()), action["card"]}
    return _with_hand(state, tuple(sorted(cards, key=CARDS.index)))


def clear(state: State, action: Action) -> State:
    return _with_hand(state, ())


def ready(state: State, action: Action) -> State:
    public = state.public
    history = (*public.history, HandIn(0, public.player))
    if later := [seat for seat in public.seats if seat > public.player]:
        return replace(state, public=replace(public, player=later[0], entered=0, history=history))
    public = replace(public, player=public.seats[0], entered=None)
    left = unclaimed(state)
    if not all(left) or sum(map(len, left)) != len(KINDS) + public.row_size:
        return State(replace(public, history=(*history, Misfit(0))))
    history = (*history, Dealt(0, tuple(public.weapons.items())))
    public = replace(public, phase=Phase.START, turn=1, history=history)
    return State(public, envelope_left(state), state.hands)


def mend(state: State, action: Action) -> State:
    """Puts a card in the place of one that the seat entered by mistake, in its hand or the row."""
    public, seat, wrong, card = state.public, action["seat"], action["wrong"], action["card"]
    entered = (*state.hands[seat], *(shown.card for shown in state.peeked if shown.to == seat))
    if wrong not in entered:
        raise IllegalAction(f"seat {seat} has not entered {wrong}, so there is nothing to mend")
    if card in entered:
        raise IllegalAction(f"seat {seat} has already entered {card}")
    hand = sorted((card if held == wrong else held for held in state.hands[seat]), key=CARDS.index)
    state = State(
        replace(
            public,
            history=(*public.history, Mended(public.turn, seat)),
            mended={**public.mended, seat: public.turn},
        ),
        hands={**state.hands, seat: tuple(hand)},
        shown=tuple(s for s in state.shown if (s.by, s.card) != (seat, wrong)),
        peeked=tuple(
            replace(s, card=card) if (s.to, s.card) == (seat, wrong) else s for s in state.peeked
        ),
    )
    return replace(state, envelope=envelope_left(state))


def why_not_now(public: Public, kind: str, seat: Seat | None) -> str:
    size = public.hand_sizes[public.player]
    if seat == public.player and kind in ("hold", "ready"):
        return f"seat {seat} has entered {public.entered or 0} of its {size} cards"
    return f"seat {public.player} must first enter its hand"


def _with_hand(state: State, hand: tuple[Card, ...]) -> State:
    public = replace(state.public, entered=len(hand))
    return State(public, hands={**state.hands, public.player: hand})
