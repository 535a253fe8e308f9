"""What the kiosk is sent at a real table, without a browser."""

from pi_app.web.kiosk.parts import kiosk_parts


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
