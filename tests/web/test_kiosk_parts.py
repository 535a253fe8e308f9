"""What the kiosk is sent at a real table, without a browser."""

from pi_app.web.kiosk.parts import kiosk_parts
from pi_app.web.kiosk.release import checksum
from pi_app.words import Words
from tests.support.evening import RED_IN_THE_LOUNGE, cluedo_record


def test_enrolment_is_announced_until_it_ends(evening):
    table = evening(settings='[reader]\nkind = "rdm6300"\n')
    table.press(2, "ok")
    table.menu(2, "The table", "Tags")
    table.press(2, "ok")

    prompt = kiosk_parts(table.scene)["prompt"]
    assert prompt["announcement"] and not prompt["fault"]
    assert prompt["lines"] == ["Tap: Miss Scarlett"]

    table.hold(2, "left")
    assert not kiosk_parts(table.scene)["prompt"]["announcement"]


def test_a_menu_in_the_lobby_leaves_the_board_as_it_is(evening):
    table = evening()
    table.press(1, "ok")

    table.hold(1, "right")
    assert table.says(1).startswith("Menu")
    assert kiosk_parts(table.scene)["scene"]["game"] == "cluedo"

    table.hold(1, "left")
    table.press(1, "right")
    assert kiosk_parts(table.scene)["scene"]["game"] == "quintet"


def test_a_roll_is_shown_only_while_its_player_acts_on_it(evening):
    suggest = {"do": "suggest", "seat": 1, "suspect": "plum", "weapon": "rope"}
    show = {"do": "show", "seat": 2, "card": "rope"}
    actions = [*RED_IN_THE_LOUNGE, suggest, show, {"do": "end", "seat": 1}]

    rolls = [
        kiosk_parts(evening(cluedo_record(*actions[:count])).scene)["roll"] for count in (1, 3, 5)
    ]

    assert rolls == [{"seat": 1, "faces": (4, 4), "place": "banner"}, None, None]


def test_an_accusation_stays_until_the_next_suggestion(evening):
    cards = {"suspect": "green", "weapon": "rope", "room": "hall"}
    accused = [{"do": "accuse", "seat": 1, **cards}, {"do": "roll", "seat": 2, "dice": [6, 6]}]
    asked = [
        {"do": "move", "seat": 2, "to": "lounge"},
        {"do": "suggest", "seat": 2, "suspect": "plum", "weapon": "rope"},
    ]

    before, after = (
        kiosk_parts(evening(cluedo_record(*actions)).scene)["scene"]["position"]["accusation"]
        for actions in (accused, accused + asked)
    )

    assert before == {"seat": 1, "cards": ("green", "rope", "hall"), "wrong": True}
    assert after is None


def test_a_changed_script_is_another_release(tmp_path):
    (tmp_path / "main.js").write_text("one")
    first = checksum(tmp_path)
    (tmp_path / "parts.pyc").write_text("compiled since")
    assert checksum(tmp_path) == first

    (tmp_path / "main.js").write_text("two")
    assert checksum(tmp_path) != first


def test_the_kiosk_lists_the_moves_of_several_bots_that_are_yet_to_be_made(evening):
    table = evening(seed=3)
    table.start("Quintet", 1)
    while table.status.turn < 7:
        table.press(1, "ok")

    lines = kiosk_parts(table.scene)["prompt"]["lines"]
    assert len(lines) > 2
    assert lines == [Words("en").say(order) for order in table.scene.chores[-5:]]
