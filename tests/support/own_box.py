"""A table with a card reader, a tag on everything, and people who brought their own Cluedo box."""

from random import Random

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.games.cluedo.rules.state import Phase
from pi_app.store.tags import TagFile
from tests.support.evening import DEAL, RED, YELLOW, Evening, replayed

TAGS = {thing.id: f"0A00C0DE{number:02X}" for number, thing in enumerate(GAME.things)}
SETTINGS = '[reader]\nkind = "rdm6300"\n[table]\nlessons = false\n'
HANDS = {int(seat): hand for seat, hand in DEAL["hands"].items()}
SET_UP = {"do": "set_up", "sizes": dict.fromkeys("123", 6), "weapons": DEAL["weapons"]}
RECORD = [
    {
        "format": 1,
        "game": "cluedo",
        "seats": [1, 2, 3],
        "bots": {"3": "novice"},
        "options": {"real_cards": True, "own_board": True},
    },
    SET_UP,
]


def swapped(*pairs):
    other = dict(pairs) | {b: a for a, b in pairs}
    return {seat: [other.get(card, card) for card in hand] for seat, hand in HANDS.items()}


class OwnBox(Evening):
    def __init__(self, folder, record, seed):
        (folder / "state").mkdir(parents=True, exist_ok=True)
        TagFile(folder / "state").write({tag: thing for thing, tag in TAGS.items()})
        super().__init__(folder, record, SETTINGS, seed)

    def begin(self, *options):
        """Red and yellow play, and a bot fills the third seat."""
        for seat in (RED, YELLOW):
            self.choose(seat, "Join")
        self.choose(RED, "Cluedo", "Options", *options, "Done", "Start")

    def read_notices(self):
        for seat in (RED, YELLOW):
            while self.page(seat).prompt.id == "notice":
                self.press(seat, "ok")

    def asked(self, prompt_id):
        showing = {self.page(seat).prompt.id: seat for seat in (YELLOW, RED)}
        assert prompt_id in showing, [self.says(seat) for seat in (RED, YELLOW)]
        return showing[prompt_id]

    def tap_cards(self, cards):
        for card in cards:
            self.tap(TAGS[f"cluedo.card.{card}"])

    def enter_hands(self, hands):
        self.choose(RED, "They are dealt")
        for seat, hand in hands.items():
            self.tap_cards(hand)
            if seat in self.match.header.bots:
                self.choose(self.asked("bot_hand.full"), "Done")
            else:
                self.choose(seat, "Check my hand", "Yes")

    def play_on(self, take):
        """To the end. People decide as novices would, and `take` makes it happen."""
        rng = Random(1)
        for _ in range(3000):
            if self.status.over:
                assert replayed(self.match.record()).state == self.match.state
                return
            seat, public = self.status.to_act, self.match.state.public
            if seat not in self.match.header.bots:
                take(GAME.bots["novice"](self.match.view(seat), rng))
            elif public.phase is Phase.VERDICT:
                self.choose(self.asked("verdict"), "It is right")
            else:
                self.wait(2)
        raise AssertionError("the game does not end")

    def by_tag(self, action):
        if action["do"] == "show":
            self.tap_cards([action["card"]])
        elif action["do"] == "suggest":
            self.tap(TAGS[f"cluedo.piece.{action['suspect']}"])
            self.tap(TAGS[f"cluedo.piece.{action['weapon']}"])
            self.choose(action["seat"], "Ask the table")
        else:
            self.enact(action)
        assert action.items() <= self.last_of(action).items()

    def last_of(self, action):
        kind = action["do"], action["seat"]
        return next(a for a in reversed(self.match.actions) if (a["do"], a.get("seat")) == kind)

    def by_hand(self, action):
        """A roll of the family's own dice, which reaches a room more often than not."""
        if action["do"] == "roll":
            here, turn = self.match.state.public.place, self.status.turn
            rooms = [room for room in CARDS[12:] if room != here]
            place = Random(turn).choice([*rooms, "corridor"])
            action = {"do": "walk", "seat": action["seat"], "place": place}
        self.enact(action)
