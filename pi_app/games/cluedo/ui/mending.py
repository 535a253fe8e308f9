"""Builds the secret pages on which a player corrects a real card that they entered by mistake.

Each list starts on a random card, so presses tell nothing.
"""

from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.cluedo.rules.cards import CARDS, Card
from pi_app.games.cluedo.rules.referee import may_mend
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.card_choices import card_choice
from pi_app.games.cluedo.ui.phrases import card_names, name, text
from pi_app.games.cluedo.ui.things import card_tag
from pi_app.prompts import Ask, Choice, Play, Prompt, Then, back_choice, confirmation


def mend_choices(view: View, rng: Random) -> tuple[Choice, ...]:
    """Returns the way into a correction, for a secret list, or nothing if none may be made."""
    if not may_mend(view.public):
        return ()
    starts = rng.randrange(len(view.own_cards)), rng.randrange(len(CARDS))
    then = Ask(partial(_which_is_wrong, view, *starts))
    return (Choice("mend", text("mend.open"), then, (text("mend.hint"),)),)


def _which_is_wrong(view: View, start: int, next_start: int) -> Prompt:
    choices = tuple(
        card_choice(card, Ask(partial(_which_instead, view, card, next_start)))
        for card in view.own_cards
    )
    return Prompt("mend.wrong", text("mend.wrong"), choices=choices, start=start, secret=True)


def _which_instead(view: View, wrong: Card, start: int) -> Prompt:
    title = text("mend.instead")

    def choice(card: Card) -> Choice:
        if card in view.own_cards:
            return card_choice(card, Ask(twice))
        return card_choice(card, Ask(partial(_read_back, view, wrong, card)))

    def twice() -> Prompt:
        lines = (text("entry.twice"),)
        return Prompt("mend.twice", title, lines, (back_choice(),), taps=taps, secret=True)

    choices = tuple(map(choice, CARDS))
    # Every card's tap is taken, so that the table's sign is the same for all.
    taps: dict[str, Then] = {card_tag(card.id): card.then for card in choices if card.then}
    return Prompt("mend.card", title, choices=choices, start=start, taps=taps, secret=True)


def _read_back(view: View, wrong: Card, card: Card) -> Prompt:
    play = Play({"do": "mend", "seat": view.seat, "wrong": wrong, "card": card})
    lines = (text("mend.swap", wrong=name(wrong), card=name(card)),)
    check = confirmation("mend.check", text("mend.sure"), lines, play)
    return replace(check, secret=True, cards=card_names((card,)))
