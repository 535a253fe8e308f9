"""These are the guided test's steps. Each part is a generator that yields them and is sent replies.

A reply is the id of a choice, a pressed button, "tapped", or None when nobody answered in time. A
further part is one more generator in `PARTS`.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from pi_app.buttons import Button
from pi_app.config.settings import Settings
from pi_app.devices import led_layout
from pi_app.devices.led_layout import led_names
from pi_app.doctor.findings import (
    PodButton,
    Problem,
    button_name,
    pod_button_name,
    problem,
    screen_name,
    silent_buttons,
)
from pi_app.model.faults import Fault
from pi_app.model.frozen import frozen
from pi_app.model.glow import Glow, Glows
from pi_app.prompts import Back, Choice, Prompt
from pi_app.seats import Colour
from pi_app.text import Phrase, Text

PRESS_SECONDS = 10.0
GIVE_UP_AFTER = 7
"""After this many silent buttons in a row, more than two whole pods, nobody is there."""
READ_SECONDS = 12.0
PATTERN_SECONDS = 6.0
LED_SECONDS = 0.7
TAP_SECONDS = 20.0
COLOURS: Mapping[str, Colour] = {
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "blue": (0, 0, 255),
    "white": (255, 255, 255),
}


@frozen
class GuidedStep:
    """This is one question of the guided test, with what to show and play while it is asked."""

    prompt: Prompt
    """If this has no choices, the reply is whichever button is pressed."""
    seconds: float = READ_SECONDS
    button: PodButton | None = None
    """This is the button that the step asks for, if any."""
    other_prompt: Prompt | None = None
    """The screens of the pods without that button show this."""
    shows_pattern: bool = False
    """If true, every screen shows its test pattern in place of the prompt."""
    glows: Glows = field(default_factory=dict)
    sounds: tuple[str, ...] = ()
    """These are played as the step begins."""


@dataclass
class GuidedState:
    """This holds the table that is being tested, and what has been found so far."""

    settings: Settings
    leds: Sequence[str | None]
    faults: frozenset[Fault]
    problems: list[Problem] = field(default_factory=list)
    unconfirmed: set[str] = field(default_factory=set)
    """These parts had a question that nobody answered."""
    ask_board: bool = False


Reply: TypeAlias = str | PodButton | None
Steps: TypeAlias = Generator[GuidedStep, Reply, None]


def _say(key: str, /, **values: Phrase | int) -> Text:
    return Text(f"selftest.{key}", **values)


def _choice(id: str, label: Phrase, *lines: Phrase) -> Choice:
    return Choice(id, label, Back(), lines)


_YES_NO = (_choice("yes", Text("common.yes")), _choice("no", Text("common.no")))


def machine(topics: Sequence[str]) -> Steps:
    """Shows a page for each of the Pi's failed checks."""
    for topic in topics:
        lines = (_say(f"machine.{topic.lower().replace(' ', '_').replace('-', '_')}"),)
        yield GuidedStep(
            Prompt("machine", _say("title.pi"), lines, (_choice("next", _say("next")),))
        )


def buttons(state: GuidedState) -> Steps:
    """Asks for each button in turn, and records those that are silent or miswired."""
    silent: list[PodButton] = []
    in_a_row = 0
    for key in ((pod, button) for pod in state.settings.table.pods for button in Button):
        if Fault("button", *key) in state.faults:
            continue
        # One wrong press is a slip of the hand. The same one again is the wiring.
        wrong: list[PodButton] = []
        while isinstance(reply := (yield _ask_for(key, wrong)), tuple) and reply != key:
            if reply in wrong:
                break
            wrong.append(reply)
        in_a_row = 0 if reply or wrong else in_a_row + 1
        if reply is None:
            silent.append(key)
        elif isinstance(reply, tuple) and reply != key:
            crossed = problem(
                "buttons", "crossed", key=pod_button_name(key), other=pod_button_name(reply)
            )
            state.problems.append(crossed)
        if in_a_row == GIVE_UP_AFTER:
            state.problems.append(
                problem("buttons", "nobody", key=pod_button_name(silent[-in_a_row]))
            )
            del silent[-in_a_row:]
            break
    state.problems += silent_buttons(silent)


def _ask_for(key: PodButton, wrong: list[PodButton]) -> GuidedStep:
    pod, button = key
    title = _say("title.buttons")
    hint = _say("again", key=pod_button_name(wrong[-1])) if wrong else _say("leave")
    here = Prompt("button", title, (hint,), headline=_say("press", button=button_name(button)))
    there = Prompt("button", title, (_say("press_there", key=pod_button_name(key)), hint))
    return GuidedStep(here, PRESS_SECONDS, button=(pod, button), other_prompt=there)


