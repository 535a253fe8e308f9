"""Builds the prompts that name the cards of a suggestion or an accusation.

The order of a list comes from public suggestions alone, and no light follows the cursor, so
nobody learns anything from counting a player's presses.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from pi_app.games.cluedo.rules.cards import KINDS, Card
from pi_app.games.cluedo.rules.state import Public
from pi_app.games.cluedo.ui.phrases import blanks, card_name, card_names, name, text
from pi_app.games.cluedo.ui.things import PIECES, piece_tag
from pi_app.prompts import Ask, Back, Choice, Play, Prompt, Then, confirmation
from pi_app.text import Phrase

_SLOTS = ("suspect", "weapon", "room")
_ABOVE = 2
"""A suggestion's list starts below this many cards, so that the glance is in the way of none."""

Glance: TypeAlias = Callable[[tuple[Card, ...]], tuple[Choice, ...]]
"""Gives the choice, if there is one, that ends a list and opens the notebook at a kind of card."""


def suggestion(public: Public, glance: Glance, named: tuple[Card, ...] = ()) -> Prompt:
    if len(named) < 2:
        choices = tuple(
            card_choice(card, Ask(partial(suggestion, public, glance, (*named, card))))
            for card in _worth_asking(public, KINDS[len(named)])
        )
        slot = _SLOTS[len(named)]
        so_far = dict(zip(_SLOTS, map(name, named), strict=False))
        line = text(f"suggest.{slot}", room=name(public.place), **so_far)
        choices = (*choices[-_ABOVE:], *choices[:-_ABOVE], *glance(KINDS[len(named)]))
        title = text("suggest.title")
        return Prompt(f"suggest.{slot}", title, (line,), choices, _ABOVE, taps=_taps(choices))
    suspect, weapon = named
    action = {"do": "suggest", "seat": public.player, "suspect": suspect, "weapon": weapon}
    return Prompt(
        "suggest.check",
        text("suggest.title"),
        (text("theory", **blanks((suspect, weapon, public.place))),),
        (
            Choice("yes", text("suggest.make"), Play(action)),
            Choice("change", text("suggest.change"), Back(2)),
        ),
        cards=card_names((suspect, weapon, public.place)),
    )


def accusation(public: Public, glance: Glance, named: tuple[Card, ...] = ()) -> Prompt:
    so_far = dict(zip(_SLOTS, map(name, named), strict=False))
    if len(named) < 3:
        choices = tuple(
            card_choice(card, Ask(partial(accusation, public, glance, (*named, card))))
            for card in _most_suspicious(public, KINDS[len(named)])
        )
        slot = _SLOTS[len(named)]
        line = text(f"accuse.{slot}", **so_far)
        choices += glance(KINDS[len(named)])
        return Prompt(f"accuse.{slot}", text("accuse.title"), (line,), choices, taps=_taps(choices))
    action = {"do": "accuse", "seat": public.player, **dict(zip(_SLOTS, named, strict=True))}
    lines = (text("theory", **so_far), text("accuse.risk"))
    check = confirmation("accuse.check", text("accuse.sure"), lines, Play(action))
    return replace(check, cards=card_names(named))


def card_choice(card: Card, then: Then | None, *lines: Phrase) -> Choice:
    """Returns a choice that stands for a card, so that a page can show the card's face."""
    return Choice(card, card_name(card), then, lines, card=card_name(card))


def _taps(choices: tuple[Choice, ...]) -> dict[str, Then]:
    return {piece_tag(c.id): c.then for c in choices if c.then and c.id in PIECES}


def _worth_asking(public: Public, cards: tuple[Card, ...]) -> list[Card]:
    """Orders cards: those that nobody could refute, then those that this player named least."""
    unrefuted = [c for asked in public.suggestions if asked.shower is None for c in asked.cards]
    own = [c for asked in public.suggestions if asked.seat == public.player for c in asked.cards]
    return sorted(cards, key=lambda card: (-unrefuted.count(card), own.count(card)))


def _most_suspicious(public: Public, cards: tuple[Card, ...]) -> list[Card]:
    """Puts first the cards of the latest unrefuted suggestions, starting with this player's own."""
    unrefuted = [asked for asked in reversed(public.suggestions) if asked.shower is None]
    unrefuted.sort(key=lambda asked: asked.seat != public.player)
    named = [card for asked in unrefuted for card in asked.cards if card in cards]
    return list(dict.fromkeys((*named, *cards)))
