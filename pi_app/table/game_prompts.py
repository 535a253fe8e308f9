"""What each screen is asked or told while a game is on."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from pi_app.games.match import Header
from pi_app.model.pictures import dice_picture
from pi_app.prompts import Ask, Choice, Prompt, Run, booklet
from pi_app.seats import PUBLIC, Seat
from pi_app.table import notices
from pi_app.table.live_match import LiveMatch, Pause
from pi_app.table.phone_messages import PHONE
from pi_app.table.real_dice import with_typed_rolls
from pi_app.table.state import Claim, TableState
from pi_app.text import Phrase, Text, seat_name

LEAF_SECONDS = 3.0


def task(host: TableState, sitting: LiveMatch, pod: int) -> tuple[Hashable, Prompt]:
    """A screen's prompt, and a key that changes when it becomes another question."""
    seating, seat = host.seating, host.seating.holder(pod)
    if host.claim:
        return host.claim, _claim(host, host.claim, pod)
    if sitting.paused:
        return "paused", _paused(host, sitting, sitting.paused, pod)
    if seat and sitting.waits_for(seat):
        return (sitting.number, sitting.shown, seat), _decision(host, sitting, seat)
    if sitting.for_bot and pod == host.answering_pod():
        return (sitting.number, sitting.shown, None), sitting.for_bot
    for other in filter(sitting.waits_for, seating.seats_on(pod)):
        return ("pass", other), _pass_the_pod(host, other)
    prompt = _onlooker(sitting, seat)
    if sitting.skipping or pod == PUBLIC:
        return "watching", with_footnote(host, prompt, None)
    if sitting.status.over and (seat or not seating.people):
        return "finale", replace(prompt, choices=_after_the_game(host, sitting))
    return "waiting", with_footnote(host, prompt, _footnote(host, sitting, pod))


def with_footnote(host: TableState, prompt: Prompt, footnote: Choice | None) -> Prompt:
    """A fault takes the footnote's place for as long as it lasts, and lost saving comes first."""
    if host.faults:
        fault = min(host.faults, key=lambda fault: (fault.kind != "saving", fault))
        label = notices.about(fault, "name")
        footnote = replace(footnote, label=label) if footnote else Choice("wait", label, None)
    return replace(prompt, choices=(footnote,), footnote=True) if footnote else prompt


def next_leaf(sitting: LiveMatch, now: float) -> float | None:
    """When the screens turn to the next page of where the pieces stand."""
    if not (sitting.paused and sitting.paused.after_a_break):
        return None
    return sitting.paused.since + (_leaves(sitting.paused, now) + 1) * LEAF_SECONDS


def _decision(host: TableState, sitting: LiveMatch, seat: Seat) -> Prompt:
    prompt = sitting.game.ask(sitting.view(seat), sitting.prompt_luck())
    extras = [_catch_up(sitting)] if sitting.skipped else []
    if sitting.real_dice:
        if dice := sitting.dice_to_roll(seat):
            prompt = with_typed_rolls(prompt, dice)
        elif sitting.can_undo(seat) and sitting.match.actions[-1]["do"] == "roll":
            correct = Run(partial(host.undo, seat))
            extras.append(Choice("correct", Text("table.correct"), correct))
    return replace(prompt, choices=(*prompt.choices, *extras))


def _leaves(pause: Pause, now: float) -> int:
    return int((now - pause.since) / LEAF_SECONDS + 1e-6)


def _onlooker(sitting: LiveMatch, seat: Seat | None) -> Prompt:
    """The same facts for everyone: it is built from the public view."""
    title = Text(f"{sitting.game.id}.title")
    if sitting.skipping:
        return Prompt("skipping", title, (Text("table.skipping"),))
    if sitting.rolling and sitting.dice:
        rolls = Text("table.rolls", who=seat_name(sitting.dice.seat))
        return Prompt("rolling", title, (rolls,), picture=dice_picture(sitting.dice.faces))
    return sitting.game.watch(sitting.view(None), seat)


