"""With real dice, a person's roll is a question: what did each die show?"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random

from pi_app.games.match import Match
from pi_app.model.controllers import Device
from pi_app.model.pictures import PIPS, dice_picture
from pi_app.prompts import Action, Ask, Back, Choice, Play, Prompt, Run, Then
from pi_app.seats import Seat
from pi_app.table.bot_pace import UNDO_MENU_SECONDS
from pi_app.table.live_match import LiveMatch
from pi_app.table.state import TableState
from pi_app.text import Text, seat_name


def with_typed_rolls(prompt: Prompt, match: Match, seat: Seat) -> Prompt:
    """Returns a seat's dialogue, changed to ask for the dice wherever it would roll them."""
    rules, roll = match.game.rules, {"do": "roll", "seat": seat}
    if roll not in rules.legal(match.state):
        return prompt

    def ends_game(action: Action) -> bool:
        return rules.status(rules.apply(match.state, rules.read(action))).over

    dice = len(rules.chance(match.state, roll, Random(0))["dice"])
    return _ask_for_dice(prompt, dice, ends_game)


def _ask_for_dice(prompt: Prompt, dice: int, ends_game: Callable[[Action], bool]) -> Prompt:
    def changed(choice: Choice) -> Choice:
        match choice.then:
            case Play(action) if action["do"] == "roll":
                return replace(choice, then=Ask(partial(_die, action, dice, ends_game, ())))
            case Ask(below):
                return replace(choice, then=Ask(lambda: _ask_for_dice(below(), dice, ends_game)))
        return choice

    return replace(prompt, choices=tuple(map(changed, prompt.choices)))


def correction(state: TableState, live: LiveMatch, device: Device) -> Choice | None:
    """Returns the choice that takes back a roll, if one has just been entered on this device."""
    seat = live.typed_roll
    if not (seat and seat in state.seating.seats_on(device) and live.can_undo(seat)):
        return None
    own = seat == state.seating.holder(device)
    label = Text("table.correct") if own else Text("table.correct_for", who=seat_name(seat))
    return Choice("correct", label, Run(lambda: live.undo(seat, state.now)))


def ask_before_correcting(state: TableState, live: LiveMatch, device: Device) -> Run:
    """Reads the roll back first, since a waiting pod's only button may be pressed by habit."""

    def current() -> Choice | None:
        if state.live is not live or not (correct := correction(state, live, device)):
            return None
        faces = tuple(live.match.actions[-1]["dice"])
        lines = (Text("table.roll_entered", faces=_spelt(faces)),)
        choices = Choice("yes", Text("table.roll_is_right"), Back()), correct
        prompt = Prompt("typed_roll", Text("table.your_dice"), lines, choices, dice=faces)
        return replace(correct, then=Ask(lambda: prompt))

    def open_it() -> None:
        live.delay_bots(state.now + UNDO_MENU_SECONDS)
        state.outbox.ask_for_look(current)

    return Run(open_it)


def _spelt(faces: tuple[int, ...]) -> str:
    return " + ".join(map(str, faces))


def _die(
    roll: Action, dice: int, ends_game: Callable[[Action], bool], faces: tuple[int, ...]
) -> Prompt:
    def then(so_far: tuple[int, ...]) -> Then:
        if len(so_far) < dice:
            return Ask(partial(_die, roll, dice, ends_game, so_far))
        action = {**roll, "dice": [*so_far]}
        return Ask(partial(_read_back, action, so_far)) if ends_game(action) else Play(action)

    choices = tuple(
        Choice(str(face), str(face), then((*faces, face)), picture=dice_picture((*faces, face)))
        for face in PIPS
    )
    question = "one_die" if dice == 1 else "second_die" if faces else "first_die"
    lines = (Text(f"table.{question}"),)
    # From the middle, no face is more than three steps away.
    return Prompt("die", Text("table.your_dice"), lines, choices, start=2)


def _read_back(roll: Action, faces: tuple[int, ...]) -> Prompt:
    """Asks before a roll that cannot be taken back. A stray OK lands on the harmless answer."""
    choices = (
        Choice("correct", Text("table.correct"), Back(len(faces))),
        Choice("yes", Text("table.roll_is_right"), Play(roll)),
    )
    lines = (Text("table.roll_ends_game", faces=_spelt(faces)),)
    return Prompt("last_roll", Text("table.your_dice"), lines, choices, dice=faces)
