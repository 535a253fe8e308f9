"""Makes a deal, and checks one that a record gives."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from random import Random

from pi_app.errors import IllegalAction
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, ROOMS, WEAPONS, row_size
from pi_app.games.cluedo.rules.events import Dealt
from pi_app.games.cluedo.rules.state import Phase, State
from pi_app.prompts import Action
from pi_app.seats import Seat


def shuffled(seats: tuple[Seat, ...], rng: Random) -> Action:
    envelope = [rng.choice(kind) for kind in KINDS]
    deck = [card for card in CARDS if card not in envelope]
    rng.shuffle(deck)
    row, deck = deck[: row_size(seats)], deck[row_size(seats) :]
    # An extra card is an advantage, so the deal starts at any seat.
    first = rng.randrange(len(seats))
    hands = {
        str(seat): sorted(deck[(index - first) % len(seats) :: len(seats)], key=CARDS.index)
        for index, seat in enumerate(seats)
    }
    weapons = dict(zip(WEAPONS, rng.sample(ROOMS, len(WEAPONS)), strict=True))
    cards = {"envelope": envelope, "hands": hands, **({"row": row} if row else {})}
    return {"do": "deal", **cards, "weapons": weapons}


def deal(state: State, action: Action) -> State:
    seats = state.public.seats
    _check_cards(seats, action)
    check_weapons(action)
    suspect, weapon, room = sorted(action["envelope"], key=CARDS.index)
    hands = {seat: tuple(sorted(action["hands"][str(seat)], key=CARDS.index)) for seat in seats}
    weapons = {name: action["weapons"][name] for name in WEAPONS}
    public = replace(
        state.public,
        phase=Phase.START,
        turn=1,
        weapons=weapons,
        hand_sizes={seat: len(hand) for seat, hand in hands.items()},
        history=(Dealt(0, tuple(weapons.items())),),
    )
    return State(public, (suspect, weapon, room), hands, row=tuple(action.get("row", ())))


def _check_cards(seats: tuple[Seat, ...], action: Action) -> None:
    envelope, hands, row = action["envelope"], action["hands"], action.get("row", ())
    if any(sum(card in kind for card in envelope) != 1 for kind in KINDS):
        raise IllegalAction("the envelope must hold one suspect, one weapon and one room")
    _check_holders(seats, hands)
    _check_row(seats, action)
    counts = Counter(card for cards in (envelope, row, *hands.values()) for card in cards)
    if twice := [card for card in CARDS if counts[card] > 1]:
        raise IllegalAction(f"dealt more than once: {', '.join(twice)}")
    if missing := [card for card in CARDS if not counts[card]]:
        places = "the row or the envelope" if row else "the envelope"
        raise IllegalAction(f"in no hand and not in {places}: {', '.join(missing)}")
    check_sizes(seats, {holder: len(hand) for holder, hand in hands.items()})


def _check_row(seats: tuple[Seat, ...], action: Action) -> None:
    size = row_size(seats)
    if "row" not in action:
        if size:
            raise IllegalAction(f'a deal for two players needs a "row" of {size} cards')
    elif not size:
        raise IllegalAction(f'only a deal for two players has a "row", and {len(seats)} play')
    elif len(action["row"]) != size:
        raise IllegalAction(f"the row must have {size} cards, not {len(action['row'])}")


def _check_holders(seats: tuple[Seat, ...], hands: Mapping[str, object]) -> None:
    for holder in hands:
        if int(holder) not in seats:
            raise IllegalAction(f"seat {holder} is dealt a hand but is not playing")
    for seat in seats:
        if str(seat) not in hands:
            raise IllegalAction(f"seat {seat} is playing but is dealt no hand")


def check_sizes(seats: tuple[Seat, ...], hands: Mapping[str, int]) -> None:
    _check_holders(seats, hands)
    sizes, dealt = sorted(hands.values()), len(CARDS) - len(KINDS) - row_size(seats)
    if sum(sizes) != dealt:
        raise IllegalAction(f"the hands must add up to {dealt} cards, not {sum(sizes)}")
    if sizes[-1] - sizes[0] > 1:
        raise IllegalAction(
            f"hands may differ by one card at most, but one has {sizes[-1]} and one {sizes[0]}"
        )


def check_weapons(action: Action) -> None:
    if missing := [weapon for weapon in WEAPONS if weapon not in action["weapons"]]:
        raise IllegalAction(f"every weapon starts in a room; none is given for {missing[0]}")
    room, count = Counter(action["weapons"].values()).most_common(1)[0]
    if count > 1:
        raise IllegalAction(f"the weapons start in six different rooms, but {room} has {count}")