def screens(state: GuidedState) -> Steps:
    """Shows the test patterns, and asks which of them looked wrong."""
    title = _say("title.screens")
    yield GuidedStep(Prompt("look", title, (_say("look"),), (_choice("next", _say("next")),)), 5.0)
    yield GuidedStep(Prompt("cards", title, (_say("look"),)), PATTERN_SECONDS, shows_pattern=True)
    dead = {fault.pod for fault in state.faults if fault.kind in ("screen", "jam")}
    unjudged = [number for number in state.settings.screen_numbers if number not in dead]
    question = "were_cards"
    while unjudged:
        bad = (_choice(str(n), _say("no_screen", screen=screen_name(n))) for n in unjudged)
        reply = yield GuidedStep(Prompt("screens", title, (_say(question),), (_YES_NO[0], *bad)))
        if reply is None:
            state.unconfirmed.add("screens")
        if reply == "yes" or not isinstance(reply, str):
            return
        unjudged.remove(int(reply))
        state.problems.append(problem("screens", "picture", screen=screen_name(int(reply))))
        question = "were_others"


def _board(state: GuidedState) -> Steps:
    """Asks which board is plugged in, since the Pi cannot tell."""
    wired = state.settings.lights
    boards = led_layout.boards(wired)
    choices = tuple(_choice(board, Text(f"{board}.title")) for board in boards)
    reply = yield GuidedStep(Prompt("board", _say("title.lights"), (_say("which_board"),), choices))
    if isinstance(reply, str):
        state.leds = led_names(wired, reply)


def lights(state: GuidedState) -> Steps:
    """Shows each colour and then each LED, and asks whether they looked right."""
    if state.ask_board:
        yield from _board(state)
    chain = [(number, name) for number, name in enumerate(state.leds, 1) if name]
    if state.settings.lights.chip == "none" or not chain:
        return
    title = _say("title.lights")
    replies = []
    wrong = []
    for colour, value in COLOURS.items() if state.settings.lights.on_spi else ():
        question = _say("all_colour", colour=_say(f"colour.{colour}"))
        glows = {name: Glow((value,)) for _, name in chain}
        replies.append(
            (yield GuidedStep(Prompt("colour", title, (question,), _YES_NO), glows=glows))
        )
        if replies[-1] == "no":
            wrong.append(_say(f"colour.{colour}"))
    if wrong:
        state.problems.append(problem("lights", "colour", colours=tuple(wrong)))

    index, seconds = 0, LED_SECONDS
    while index < len(chain):
        number, name = chain[index]
        headline = _say("led", number=number, of=len(state.leds))
        prompt = Prompt("led", title, (name, _say("led_keys")), headline=headline)
        reply = yield GuidedStep(prompt, seconds, glows={name: Glow((COLOURS["white"],))})
        if not isinstance(reply, tuple):
            index, seconds = index + 1, LED_SECONDS
        elif reply[1] is Button.OK:
            break
        else:
            index = max(index + (1 if reply[1] is Button.RIGHT else -1), 0)
            seconds = READ_SECONDS
    replies.append((yield GuidedStep(Prompt("order", title, (_say("in_order"),), _YES_NO))))
    if replies[-1] == "no":
        state.problems.append(problem("lights", "order"))
    if None in replies:
        state.unconfirmed.add("lights")


def reader(state: GuidedState) -> Steps:
    """Asks for any tag to be held to the reader."""
    if state.settings.reader.kind == "none" or Fault("reader") in state.faults:
        return
    prompt = Prompt("tap", _say("title.reader"), (_say("tap"), _say("tap_keys")))
    reply = yield GuidedStep(prompt, TAP_SECONDS)
    if reply is None:
        state.problems.append(problem("reader", "no_tag"))
    elif reply != "tapped":
        state.unconfirmed.add("reader")


def buzzer(state: GuidedState) -> Steps:
    """Plays a tune, and asks whether it was heard."""
    if state.settings.sound.buzzer_pin is None:
        return
    choices = (*_YES_NO, _choice("again", _say("play_again")), _choice("none", _say("no_buzzer")))
    prompt = Prompt("tune", _say("title.buzzer"), (_say("heard"),), choices)
    reply: Reply = "again"
    while reply == "again":
        reply = yield GuidedStep(prompt, sounds=("win",))
    if reply == "no":
        state.problems.append(problem("buzzer", "no_tune"))
    elif reply != "yes":
        state.unconfirmed.add("buzzer")


def summary(state: GuidedState, machine_failed: bool) -> Steps:
    """Shows a page for each problem, or one that says that none was found."""
    problems = [problem("machine", "machine")] * machine_failed + state.problems
    close = Text("common.close")
    pages = tuple(_choice(str(n), close, p.what, p.fix) for n, p in enumerate(problems))
    if pages:
        title = _say("title.problems", count=len(pages))
    else:
        title = _say("title.done")
        pages = (_choice("close", close, _say("unconfirmed" if state.unconfirmed else "well")),)
    yield GuidedStep(Prompt("summary", title, choices=pages), 30.0)


PARTS: Mapping[str, Callable[[GuidedState], Steps]] = {
    "buttons": buttons,
    "screens": screens,
    "lights": lights,
    "reader": reader,
    "buzzer": buzzer,
}
