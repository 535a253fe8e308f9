"""A seat's menu: its submenus, its story, and the time for which it shows a secret."""

import pytest

from pi_app.games import load_game
from pi_app.games.simulation import seat_bots, simulate
from pi_app.table.effects import Refused
from pi_app.table.story import TurnStarts, turn_of_each
from tests.support.evening import RED, RED_IN_THE_LOUNGE, WHITE, YELLOW, cluedo_record
from tests.support.people import PHONES, seated, story


@pytest.fixture
def on_a_phone(evening):
    table = evening(settings=PHONES)
    (ada,) = seated(table, "Ada")
    ada.choose("Cluedo", "Start")
    ada.menu()
    return table, ada


@pytest.mark.parametrize("large", [False, True])
def test_the_top_menu_is_short_and_shows_several_items(evening, large):
    table = evening(cluedo_record())
    if large:
        table.menu(RED, "Large text")
        table.hold(RED, "right")
    table.hold(RED, "right")

    assert len(table.page(RED).prompt.choices) <= 7
    assert {"My cards", "My notebook", "What happened"} <= set(table.screen(RED).text)


def test_released_picks_find_their_choices_and_come_back_to_the_top(on_a_phone):
    table, ada = on_a_phone
    ada.pick("language", "fr", "level", "odds", "table", "sound.on", "False", "back")
    assert (ada.page.prompt.id, ada.page.language, table.settings.sound.on) == ("menu", "fr", False)
    ada.pick("help")
    ada.send("back")
    ada.pick("pause")
    assert table.scene.paused and not ada.view.in_menu


def test_a_submenus_way_back_cannot_be_picked_from_above(on_a_phone):
    with pytest.raises(Refused):
        on_a_phone[1].pick("back")


@pytest.mark.parametrize(
    ("setting", "seconds"), [("10 seconds", 10), ("2 minutes", 120), ("Never", 20 * 60)]
)
def test_a_secret_stays_open_for_as_long_as_its_player_has_set(evening, setting, seconds):
    table = evening()
    table.start("Cluedo", RED, YELLOW)
    table.menu(RED, "Hiding secrets", setting)
    table.restart()
    table.choose(RED, "Continue")
    table.menu(YELLOW, "My cards")
    table.menu(RED, "My cards")

    table.wait(seconds - 1)
    assert [table.page(seat).prompt.secret for seat in (RED, YELLOW)] == [True, False]
    table.wait(1)
    assert not table.page(RED).prompt.secret


def test_a_secret_that_timed_out_reopens_where_it_was_and_one_that_was_left_does_not(evening):
    def place():
        return table.page(RED).prompt.id, table.page(RED).cursor

    table = evening(cluedo_record())
    table.menu(RED, "My notebook")
    start = place()
    for button in ("right", "ok", "right"):
        table.press(RED, button)
    deep = place()
    table.wait(11)
    assert place()[0] == "menu"
    table.press(RED, "ok")
    assert place() == deep != start

    table.hold(RED, "left")
    table.press(RED, "ok")
    assert place() == start


def test_a_released_pick_starts_from_the_top_of_a_secret_that_reopened_further_down(on_a_phone):
    table, ada = on_a_phone
    ada.pick("notebook", "suspects")
    table.wait(11)
    ada.pick("notebook", "weapons", "rope")
    assert "Rope" in ada.says()


def test_the_story_numbers_its_turns_even_after_an_undo(evening):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE))
    table.menu(RED, "Take it back")
    table.enact(RED_IN_THE_LOUNGE[1])
    table.enact({"do": "end", "seat": 1})
    table.enact({"do": "roll", "seat": 2})
    table.menu(WHITE, "What happened")

    assert table.choice(WHITE) == "Turn 2"
    table.press(WHITE, "left")
    assert table.choice(WHITE).startswith("Turn 1 (")
    numbered = [line for line in story(table) if line.startswith("Turn")]
    assert [line.split(" rolls")[0] for line in numbered] == [
        "Turn 1: Miss Scarlett",
        "Turn 2: Colonel Mustard",
    ]


def test_the_storys_turns_are_those_that_a_notebook_cites():
    game = load_game("cluedo")
    match = simulate(game, seat_bots(game, ["novice"] * 3), 1)
    view = match.view(None)
    events = game.story(view)
    turns = turn_of_each(len(events), TurnStarts().of(match, len(match.actions)), ())

    told = [turn for turn, event in zip(turns, events, strict=True) if "suggest" in event.key]
    cited = [event.turn for event in view.public.history if type(event).__name__ == "Suggested"]
    assert told == cited != []


def test_pods_with_no_player_speak_the_language_of_those_who_play(evening):
    table = evening()
    table.start("Cluedo")
    table.menu(RED, "Language", "Français")

    assert {table.page(screen).language for screen in range(7)} == {"fr"}