def _footnote(host: TableState, sitting: LiveMatch, pod: int) -> Choice:
    seating, status = host.seating, sitting.status
    here = set(seating.seats_on(pod))
    # Only when no other person would miss their game going by.
    alone = not seating.people - here - status.out and (here or not seating.people)
    if alone and status.to_act in seating.bots and not sitting.for_bot:
        return Choice("skip", Text("table.skip"), Run(sitting.skip))
    if here:
        key = "out" if here <= status.out else "wait"
    else:
        key = "bot_here" if pod in seating.bots else "watching"
    return Choice("wait", Text(f"table.{key}"), None)


def _pass_the_pod(host: TableState, seat: Seat) -> Prompt:
    who = seat_name(seat)
    have_it = Choice("mine", Text("table.i_am", who=who), Run(partial(host.seating.hand_to, seat)))
    return Prompt("pass", Text("table.shared"), (Text("table.pass_pod", who=who),), (have_it,))


def _paused(host: TableState, sitting: LiveMatch, pause: Pause, pod: int) -> Prompt:
    seating, game = host.seating, Text(f"{sitting.game.id}.title")
    title: Phrase = Text("table.paused")
    lines: tuple[Phrase, ...] = (Text("table.paused_hint"),)
    if pause.after_a_break:
        groups = {"lobby.players": sorted(seating.people), "lobby.bots": sorted(seating.bots)}
        summary = (
            Text("table.at_turn", turn=max(1, sitting.status.turn)),
            *(Text(key, who=tuple(map(seat_name, who))) for key, who in groups.items() if who),
        )
        pages = (summary, *sitting.game.where(sitting.view(None)))
        title = Text("table.unfinished", game=game)
        lines = pages[_leaves(pause, host.now) % len(pages)]
    choices = (
        Choice("go_on", Text("table.go_on"), Run(host.go_on), lines),
        replace(_catch_up(sitting), lines=(Text("table.catch_up_hint"),)),
        Choice("aside", Text("table.put_aside"), Run(host.to_lobby), (Text("table.aside_hint"),)),
    )
    if pod == PUBLIC:
        return with_footnote(host, Prompt("paused", title, lines), None)
    return Prompt("paused", title, choices=choices)


def _claim(host: TableState, claim: Claim, pod: int) -> Prompt:
    wish = "table.wants_bot" if claim.for_bot else "table.wants_seat"
    wish += "_phone" if claim.pod > PHONE else ""
    lines = (Text(wish, pod=claim.pod, who=seat_name(claim.seat)),)
    no, yes = (Run(partial(host.answer_claim, granted)) for granted in (False, True))
    if pod in host.judges():
        choices = (Choice("no", Text("common.no"), no), Choice("yes", Text("common.yes"), yes))
        return Prompt("claim.judge", Text("table.allow"), lines, choices)
    cancel = (Choice("cancel", Text("table.cancel"), no),) if pod == claim.pod else ()
    return Prompt("claim", Text("table.asking"), lines, cancel)


def _catch_up(sitting: LiveMatch) -> Choice:
    """After a skip or a break, nobody has been told which pieces to move."""
    label, pages = Text("table.catch_up"), sitting.game.where(sitting.view(None))
    return Choice("catch_up", label, Ask(partial(booklet, "catch_up", label, pages or ((),))))


def _after_the_game(host: TableState, sitting: LiveMatch) -> tuple[Choice, ...]:
    played = sitting.match.header
    again = Header(played.game, played.seats, dict(host.seating.bots), played.options)
    rematch = Choice("rematch", Text("table.rematch"), Run(partial(host.begin, again)))
    lobby = Choice("lobby", Text("table.other_game"), Run(host.to_lobby))
    review = Choice("review", Text("table.review"), Ask(partial(_review, sitting)))
    return (rematch, review, lobby) if host.seating.people else (lobby, review)


def _review(sitting: LiveMatch) -> Prompt:
    findings = sitting.review()
    nothing = Text("table.thinking" if findings is None else "table.no_findings")
    pages = tuple((finding,) for finding in findings or (nothing,))
    return booklet("review", Text("table.review"), pages)
