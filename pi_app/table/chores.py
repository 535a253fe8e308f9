"""Keeps track of the orders to hands that nobody is known to have carried out.

A bot's orders stand until someone presses OK on them, or a person acts with them in sight. A
person chose their own move, so its orders last for one more action, unless it sets up the board.
"""

from collections.abc import Collection

from pi_app.games.match import Match
from pi_app.games.protocol import READING_BEATS, SET_UP_BEATS, no_chores
from pi_app.seats import Seat
from pi_app.table.preferences import Preferences
from pi_app.text import Phrase

MOST_ACTIONS = 10
"""Orders are kept for this many actions that move pieces: a whole round of five bots."""

_NOTE = "chores"


class Chores:
    """Owns how much of one match the board is known to follow. The rest follows from the record."""

    def __init__(self, number: int, match: Match, preferences: Preferences) -> None:
        self._number, self._match, self._preferences = number, match, preferences
        noted, done = preferences.notes.get(_NOTE) or (None, 0)
        self._done: int = min(done, len(match.actions)) if noted == number else 0
        self._by_action: dict[int, tuple[tuple[Phrase, ...], float]] = {}

    def mark_done(self) -> None:
        """Notes that the board matches the game as it stands, even if that has been rewound."""
        self._by_action.clear()
        self._set_done(len(self._match.actions))

    def forget_seen(self, shown: int, people: Collection[Seat]) -> None:
        """Notes for good which orders these people have seen, since one of them is leaving."""
        oldest = min(self._standing(shown, people), default=shown - 1)
        self._set_done(max(self._done, oldest))

    def outstanding(self, shown: int, people: Collection[Seat]) -> tuple[Phrase, ...]:
        """Returns the orders that stand after this many actions, oldest first."""
        found = (self._after(index)[0] for index in self._standing(shown, people))
        latest_first = dict.fromkeys(order for orders in found for order in reversed(orders))
        return tuple(reversed(latest_first))

    def _standing(self, shown: int, people: Collection[Seat]) -> list[int]:
        """Returns the index of each action whose orders stand, latest first."""
        found: list[int] = []
        actions = self._match.actions
        for index in reversed(range(self._done, shown)):
            seat, (orders, beats) = actions[index].get("seat"), self._after(index)
            if orders and (seat not in people or index >= shown - 2 or beats >= SET_UP_BEATS):
                found.append(index)
            # A person has seen all that came before their action, bar another's move just made.
            before = actions[index - 1].get("seat")
            follows_another = index == shown - 1 and before != seat and before in people
            if (seat in people and not follows_another) or len(found) == MOST_ACTIONS:
                break
        return found

    def need_ok(self, people: Collection[Seat], *, paper: bool) -> bool:
        """Returns whether a table that waits for OK must wait after the last action."""
        match, last = self._match, len(self._match.actions) - 1
        if last < self._done or match.status.over:
            return False
        action, (orders, beats) = match.actions[last], self._after(last)
        # A person's question stays up by itself, for as long as they like.
        bot_next = match.status.to_act not in people
        if action.get("seat") in people or "seat" not in action:
            return paper and bot_next and bool(orders) and beats >= SET_UP_BEATS
        if match.game.chores is no_chores:
            return bot_next and "dice" not in action
        return (paper and bool(orders)) or (bot_next and (bool(orders) or beats >= READING_BEATS))

    def _set_done(self, actions: int) -> None:
        self._done = actions
        self._preferences.note(_NOTE, [self._number, actions])

    def _after(self, index: int) -> tuple[tuple[Phrase, ...], float]:
        """Returns an action's orders, and the beats that the game gives it."""
        if index not in self._by_action:
            game = self._match.game
            view = game.rules.view(self._match.states[index + 1], None)
            self._by_action[index] = tuple(game.chores(view)), game.linger(view)
        return self._by_action[index]
