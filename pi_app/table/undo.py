"""Which step a player may take back, and what everyone is told when they do."""

from collections.abc import Collection

from pi_app.games.match import REAL_DICE, Match
from pi_app.prompts import Action, Pages, Prompt
from pi_app.seats import Seat
from pi_app.table import notices
from pi_app.text import Text, seat_name


def is_undoable(match: Match, action: Action, people: Collection[Seat]) -> bool:
    """Returns whether taking this action back would show nobody anything and roll nothing anew.

    That holds for a roll of real dice too, since undoing it only corrects its entry.
    """
    real_dice = match.header.options.get(REAL_DICE) is True
    typed_roll = real_dice and action["do"] == "roll" and action["seat"] in people
    return typed_roll or action["do"] in match.game.rules.undoable


def undo_point(match: Match, seat: Seat, people: Collection[Seat]) -> int | None:
    """Returns how many actions are left once this seat's last is taken back, or None if it cannot
    be: another person has acted since, or something has been revealed."""
    for index in reversed(range(len(match.actions))):
        action = match.actions[index]
        if not is_undoable(match, action, people):
            break
        if action["seat"] == seat:
            return index
        if action["seat"] in people:
            break
    return None


def undo_notices(
    seat: Seat, undone: Action, before: Pages, after: Pages, *, paper: bool
) -> list[Prompt]:
    """Returns the notices of an undo, given where the pieces stood before it and stand now."""
    unmoved = [line for page in before for line in page]
    moved = [line for page in after for line in page if line not in unmoved]
    title = Text("table.took_back", who=seat_name(seat))
    if moved and paper:
        return notices.in_parts(title, (Text("table.put_back"), *moved))
    key = "roll_again" if undone["do"] == "roll" else "nothing_moves" if paper else "undone"
    return [notices.notice(title, Text(f"table.{key}"))]
