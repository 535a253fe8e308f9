"""Cluedo by buttons: the hand, the notebook, a glance at it, lessons, and a game for two."""

from random import Random
from statistics import median

import pytest

from pi_app.games.cluedo import GAME
from pi_app.games.cluedo.rules.cards import CARDS, ROOMS
from pi_app.games.cluedo.rules.state import View
from pi_app.games.cluedo.ui.phrases import name
from pi_app.testing import PUBLIC
from tests.games.cluedo.evening import RULES, bot_game, game_for_two, say
from tests.support.evening import DEAL, RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record
from tests.support.twins import Witness, twins
from tests.support.two_players import for_two as on_own_board

RED_HAS_PLAYED = [*RED_IN_THE_LOUNGE, {"do": "end", "seat": 1}]
UNANSWERED = {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "dagger"}


def for_two(*actions, row=("green", "rope", "hall", "library")):
    envelope = ["plum", "dagger", "study"]
    rest = [card for card in CARDS if card not in (*envelope, *row, "lounge")]
    hands = {"1": ["lounge", *rest[:6]], "2": rest[6:]}
    deal = {**DEAL, "envelope": envelope, "hands": hands, "row": list(row)}
    return [{"format": 1, "game": "cluedo", "seats": [1, 2]}, deal, *actions]


def named(table, seat):
    return {card for card in CARDS if say(name(card), short=True) in table.says(seat)}


@pytest.mark.parametrize("board", ["paper", "screen"])
def test_everyone_is_offered_their_hand_at_the_deal(evening, board):
    table = evening(cluedo_record(), f'table.board = "{board}"')

    for seat in (RED, YELLOW, WHITE):
        assert "My cards" in table.says(seat)
        table.choose(seat, "My cards")
        assert named(table, seat) == set(DEAL["hands"][str(seat)])


@pytest.mark.parametrize("level", ["Notes", "Odds"])
def test_a_waiting_pod_reads_the_whole_notebook_in_three_presses(evening, level):
    table = evening(cluedo_record(*RED_HAS_PLAYED))
    if level != "Notes":
        table.menu(RED, "^Notebook", level)
        table.hold(RED, "right")
        table.wait(11)
    assert "My notebook" in table.says(RED)

    read = set()
    for button in ("ok", "right", "right"):
        table.press(RED, button)
        read |= named(table, RED)

    assert read == set(CARDS)


@pytest.mark.parametrize(
    ("pace", "way_in"),
    [("slow", ("ok", "ok")), ("wait", ("right", "ok"))],
    ids=["beside Skip ahead", "while a bot's move waits"],
)
def test_the_notebook_takes_four_presses_where_ok_has_other_uses(evening, pace, way_in):
    record = cluedo_record(*RED_IN_THE_LOUNGE, bots=(YELLOW, WHITE))
    table = evening(record, f'table.board = "paper"\ntable.pace = "{pace}"')
    table.choose(RED, "End turn", settle=False)
    table.wait(10 if pace == "wait" else 1)

    read = set()
    for button in (*way_in, "right", "right"):
        table.press(RED, button, settle=False)
        table.wait(0.5)
        read |= named(table, RED)

    assert read == set(CARDS)


def test_a_glance_shows_the_rooms_and_leads_back_to_the_move(evening):
    table = evening(cluedo_record(RED_IN_THE_LOUNGE[0]))
    assert "Kitchen" not in table.says(RED)

    table.press(RED, "left")
    table.press(RED, "ok")
    assert table.page(RED).prompt.secret and named(table, RED) == set(ROOMS)
    assert "✗ Kitchen, mine" in table.says(RED)

    table.press(RED, "ok")
    table.choose(RED, "Lounge", "Suggest", "Plum", "My notebook")
    assert "✗ Candlestick, mine" in table.says(RED)
    table.wait(11)
    assert table.page(RED).prompt.id == "suggest.weapon"


