"""A Cluedo table for tests: a known deal, pawns put where a test needs them, and bot games."""

from dataclasses import replace
from functools import cache
from random import Random

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS, WEAPONS
from pi_app.games.match import Header, Match
from pi_app.prompts import Ask, Play
from pi_app.words import Words

RED, YELLOW, WHITE, GREEN, BLUE, PURPLE = SIX = (1, 2, 3, 4, 5, 6)
RULES = GAME.rules
SOLUTION = ("plum", "rope", "hall")
say = Words("en").say


def dealing(seats=(RED, YELLOW, WHITE), envelope=SOLUTION):
    """Three seats get these hands:

    red     scarlett green candlestick spanner kitchen billiard_room
    yellow  mustard peacock revolver lounge ballroom library
    white   white dagger lead_pipe dining_room conservatory study
    """
    deck = [card for card in CARDS if card not in envelope]
    hands = {str(seat): deck[index :: len(seats)] for index, seat in enumerate(seats)}
    weapons = dict(zip(WEAPONS, ROOMS, strict=False))
    return {"do": "deal", "envelope": list(envelope), "hands": hands, "weapons": weapons}


class Evening(Match):
    def __init__(self, pawns=None, seats=(RED, YELLOW, WHITE), envelope=SOLUTION):
        super().__init__(Header(GAME, seats))
        self.apply(RULES.read(dealing(seats, envelope)))
        self.arrange(pawns={**self.public.pawns, **(pawns or {})})

    @property
    def public(self):
        return self.state.public

    def arrange(self, **facts):
        self.states[-1] = replace(self.state, public=replace(self.public, **facts))

    def do(self, kind, **details):
        self.apply(RULES.read({"do": kind, "seat": self.status.to_act, **details}))
        return self

    def roll(self, total):
        return self.do("roll", dice=[total // 2, total - total // 2])

    def move(self, total, to):
        return self.roll(total).do("move", to=to)

    def suggest(self, suspect, weapon):
        return self.do("suggest", suspect=suspect, weapon=weapon)

    def accuse(self, suspect="green", weapon="dagger", room="study"):
        return self.do("accuse", suspect=suspect, weapon=weapon, room=room)

    def stroll(self):
        """A turn in which nothing much happens."""
        return self.roll(2).do("move", to=self.public.reach.squares[0]).do("end")

    def kinds(self):
        return {action["do"] for action in RULES.legal(self.state)}

    def destinations(self):
        return {action["to"] for action in RULES.legal(self.state)}

    def prompt(self, *path, seed=0):
        """The acting seat's prompt, after picking the choices with these ids."""
        prompt = GAME.ask(self.view(self.status.to_act), Random(seed))
        for step in path:
            prompt = choice(prompt, step).then.prompt()
        return prompt


def choice(prompt, id):
    return next(choice for choice in prompt.choices if choice.id == id)


def ids(prompt):
    return [choice.id for choice in prompt.choices]


def plays(prompt):
    """Every action that a dialogue can end in."""
    for option in prompt.choices:
        if isinstance(option.then, Play):
            yield option.then.action
        elif isinstance(option.then, Ask):
            yield from plays(option.then.prompt())


def play_out(match, rng, rashness=0.0):
    """Novices finish the game. Now and then a rash one accuses at random."""
    while not match.status.over:
        assert match.status.turn < 1000, "The bots are wandering."
        seat = match.status.to_act
        action = GAME.bots["novice"](match.view(seat), rng)
        if action["do"] == "end" and rng.random() < rashness:
            action = {"do": "accuse", "seat": seat, "suspect": "green", "weapon": "candlestick"}
            action["room"] = rng.choice(ROOMS)
        match.play(action, rng)
    return match


@cache
def bot_game(seed, rashness=0.0):
    """Three to six seats, by the seed."""
    rng = Random(seed)
    match = Match(Header(GAME, tuple(sorted(rng.sample(SIX, 3 + seed % 4)))))
    match.deal(rng)
    return play_out(match, rng, rashness)


@cache
def game_for_two(seed):
    rng = Random(seed)
    match = Match(Header(GAME, (YELLOW, BLUE)))
    match.deal(rng)
    return play_out(match, rng)
