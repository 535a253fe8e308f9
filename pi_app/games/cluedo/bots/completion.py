"""Picks the cards that somebody's own bot left out of a suggestion or an accusation."""

from random import Random

from pi_app.games.cluedo.rules.cards import ROOMS, SUSPECTS, WEAPONS
from pi_app.games.cluedo.rules.state import View
from pi_app.prompts import Action


def complete(view: View, action: Action, rng: Random) -> Action:
    """Names a card at random for each that is missing, so that any legal action can be played."""
    if action.get("do") not in ("suggest", "accuse"):
        return action
    kinds = {"suspect": SUSPECTS, "weapon": WEAPONS}
    if action["do"] == "accuse":
        kinds["room"] = ROOMS
    return {**action, **{key: rng.choice(ids) for key, ids in kinds.items() if key not in action}}
