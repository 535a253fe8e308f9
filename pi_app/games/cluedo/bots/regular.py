"""A bot that moves like the novice, but fills in its notebook on everybody's turn.

A pass rules out three cards. Whoever showed holds one of three, which is known once the other two
are ruled out. A full hand holds nothing more. It repeats these steps until nothing changes, and
never counts deals, so it misses what only a case-by-case argument can prove.

With two players there are no answers to overhear, so it makes more of its own questions.
"""

from random import Random

from pi_app.games.cluedo.bots.novice import Notes, notes, play_from
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, ROW, SUSPECTS, WEAPONS, Card
from pi_app.games.cluedo.rules.state import View
from pi_app.prompts import Action

_ENVELOPE = 0


def regular(view: View, rng: Random) -> Action:
    action = play_from(reasoned_notes, view, rng)
    if action["do"] == "suggest" and view.public.row_size:
        return {**action, **_one_at_a_time(view, rng)}
    return action


def _one_at_a_time(view: View, rng: Random) -> dict[str, Card]:
    """Asks the one rival about a single open card, and names others that the rival cannot show.

    Then a pass teaches as much as a card does, and earns a look at the row as well.
    """
    holders = _holders(view)
    (rival,) = set(view.public.seats) - {view.seat}

    def is_open(card: Card) -> bool:
        return {rival, _ENVELOPE} <= holders[card]

    asking, named = is_open(view.public.place), {}
    for slot, kind in (("suspect", SUSPECTS), ("weapon", WEAPONS)):
        doubts = [card for card in kind if is_open(card)]
        bluffs = [card for card in kind if card in view.hand]
        bluffs = bluffs or [card for card in kind if rival not in holders[card]]
        if doubts and not (asking and bluffs):
            asking, named[slot] = True, rng.choice(doubts)
        elif bluffs:
            named[slot] = rng.choice(bluffs)
    return named


def reasoned_notes(view: View) -> Notes:
    """Returns notes that use everybody's turns, or the novice's if the evidence conflicts."""
    plain, holders = notes(view), _holders(view)
    suspects, weapons, rooms = (tuple(c for c in k if _ENVELOPE in holders[c]) for k in KINDS)
    if not (suspects and weapons and rooms and all(holders.values())):
        return plain
    return Notes(suspects, weapons, rooms, plain.learnt)


def _holders(view: View) -> dict[Card, set[int]]:
    """Works out who may still hold each card."""
    public = view.public
    others = {_ENVELOPE, *public.seats, *([ROW] if public.row_size else [])} - {view.seat}
    holders = {card: {seat for seat in others if seat is not None} for card in CARDS}
    if view.seat is not None:
        holders |= {card: {view.seat} for card in view.hand}
    holders |= {shown.card: {shown.by} for shown in view.seen + view.peeked}
    suggestions = list(map(public.standing, public.suggestions))
    for asked in suggestions:
        for card in asked.cards:
            holders[card].difference_update(asked.passes)

    # Each is a holder, some cards, and the fewest and the most of them that it holds.
    quotas = [(_ENVELOPE, kind, 1, 1) for kind in KINDS]
    quotas += [(seat, CARDS, size, size) for seat, size in public.hand_sizes.items()]
    if public.row_size:
        quotas.append((ROW, CARDS, public.row_size, public.row_size))
    quotas += [(a.shower, a.cards, 1, 3) for a in suggestions if a.shower is not None]
    changed = True
    while changed:
        changed = False
        for holder, cards, fewest, most in quotas:
            possible = [holders[card] for card in cards if holder in holders[card]]
            in_doubt = [who for who in possible if len(who) > 1]
            if in_doubt and len(possible) == fewest:
                changed = True
                for who in in_doubt:
                    who.intersection_update({holder})
            elif in_doubt and len(possible) - len(in_doubt) == most:
                changed = True
                for who in in_doubt:
                    who.discard(holder)
    return holders