@pytest.mark.long
def test_a_glance_tells_the_others_nothing(evening):
    public, private = [], []
    for record in twins(1, observer=RED, suggestions=3):
        table = evening(record[:2], seed=1, folder=f"twin{len(public)}")
        table.menu(YELLOW, "^Notebook", "Odds")
        table.hold(YELLOW, "right")
        table.wait(11)
        witness, pages, cursors = Witness(table, (RED, PUBLIC, 5)), [], []
        for action in record[2:]:
            if (seat := action["seat"]) != RED and action["do"] in ("move", "suggest"):
                table.choose(seat, *(["Suggest"] * (action["do"] == "suggest")), "My notebook")
                for button in ("right", "right", "ok"):
                    pages.append(table.screen(seat).text)
                    cursors.append((table.now, table.page(seat).cursor))
                    table.press(seat, button)
                if action["do"] == "suggest":
                    table.hold(seat, "left")
            table.enact(action, witness.look)
        public.append((witness.notes, cursors))
        private.append(pages)

    assert public[0] == public[1]
    assert private[0] != private[1]


def test_an_unanswered_question_earns_a_look_at_the_row(evening):
    table = evening(for_two(*RED_IN_THE_LOUNGE, UNANSWERED))
    table.choose(RED, "Look at the row")
    assert "Green" not in table.says(RED)

    table.choose(RED, "See the card")
    assert table.page(RED).prompt.secret and "Green" in table.says(RED)
    assert "card 1" in table.says(YELLOW) and "Green" not in table.says(YELLOW)
    table.choose(RED, "Hide it", "End turn")
    table.menu(RED, "My notebook")
    assert "✗ Green, in the row" in table.says(RED)
    told = [say(GAME.story(table.match.view(seat))[-1]) for seat in (RED, YELLOW)]
    assert told == [
        "Miss Scarlett looks at card 1 of the row: Reverend Green.",
        "Miss Scarlett looks at card 1 of the row.",
    ]


def test_taking_back_the_end_of_a_turn_earns_no_second_look(evening):
    table = evening(for_two(*RED_IN_THE_LOUNGE, UNANSWERED))
    table.choose(RED, "Look at the row", "End turn")
    table.menu(RED, "Take it back")
    table.restart()
    table.choose(RED, "Continue", "See the card")

    assert "Green" in table.says(RED)
    assert [action.get("do") for action in table.record()[-2:]] == ["suggest", "peek"]


def test_those_who_wait_read_where_the_weapons_go_as_one_list(evening):
    table = evening(cluedo_record(), 'table.board = "paper"')

    (line,) = table.page(YELLOW).prompt.lines
    assert say(line).startswith("Dagger: Study, Candlestick: Hall, ")


def test_the_order_of_the_row_shows_to_nobody_else(evening):
    notes = []
    for row in ("green", "rope", "hall", "library"), ("library", "hall", "rope", "green"):
        table = evening(for_two(*RED_IN_THE_LOUNGE, UNANSWERED, row=row), folder=row[0])
        witness = Witness(table, (YELLOW, PUBLIC, 5))
        table.choose(RED, "Look at the row", "See the card", "Hide it", "End turn")
        witness.read_the_menu(YELLOW)
        notes.append(witness.notes)

    assert notes[0] == notes[1]


@pytest.mark.long
def test_two_people_play_to_the_end_in_few_presses(evening):
    table = evening(for_two())

    presses = table.play_like_novices(Random(1))

    assert any(action.get("do") == "peek" for action in table.record())
    assert median(presses.values()) <= 13
    assert f"{say(name(CARDS[table.status.winner - 1]), short=True)} wins!" in table.says(RED)


@pytest.mark.parametrize("seed", range(4))
def test_lessons_are_few_at_a_time_and_follow_from_public_facts(seed):
    match = bot_game(seed) if seed else game_for_two(1)
    everything = set()
    for seat in match.header.seats:
        taught = []
        for state in match.states:
            due = GAME.lessons(RULES.view(state, seat))
            blind = View(state.public, seat)
            assert GAME.lessons(blind) == due
            fresh = [lesson.id for lesson in due if lesson.id not in taught]
            assert len(fresh) <= 2
            taught += fresh
        assert taught[0] == "goal"
        assert ("row" in taught) == (not seed)
        assert len(taught) >= 3
        everything |= set(taught)
    assert {"move", "suggest", "show", "notebook"} <= everything


def test_a_first_game_on_an_own_board_says_why_rooms_matter():
    match = on_own_board()

    assert "move" in [lesson.id for lesson in GAME.lessons(match.view(RED))]


def test_a_first_game_explains_the_case_once(evening):
    table = evening(cluedo_record(), lessons=True)
    assert "envelope" in table.says(RED)

    table.choose(RED, "Roll the dice")
    assert "Head for a room" in table.says(RED)
    table.choose(RED, "Lounge")
    assert "envelope" not in table.says(RED)
