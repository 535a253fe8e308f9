"""With real dice, a person's roll is a question: what did each die show?"""

from dataclasses import replace
from functools import partial

from pi_app.model.pictures import PIPS, dice_picture
from pi_app.prompts import Action, Ask, Choice, Play, Prompt
from pi_app.text import Text


def with_typed_rolls(prompt: Prompt, dice: int) -> Prompt:
    """Returns the same dialogue, changed to ask for the dice wherever it would roll them."""

    def changed(choice: Choice) -> Choice:
        match choice.then:
            case Play(action) if action["do"] == "roll":
                return replace(choice, then=Ask(partial(_die, action, dice, ())))
            case Ask(below):
                return replace(choice, then=Ask(lambda: with_typed_rolls(below(), dice)))
        return choice

    return replace(prompt, choices=tuple(map(changed, prompt.choices)))


def _die(roll: Action, dice: int, faces: tuple[int, ...]) -> Prompt:
    def choice(face: int) -> Choice:
        so_far = (*faces, face)
        last = len(so_far) == dice
        then = Play({**roll, "dice": [*so_far]}) if last else Ask(partial(_die, roll, dice, so_far))
        return Choice(str(face), str(face), then, picture=dice_picture(so_far))

    question = "one_die" if dice == 1 else "second_die" if faces else "first_die"
    lines = (Text(f"table.{question}"),)
    # From the middle, no face is more than three steps away.
    return Prompt("die", Text("table.your_dice"), lines, tuple(map(choice, PIPS)), start=2)
