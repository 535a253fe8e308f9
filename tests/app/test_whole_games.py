"""Whole games, by button edges alone. The players know only what their screens and lights say."""

import re
from random import Random
from statistics import median

import pytest

from pi_app.seats import SEATS, STYLES
from pi_app.testing import PUBLIC
from tests.support.evening import RED, WHITE, YELLOW, replayed

SUSPECTS = ["Scarlett", "Mustard", "White", "Green", "Peacock", "Plum"]
WEAPONS = ["Dagger", "Candlestick", "Revolver", "Rope", "Pipe", "Spanner"]
ROOMS = ["Kitchen", "Ballroom", "Conserv", "Dining", "Billiard", "Library", "Lounge", "Hall"]
ROOMS += ["Study"]


class Detective:
    """A player with a pencil, who crosses off what they see."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        table.menu(seat, "My cards")
        self.hand = self.cards_on_screen()
        self.crossed_off = set(self.hand)
        table.press(seat, "ok")
        table.hold(seat, "right")

    def cards_on_screen(self):
        body = " ".join(self.table.screen(self.seat).text[1:])
        return {card for card in (*SUSPECTS, *WEAPONS, *ROOMS) if card in body}

    def open(self, cards):
        return [card for card in cards if card not in self.crossed_off]

    def pick(self, cards):
        self.table.choose(self.seat, "|".join(cards))

    def play(self):
        """Answers the screen, and says whether it asked anything."""
        table, seat = self.table, self.seat
        title, choice = table.screen(seat).text[0], table.choice(seat)
        sure = all(len(self.open(cards)) == 1 for cards in (SUSPECTS, WEAPONS, ROOMS))
        if choice == "Show a card":
            table.press(seat, "ok")
            self.pick(self.hand)
        elif choice == "See the card":
            table.press(seat, "ok")
            self.crossed_off |= self.cards_on_screen()
            table.press(seat, "ok")
        elif re.match("(You r|R)olled", title):
            self.pick(self.open(ROOMS))
        elif choice.startswith("Suggest"):
            table.press(seat, "ok")
            self.pick(self.open(SUSPECTS))
            self.pick(self.open(WEAPONS))
            asked = self.cards_on_screen()
            table.press(seat, "ok")
            if "Everyone passes" in table.says(seat):
                for cards in (SUSPECTS, WEAPONS, ROOMS):
                    if (asked - self.hand) & set(cards):
                        self.crossed_off |= set(cards) - asked
        elif sure and choice in ("End turn", "Roll the dice"):
            table.choose(seat, "Accuse")
            for cards in (SUSPECTS, WEAPONS, ROOMS):
                self.pick(self.open(cards))
            table.choose(seat, "Yes")
        elif choice in ("End turn", "Roll the dice", "Place weapons", "Next three", "Done"):
            table.press(seat, "ok")
        else:
            return False
        return True


def hue(colour):
    return tuple(round(part / max(colour), 1) for part in colour) if any(colour) else None


def winner_on(table):
    name = re.search(r"(\w+) wins!", table.says(PUBLIC))
    return name and SUSPECTS.index(name[1]) + 1


@pytest.mark.long
@pytest.mark.parametrize(
    "settings",
    [None, "screens.controller = 'ssd1306'\nlights.chip = 'ws2812b'"],
    ids=["sh1106-sk9822", "ssd1306-ws2812b"],
)
def test_three_people_solve_a_murder(evening, settings):
    table = evening(settings=settings, seed=2 if settings else 1)
    table.start("Cluedo", RED, YELLOW, WHITE)
    players = {seat: Detective(table, seat) for seat in (RED, YELLOW, WHITE)}

    while not winner_on(table):
        cellar = hue(table.lights()["cluedo.cellar"])
        lit_for = next(seat for seat in players if hue(STYLES[seat].led) == cellar)
        assert players[lit_for].play(), table.says(lit_for)
        assert len(table.record()) < 1500

    match = replayed(table.record())
    assert match.status.winner == winner_on(table)
    assert f"{SUSPECTS[match.status.winner - 1]} wins!" in table.says(match.status.winner)
    murder_room = table.lights()[f"cluedo.{match.actions[0]['envelope'][2]}"]
    assert hue(murder_room) == hue(STYLES[match.status.winner].led)


@pytest.mark.long
@pytest.mark.parametrize("people", [SEATS, (YELLOW,)], ids=["six people", "one and bots"])
def test_quintet_is_played_from_the_draw_to_the_duel(evening, people):
    table = evening(seed=3)
    table.start("Quintet", *people)

    while not winner_on(table):
        asked = [seat for seat in people if has_a_choice(table.screen(seat))]
        assert len(asked) == 1, [table.says(seat) for seat in people]
        seat = asked[0]
        if table.choice(seat).startswith("Roll the") and "Duel" not in table.says(seat):
            assert_the_ring_shows_the_pawns(table)
        table.press(seat, "ok")
        assert len(table.record()) < 1500

    winner = replayed(table.record()).status.winner
    assert winner == winner_on(table)
    assert hue(table.lights()["quintet.centre.1"]) == hue(STYLES[winner].led)


def has_a_choice(screen):
    """Looks under the title for the lit bar behind a choice."""
    return any(all(screen.image.getpixel((x, y)) for x in range(3, 18)) for y in range(16, 64))


def assert_the_ring_shows_the_pawns(table):
    scene = table.scene
    occupied = {p for places in scene.game.rules.pawns(scene.view).values() for p in places}
    ring = {name[8:]: c for name, c in table.lights().items() if re.match(r"quintet\.[A-E]", name)}
    assert {room for room, colour in ring.items() if any(colour)} == occupied - {"limbo"}


@pytest.mark.long
@pytest.mark.parametrize(("game", "people", "most"), [("Cluedo", 4, 13), ("Quintet", 6, 5)])
def test_a_turn_takes_few_presses(evening, game, people, most):
    """Every press in a turn counts, those of the player who shows a card included."""
    presses = []
    for seed in range(2):
        table = evening(seed=seed)
        table.start(game, *SEATS[:people])
        presses += table.play_like_novices(Random(seed)).values()

    assert median(presses) <= most
