"""Setting up Quintet positions by name, and playing on from them through the real rules."""

from dataclasses import replace
from functools import cache
from random import Random
from types import SimpleNamespace

from pi_app import prompts
from pi_app.games.match import Header, Match
from pi_app.games.protocol import PromptContext
from pi_app.games.quintet import GAME
from pi_app.games.quintet.rules.board import PLACES
from pi_app.games.quintet.rules.position import Phase, Position
from pi_app.games.quintet.rules.referee import State
from pi_app.seats import SEATS
from pi_app.words import Words

RULES = GAME.rules
RED, YELLOW, WHITE, GREEN, BLUE, PURPLE = SEATS
APART = {RED: "A3 A3", YELLOW: "B3 B3", WHITE: "C3 C3", GREEN: "D3 D3", BLUE: "E3 E3"}
COLOURS = dict(zip(["red", "yellow", "white", "green", "blue"], SEATS, strict=False))


class Play:
    def __init__(self, state=None):
        self.state = state or RULES.start(SEATS, {})

    @property
    def status(self):
        return RULES.status(self.state)

    @property
    def to_act(self):
        return self.status.to_act

    @property
    def view(self):
        return RULES.view(self.state, self.to_act)

    @property
    def due(self):
        (kind,) = {action["do"] for action in RULES.legal(self.state)}
        return kind

    @property
    def moves(self):
        return {" ".join(map("-".join, a["moves"])) for a in RULES.legal(self.state)}

    def pawns(self, seat):
        return " ".join(RULES.pawns(self.view)[seat])

    def do(self, kind, **details):
        action = RULES.read({"do": kind, "seat": self.to_act, **details})
        self.state = RULES.apply(self.state, action)
        return self

    def draw(self, *faces):
        for face in faces:
            self.roll(face)
        return self

    def roll(self, *dice):
        return self.do("roll", dice=dice)

    def move(self, steps):
        return self.do("move", moves=[step.split("-") for step in steps.split()])

    def order(self, *circle):
        return self.do("order", circle=circle)

    @property
    def chores(self):
        return GAME.chores(RULES.view(self.state, None))

    def context(self, paper, level=None):
        chores = self.chores if paper else ()
        return PromptContext(paper, chores, level and SimpleNamespace(level=level))

    def ask(self, level=None, paper=False):
        return GAME.decision(self.view, Random(0), self.context(paper, level))

    def watch(self, seat, paper=False, awaits_ok=False):
        context = replace(self.context(paper), awaits_ok=awaits_ok)
        return GAME.watching(RULES.view(self.state, None), seat, context)


def board(turn=RED, **places):
    """Purple is the sixth player, the order is seat order, and pawns not named are at home."""
    named = APART | {COLOURS[colour]: names for colour, names in places.items()}
    pawns = [tuple(sorted(PLACES[p] for p in named.get(seat, "").split())) for seat in range(7)]
    circle = tuple(seat for seat in SEATS if pawns[seat])
    return Play(State(Position(Phase.ROLL, turn, PURPLE, tuple(pawns), circle, (), turn, None)))


def new_order(**places):
    """Red has just killed one of Yellow's pawns in A5, and Purple must set the order."""
    play = board(**places)
    red, yellow = (play.pawns(seat).split() for seat in (RED, YELLOW))
    assert len(red) < 2 and len(yellow) < 2, "Each needs a spare pawn for the murder."
    places |= {"red": " ".join([*red, "A1"]), "yellow": " ".join([*yellow, "A5"])}
    return board(**places).roll(1, 3).move("A1-A5")


def duel(survivors=2):
    """Red has won the first phase, and Purple is about to roll."""
    red = "A1 C1" if survivors == 2 else "A1"
    return board(red=red, yellow="A5", white="", green="", blue="").roll(1, 3).move("A1-A5")


@cache
def bot_game(seed):
    rng = Random(seed)
    match = Match(Header(GAME, SEATS))
    while not match.status.over:
        assert len(match.actions) < 5000
        match.play(GAME.bots["novice"](match.view(match.status.to_act), rng), rng)
    return match


def positions(games, kind=None):
    """Each position of some bot games in which someone must act."""
    plays = (Play(state) for seed in range(games) for state in bot_game(seed).states[:-1])
    return [play for play in plays if kind in (None, play.due)]


def routes(prompt, presses=0):
    """Each action that a dialogue can end in, with the presses that it takes."""
    for index, choice in enumerate(prompt.choices):
        steps = (index - prompt.start) % len(prompt.choices)
        cost = presses + min(steps, len(prompt.choices) - steps) + 1
        if isinstance(choice.then, prompts.Ask):
            yield from routes(choice.then.prompt(), cost)
        elif isinstance(choice.then, prompts.Play):
            yield choice.then.action, cost


def said(phrases, language="en"):
    return [" ".join(Words(language).say(phrase).split()) for phrase in phrases]
