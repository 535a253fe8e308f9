"""What the narrator is given to say, at a table that is played by its buttons."""

import tomllib
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pi_app
from pi_app.app.narration import follow_the_game
from pi_app.games import game_ids, load_game
from pi_app.narrator.script import speakable
from pi_app.table.events import Speaking
from pi_app.words import Words
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record
from tests.support.twins import twins

SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}


class Ear:
    def __init__(self, table):
        self.passages = []
        follow_the_game(table.emulation.service, lambda p: self.passages.append((table.now, p)))
        table.settle()

    def take(self):
        passages, self.passages = self.passages, []
        return [said for _, p in passages for said in (*p.sentences, p.call) if said]


def test_it_tells_a_suggestion_and_calls_whoever_must_answer(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    ear = Ear(table)
    ear.take()

    table.enact(SUGGESTION)

    said = ear.take()
    assert said[0] == "Miss Scarlett suggests Mrs White, with the Rope, in the Lounge."
    assert said[-1] == "Over to Colonel Mustard."


def test_a_roll_does_not_call_the_roller_again(evening):
    table = evening(cluedo_record())
    ear = Ear(table)
    assert ear.take()[-1] == "Over to Miss Scarlett."

    table.enact({"do": "roll", "seat": RED})

    assert [said.split()[2] for said in ear.take()] == ["rolls"]


def test_it_never_names_the_card_that_is_shown(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION))
    ear = Ear(table)
    ear.take()

    table.enact({"do": "show", "seat": YELLOW, "card": "rope"})

    assert ear.take() == ["Colonel Mustard shows Miss Scarlett a card.", "Over to Miss Scarlett."]


@pytest.mark.parametrize("board", ["paper", "screen"])
def test_orders_to_hands_are_spoken_on_paper_alone(evening, board):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), f'[table]\nboard = "{board}"')
    ear = Ear(table)
    ear.take()

    table.enact(SUGGESTION)

    chores = table.scene.game.chores(table.scene.view)
    orders = {speakable(Words("en", marks=False).say(chore)) for chore in chores}
    assert len(orders) == 1
    assert orders & set(ear.take()) == (orders if board == "paper" else set())


@pytest.mark.parametrize(
    ("board", "said"),
    [
        ("paper", "Move Miss Scarlett to the Lounge."),
        ("screen", "Miss Scarlett goes from H25 into the Lounge."),
    ],
)
def test_a_move_is_said_once(evening, board, said):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]), f'[table]\nboard = "{board}"')
    ear = Ear(table)
    ear.take()

    table.enact(RED_IN_THE_LOUNGE[1])

    assert ear.take() == [said]


@pytest.mark.parametrize("game", [*map(load_game, game_ids())], ids=game_ids())
def test_what_a_game_leaves_to_its_orders_is_in_its_catalogue(game):
    catalogue = Path(pi_app.__file__).parent / "games" / game.id / "words" / "en.toml"
    story = tomllib.loads(catalogue.read_text(encoding="utf-8"))["story"]

    assert game.said_by_chores <= {f"story.{key}" for key in story}


@pytest.mark.parametrize(("pace", "waits"), [("normal", True), ("fast", False)])
def test_a_bot_waits_until_the_narrator_has_finished(evening, pace, waits):
    record = cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION, bots=[YELLOW])
    table = evening(record[:-1], f'[table]\npace = "{pace}"')
    table.settle = lambda: table.wait(0.5)  # to settle is to wait for the bot
    table.enact(SUGGESTION)

    table.emulation.service.post(Speaking(60))
    table.wait(20)
    assert (table.record()[-1]["do"] == "suggest") == waits

    table.emulation.service.post(Speaking(0))
    table.wait(1)
    assert table.record()[-1]["do"] == "show"


def test_after_skipping_ahead_it_asks_once_for_the_board_to_be_put_right(evening):
    table = evening(cluedo_record(bots=[2, 3]), '[table]\npace = "slow"')
    ear, settle = Ear(table), table.settle
    table.settle = lambda: table.wait(0.5)
    while table.status.to_act == RED:
        table.wait(2)
        table.play_like_novices(Random(1), actions=1)
    table.wait(1)
    table.press(RED, "ok")
    table.choose(RED, "Skip ahead")
    table.settle = settle
    table.settle()
    table.play_like_novices(Random(1), actions=5)

    skips = [p for _, p in ear.passages if "We have skipped ahead" in " ".join(p.sentences)]
    assert [passage.interrupts for passage in skips] == [True]


def test_it_speaks_the_tables_language(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), '[table]\nlanguage = "fr"')
    ear = Ear(table)

    table.enact(SUGGESTION)

    assert {passage.language for _, passage in ear.passages} == {"fr"}
    assert ear.take()[-1] == "À vous, Colonel Moutarde."


def test_a_muted_table_says_nothing(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), "[sound]\non = false")
    ear = Ear(table)

    table.enact(SUGGESTION)

    assert ear.take() == []


def test_after_a_pause_it_says_whose_turn_it_is(evening):
    table = evening(cluedo_record())
    ear = Ear(table)
    table.menu(YELLOW, "Pause")
    ear.take()

    table.press(YELLOW, "ok")

    assert ear.take() == ["Over to Miss Scarlett."]


def test_a_game_that_is_resumed_is_not_told_again(evening):
    table = evening(cluedo_record())
    table.play_like_novices(Random(1), actions=12)
    table.restart()
    ear = Ear(table)

    table.choose(RED, "Continue")

    assert [said for said in ear.take() if not said.startswith("Over to")] == []


def test_an_undo_cuts_the_narrator_short_and_the_next_move_is_told(evening):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]))
    ear = Ear(table)
    ear.take()
    table.enact(RED_IN_THE_LOUNGE[1])
    told = ear.take()

    table.menu(RED, "Take it back")

    assert ear.passages[0][1].interrupts
    assert ear.take() == ["Scarlett takes it back", "Put the pieces back:", "Scarlett: H25"]
    table.enact(RED_IN_THE_LOUNGE[1])
    assert next(said for said in told if "Lounge" in said) in ear.take()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(2))
def test_games_that_differ_only_in_secrets_sound_the_same(evening, seed):
    heard = []
    for record in twins(seed, observer=RED):
        table = evening(record[:2], seed=seed)
        ear = Ear(table)
        for action in record[2:]:
            table.enact(action)
        heard.append([(round(at, 3), passage) for at, passage in ear.passages])

    assert heard[0] == heard[1]
    assert len(heard[0]) > 20


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("[[h@l'oU]] rolls 3.", "h l'oU rolls 3."),
        ('<audio src="x"/>Zoë wins!', "audio src x Zoë wins!"),
        ("\x0120SAnn\nBob", "20SAnn Bob"),
        ("Plum → Green → Plum", "Plum, Green, Plum"),
        ("L’Anne-Marie\xa0: oui", "L’Anne-Marie : oui"),
    ],
)
def test_markup_and_signs_are_left_out(text, spoken):
    assert speakable(text) == spoken


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text())
def test_any_text_becomes_one_plain_line(text):
    spoken = speakable(text)

    assert spoken.isprintable()
    assert not set(spoken) & set("[]<>&\\")
    assert speakable(spoken) == spoken
