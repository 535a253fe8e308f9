"""Puts a proof into words: a page for what happened in each turn, then the steps from there."""

from collections.abc import Iterator
from itertools import groupby

from pi_app.games.cluedo.deduction import ENVELOPE, ROW, Clue
from pi_app.games.cluedo.deduction.why import Fact, Inference, Proof
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.phrases import blanks, name, passes, question, text
from pi_app.prompts import Pages
from pi_app.text import Phrase, seat_name

_MOST_STEPS = 4


def statement(view: View, fact: Fact) -> Phrase:
    verb, card = "has" if fact.holds else "lacks", name(fact.card)
    if holder := {ENVELOPE: "envelope", ROW: "row", view.seat: "you"}.get(fact.holder):
        return text(f"fact.{holder}_{verb}", card=card)
    return text(f"fact.{verb}", who=seat_name(fact.holder), card=card)


def explanation(view: View, fact: Fact, proof: Proof) -> Pages:
    pages = [
        _happened(view, list(clues))
        for _, clues in groupby(proof.clues, key=lambda clue: (clue.turn, clue.kind))
    ]
    if not proof.steps:
        return (*pages, (text("why.cases"), statement(view, fact)))
    *before, last = proof.steps
    if last.rule == "given":
        return (*pages, (statement(view, fact),))
    # That a card in one hand is in no other goes without saying, unless it is the point.
    worth_saying = [step for step in before if step.rule not in ("given", "elsewhere")]
    steps = [*[step for step in worth_saying if step.fact.holds][1 - _MOST_STEPS :], last]
    mine = tuple(name(card) for card in dict.fromkeys(_own_cards(view, before)))
    if mine and proof.clues:
        pages.insert(0, (text("why.yours", cards=mine),))
    return (*pages, *(_step(view, step) for step in steps))


def _own_cards(view: View, steps: list[Inference]) -> Iterator[str]:
    return (s.fact.card for s in steps if s.fact.holds and s.fact.holder == view.seat)


def _happened(view: View, clues: list[Clue]) -> tuple[Phrase, ...]:
    clue = clues[0]
    if clue.seat == ROW:
        return (text("why.peeked", turn=clue.turn, card=name(clue.cards[0])),)
    who = seat_name(clue.seat)
    if clue.kind == "seen":
        return (text("why.seen", turn=clue.turn, who=who, card=name(clue.cards[0])),)
    if clue.kind == "wrong":
        suspect, weapon, room = clue.cards
        return (text("why.accused", turn=clue.turn, who=who, **blanks((suspect, weapon, room))),)
    asked = next(event for event in view.public.suggestions if event.turn == clue.turn)
    opening = text("why.asked", turn=clue.turn, who=seat_name(asked.seat)), question(asked.cards)
    if clue.kind == "showed":
        return (*opening, text("brief.showed", who=who))
    return (*opening, *passes(view.public.standing(asked)))


def _step(view: View, step: Inference) -> tuple[Phrase, ...]:
    """Words one step of a proof, in an order that names the card before any "it"."""
    fact, reason = statement(view, step.fact), _because(view, step)
    return (reason, fact) if step.rule in ("elsewhere", "one_of_kind", "full") else (fact, reason)


def _because(view: View, step: Inference) -> Phrase:
    holder = step.fact.holder
    match step.rule:
        case "elsewhere" | "one_of_kind":
            return statement(view, step.needs[0])
        case "nobody_else":
            only_hands = holder == ENVELOPE and not view.public.row_size
            return text("why.nobody" if only_hands else "why.nowhere_else")
        case "full" | "short" if holder == ROW:
            return text(f"why.row_{step.rule}", n=view.public.row_size)
        case "full" | "short":
            return text(f"why.{step.rule}", who=seat_name(holder), n=view.public.hand_sizes[holder])
        case "only" | "wrong":
            return text(f"why.{step.rule}", turn=step.turn)
    return text("why.last_of_kind")
