"""Estimates what the other players know, to choose what to show them and when to gamble."""

from pi_app.games.cluedo.bots.regular import reasoned_notes
from pi_app.games.cluedo.rules.cards import CARDS, KINDS, ROOMS, Card
from pi_app.games.cluedo.rules.state import Public, View
from pi_app.seats import Seat

_DEALT = len(CARDS) - len(KINDS)


def card_to_show(view: View) -> Card:
    """Picks the card that gives least away.

    It prefers one that the asker has seen, then one that is not a room (the hardest kind to ask
    about), and then the one that most others have seen.
    """
    asked = view.public.suggestions[-1]

    def given_away(card: Card) -> tuple[bool, bool, int]:
        seen_by = {shown.to for shown in view.showed if shown.card == card}
        return asked.seat not in seen_by, card in ROOMS, -len(seen_by)

    return min((card for card in asked.cards if card in view.hand), key=given_away)


def about_to_lose(public: Public, seat: Seat) -> bool:
    """Returns whether public facts suggest that a rival will win on its next turn.

    That is so if it may have seen every dealt card but one, or an onlooker is down to two answers.
    """
    rivals = [other for other in public.seats if other != seat and other not in public.out]
    for rival in rivals:
        answered = {a.cards for a in public.suggestions if a.seat == rival and a.shower is not None}
        if public.hand_sizes[rival] + len(answered) + public.peeks(rival) >= _DEALT - 1:
            return True
    onlooker = reasoned_notes(View(public))
    answers = len(onlooker.suspects) * len(onlooker.weapons) * len(onlooker.rooms)
    return bool(rivals) and answers <= 2
