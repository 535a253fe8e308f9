"""Two games that one seat cannot tell apart, and a witness who writes down all that it sees."""

import copy
from random import Random

from pi_app.app.narration import follow_the_game
from pi_app.errors import IllegalAction, MalformedAction
from pi_app.games import load_game
from pi_app.games.cluedo.web.scene import position
from pi_app.games.match import Header, Match
from pi_app.games.randomness import RandomStreams
from pi_app.prompts import Ask

SEATS = (1, 2, 3, 4)


def twins(seed, observer, suggestions=6, attempt=0, seats=SEATS):
    """Two records with the same public actions and the dice that a table with this seed rolls.
    They differ in the envelope, in any row, in the other seats' hands and in what those see."""
    game, streams, rng = load_game("cluedo"), RandomStreams(seed), Random(f"{seed}/{attempt}")
    match = Match(Header(game, seats))
    match.deal(rng)
    while sum(a["do"] == "suggest" for a in match.actions) < suggestions or (
        match.actions[-1]["do"] != "end"
    ):
        intent = game.bots["novice"](match.view(match.status.to_act), rng)
        if intent["do"] == "accuse":
            return twins(seed, observer, suggestions, attempt + 1, seats)
        match.play(intent, streams.stream(1, "dice", len(match.actions)))

    twin = match
    for _ in range(400):
        twin = _redealt(twin, observer, rng) or twin
        if twin.state.envelope != match.state.envelope and rng.random() < 0.02:
            break
    assert twin.state.envelope != match.state.envelope
    assert twin.view(observer) == match.view(observer)
    return match.record(), twin.record()


def _redealt(match, observer, rng):
    deal = copy.deepcopy(dict(match.actions[0]))
    piles = [deal["envelope"], *(h for seat, h in deal["hands"].items() if int(seat) != observer)]
    one, other = rng.sample([*piles, deal["row"]] if "row" in deal else piles, 2)
    i, j = rng.randrange(len(one)), rng.randrange(len(other))
    one[i], other[j] = other[j], one[i]
    twin = Match(match.header)
    try:
        twin.apply(match.game.rules.read(deal))
        for action in match.actions[1:]:
            unseen = action["do"] in ("show", "peek") and twin.view(None).public.player != observer
            if unseen and twin.status.to_act == action["seat"]:
                action = rng.choice(match.game.rules.legal(twin.state))
            twin.apply(action)
    except (IllegalAction, MalformedAction):
        return None
    return twin if twin.view(observer) == match.view(observer) else None


class Witness:
    """Notes every picture that reaches some screens and every change of the lights, with times."""

    def __init__(self, table, screens):
        self.table, self.screens = table, screens
        self.notes = []
        self._last = {}
        table.bench.watch(self.look)
        self.look()

    def look(self):
        bench = self.table.bench
        seen = {screen: bench.screen(screen).pixels() for screen in self.screens}
        for what, now in (seen | {"lights": bench.colours()}).items():
            if now != self._last.get(what):
                self._last[what] = now
                self.notes.append((round(self.table.now, 3), what, now))

    def read_the_menu(self, seat):
        """Opens each item, leafs through it and closes it, without changing anything."""
        table = self.table
        table.hold(seat, "right")
        for _ in table.page(seat).prompt.choices:
            if isinstance(table.page(seat).prompt.choices[table.page(seat).cursor].then, Ask):
                table.press(seat, "ok")
                for _ in table.page(seat).prompt.choices[1:]:
                    table.press(seat, "right")
                table.hold(seat, "left")
            table.press(seat, "right")
        table.hold(seat, "right")


class Onlookers:
    """Notes all that reaches some screens, the lights, the buzzer, the narrator and the pages."""

    def __init__(self, table, screens):
        self.table, self.eyes, self.spoken = table, Witness(table, screens), []
        follow_the_game(table.emulation.service, lambda said: self.spoken.append((table.now, said)))
        table.settle()

    def notes(self):
        view, tones = self.table.scene.view, list(self.table.bench.buzzer.notes)
        pages = view, position(view), self.table.scene.game.story(view)
        return list(self.eyes.notes), list(self.spoken), tones, pages
