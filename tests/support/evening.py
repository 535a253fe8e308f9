"""A table and the people round it: they read their screens and press buttons."""

import itertools
import json
from collections import Counter, deque

from pi_app.prompts import Ask, Play
from pi_app.store.record import parse_record
from pi_app.testing import VirtualTable

RED, YELLOW, WHITE, GREEN, BLUE, PURPLE = range(1, 7)

DEAL = {
    "do": "deal",
    "envelope": ["plum", "dagger", "study"],
    "hands": {
        "1": ["scarlett", "mustard", "candlestick", "kitchen", "ballroom", "conservatory"],
        "2": ["white", "rope", "revolver", "lounge", "dining_room", "billiard_room"],
        "3": ["green", "peacock", "lead_pipe", "spanner", "library", "hall"],
    },
    "weapons": {
        "dagger": "study",
        "candlestick": "hall",
        "revolver": "ballroom",
        "rope": "kitchen",
        "lead_pipe": "library",
        "spanner": "conservatory",
    },
}
RED_IN_THE_LOUNGE = [
    {"do": "roll", "seat": 1, "dice": [4, 4]},
    {"do": "move", "seat": 1, "to": "lounge"},
]


def cluedo_record(*actions, bots=(), deal=DEAL):
    header = {"format": 1, "game": "cluedo", "seats": [1, 2, 3]}
    if bots:
        header["bots"] = {str(seat): "novice" for seat in bots}
    return [header, deal, *actions]


def replayed(record):
    """The match, by way of the text that a user would get. Raises if anything is illegal."""
    return parse_record([json.dumps(line) for line in record])


class Evening(VirtualTable):
    _match = None

    def __init__(self, folder, record=None, settings=None, seed=1):
        folder.mkdir(parents=True, exist_ok=True)
        record_file = config_file = None
        if record:
            record_file = folder / "record.jsonl"
            record_file.write_text("\n".join(map(json.dumps, record)))
        if settings:
            config_file = folder / "settings.toml"
            config_file.write_text(settings, encoding="utf-8")
        super().__init__(folder / "state", seed=seed, config=config_file, record=record_file)

    @property
    def match(self):
        """The game so far, replayed from the table's own record."""
        header, *actions = self.record()
        match = self._match
        if not match or match.record() != [header, *actions[: len(match.actions)]]:
            match = self._match = replayed([header])
        for action in actions[len(match.actions) :]:
            match.apply(action)
        return match

    def enact(self, action, watch=lambda: None):
        """Takes an action by the fewest presses, and says how many. A secret list takes the same
        time wherever the cursor has to go, as a careful player would make it."""
        seat, presses = self.scene.seats[action["seat"] - 1].pod, 0
        while self.page(seat).prompt.id.partition(".")[0] in ("notice", "pass", "lesson"):
            self.press(seat, "ok")
        intent = {key: value for key, value in action.items() if key != "dice"}
        for index in _route(self.page(seat), intent):
            prompt, cursor = self.page(seat).prompt, self.page(seat).cursor
            way, opened = _way(cursor, index, len(prompt.choices)), self.now
            for button in way:
                self.press(seat, button)
                if not prompt.secret:
                    watch()
            if prompt.secret:
                self.wait(opened + 2 - self.now)
            self.press(seat, "ok")
            watch()
            presses += len(way) + 1
        return presses

    def play_like_novices(self, rng, actions=None, watch=lambda: None):
        """Every person chooses as a novice bot would. Gives the presses made in each turn."""
        presses = Counter()
        for _ in itertools.repeat(None) if actions is None else range(actions):
            if self.status.over:
                break
            match = self.match
            action = match.game.bots["novice"](match.view(self.status.to_act), rng)
            turn = self.status.turn
            presses[turn] += self.enact(action, watch)
        return presses


def _way(cursor, index, count):
    right, left = (index - cursor) % count, (cursor - index) % count
    return ["right"] * right if right <= left else ["left"] * left


def _route(page, intent):
    waiting = deque([(page.prompt, ())])
    for _ in range(5000):
        assert waiting, f"no way to {intent}"
        prompt, route = waiting.popleft()
        for index, choice in enumerate(prompt.choices):
            if isinstance(choice.then, Play) and dict(choice.then.action) == intent:
                return (*route, index)
            if isinstance(choice.then, Ask):
                waiting.append((choice.then.prompt(), (*route, index)))
    raise AssertionError(f"no way to {intent}")
