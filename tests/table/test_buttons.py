"""The buttons never change meaning, and a slip is cheap."""

from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record

SUGGESTION = {"do": "suggest", "seat": 1, "suspect": "white", "weapon": "rope"}
SHOW = {"do": "show", "seat": 2, "card": "rope"}


def test_left_and_right_wrap(evening):
    table = evening()
    table.press(RED, "left")
    assert table.choice(RED) == "Give my name"
    table.press(RED, "right")
    assert table.choice(RED) == "Join"


def test_a_press_is_drawn_on_the_down_edge(evening):
    table = evening()
    table.edge(RED, "right", down=True)
    table.wait(0.006)

    assert table.choice(RED) == "Français"


def test_a_press_that_becomes_a_hold_puts_the_cursor_back(evening):
    table = evening()
    before = table.screen(RED)
    table.hold(RED, "right")
    assert table.screen(RED).text[0] == "Menu"
    table.hold(RED, "right")
    assert table.screen(RED) == before
    table.hold(RED, "left")
    assert table.screen(RED) == before


def test_backing_out_restores_exactly_what_there_was(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    trail = []
    for label in ("Suggest", "Plum", "Rope"):
        table.point_at(RED, label)
        trail.append(table.screen(RED))
        table.press(RED, "ok")

    for screen in reversed(trail):
        table.hold(RED, "left")
        assert table.screen(RED) == screen


def test_a_double_press_answers_one_question(evening):
    table = evening()
    table.press(RED, "ok", settle=False)
    table.press(RED, "ok")

    assert table.screen(RED).text[0] == "Pick a game"


def test_a_prompt_that_arrives_unasked_is_deaf_for_a_moment(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE, SUGGESTION, SHOW))
    table.choose(RED, "End", settle=False)
    asked = table.screen(YELLOW)
    table.press(YELLOW, "ok", settle=False)
    table.press(YELLOW, "right", settle=False)
    assert table.screen(YELLOW) == asked

    table.settle()
    table.press(YELLOW, "ok")
    assert table.record()[-1]["do"] == "roll"


def test_a_new_prompt_leaves_an_open_menu_open(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    table.hold(YELLOW, "right")
    table.point_at(YELLOW, "Settings")
    table.enact(SUGGESTION)

    assert table.choice(YELLOW) == "Settings"
    assert "your turn" in table.says(YELLOW)


def test_the_menu_opens_while_the_dice_tumble(evening):
    table = evening(cluedo_record())
    table.choose(RED, "Roll", settle=False)
    assert table.scene.rolling
    table.edge(WHITE, "right", down=True)
    table.wait(0.61)

    assert table.screen(WHITE).text[0] == "Menu"
    assert table.scene.rolling
