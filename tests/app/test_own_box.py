"""Evenings with the family's own Cluedo box: its cards, its board and its dice."""

from random import Random

import pytest

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.cards import CARDS
from pi_app.games.cluedo.rules.state import Phase
from pi_app.seats import PUBLIC
from pi_app.store.tags import TagFile
from tests.support.evening import DEAL, RED, WHITE, YELLOW, Evening, replayed
from tests.support.twins import Witness

TAGS = {thing.id: f"0A00C0DE{number:02X}" for number, thing in enumerate(GAME.things)}
HANDS = {int(seat): hand for seat, hand in DEAL["hands"].items()}
SET_UP = {"do": "set_up", "sizes": dict.fromkeys("123", 6), "weapons": DEAL["weapons"]}


class OwnBox(Evening):
    def __init__(self, folder, record, seed):
        (folder / "state").mkdir(parents=True, exist_ok=True)
        TagFile(folder / "state").write({tag: thing for thing, tag in TAGS.items()})
        super().__init__(folder, record, '[reader]\nkind = "rdm6300"\n', seed)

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


@pytest.fixture
def own_box(tmp_path):
    tables = []

    def open_one(name="table", record=None, seed=1):
        tables.append(OwnBox(tmp_path / name, record, seed))
        return tables[-1]

    yield open_one
    for table in tables:
        table.close()


@pytest.mark.long
def test_a_whole_game_with_real_cards_by_tag(own_box):
    table = own_box()
    table.begin("Real cards")
    assert "6 each" in table.says(YELLOW)
    table.enter_hands(HANDS)
    assert list(table.match.state.envelope) == DEAL["envelope"]
    table.play_on(table.by_tag)
    assert table.status.winner
    assert table.match.actions[-1]["do"] == "verdict"


@pytest.mark.long
def test_a_whole_game_on_their_own_board_with_real_dice_by_buttons(own_box):
    table = own_box(seed=2)
    table.begin("Own board", "Real dice")
    table.play_on(table.by_hand)
    assert table.match.record()[0]["options"] == {"own_board": True, "real_dice": True}
    assert {"walk", "head", "move"} <= {action["do"] for action in table.match.actions}
    assert table.status.winner


@pytest.mark.long
def test_the_reader_is_unplugged_and_returns(own_box):
    table = own_box()
    table.begin("Real cards", "Own board")
    table.choose(RED, "They are dealt")
    table.tap_cards(HANDS[RED][:3])
    table.bench.unplug_reader()
    table.wait(5)
    assert table.page(RED).prompt.id == "notice"
    table.read_notices()
    for card in HANDS[RED][3:]:
        table.enact({"do": "hold", "seat": RED, "card": card})
    table.choose(RED, "Check my hand", "Yes")
    table.bench.plug_reader()
    table.wait(5)
    table.tap_cards(HANDS[YELLOW])
    table.choose(YELLOW, "Check my hand", "Yes")
    table.read_notices()
    table.tap_cards([HANDS[WHITE][0], *HANDS[WHITE]])
    table.choose(table.asked("bot_hand.full"), "Done")
    assert list(table.match.state.envelope) == DEAL["envelope"]
    table.play_on(lambda a: table.by_hand(a) if a["do"] == "roll" else table.by_tag(a))


def swapped(*pairs):
    other = dict(pairs) | {b: a for a, b in pairs}
    return {seat: [other.get(card, card) for card in hand] for seat, hand in HANDS.items()}


def witnessed(table, hands, shown, screens):
    """Yellow's hand goes in half by buttons. Then red asks, and yellow shows a card by its tag."""
    witness = Witness(table, screens)
    table.choose(RED, "They are dealt")
    table.tap_cards(hands[RED])
    table.choose(RED, "Check my hand", "Yes")
    table.tap_cards(hands[YELLOW][:3])
    for card in hands[YELLOW][3:]:
        table.choose(YELLOW, "Pick a card")
        opened = table.now
        while table.page(YELLOW).prompt.choices[table.page(YELLOW).cursor].id != card:
            table.press(YELLOW, "right")
        table.wait(opened + 9 - table.now)
        table.press(YELLOW, "ok")
    table.choose(YELLOW, "Check my hand", "Yes")
    table.tap_cards(hands[WHITE])
    table.choose(table.asked("bot_hand.full"), "Done")
    if shown:
        table.enact({"do": "walk", "seat": RED, "place": "lounge"})
        table.by_tag({"do": "suggest", "seat": RED, "suspect": "plum", "weapon": "rope"})
        table.by_tag({"do": "show", "seat": YELLOW, "card": shown})
    notes = list(witness.notes)
    table.close()
    return notes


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
TWIN = swapped(("white", "green"), ("rope", "dagger"), ("billiard_room", "hall"))


@pytest.mark.long
def test_entering_hands_and_tapping_cards_tell_the_others_nothing(own_box):
    others = (RED, WHITE, 4, PUBLIC)
    one = witnessed(own_box("one", RECORD), HANDS, "rope", others)
    assert one == witnessed(own_box("two", RECORD), TWIN, "lounge", others)
    assert len(one) > 30


def test_the_witness_would_see_a_difference_on_the_owners_screen(own_box):
    one = witnessed(own_box("one", RECORD), HANDS, None, (YELLOW,))
    assert one != witnessed(own_box("two", RECORD), TWIN, None, (YELLOW,))


def test_nobody_can_tell_which_card_clashed(own_box):
    notes = []
    for card in ("scarlett", "spanner"):
        table = own_box(card, RECORD)
        hands = HANDS | {YELLOW: [card, *HANDS[YELLOW][1:]]}
        notes.append(witnessed(table, hands, None, (RED, WHITE, PUBLIC)))
        assert table.match.state.public.entered is None
        assert table.match.state.envelope is None
    assert notes[0] == notes[1]
