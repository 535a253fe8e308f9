"""Strings as people buy them, on a running table whose emulated string has its own ideas."""

from itertools import permutations

import pytest

from pi_app.cli import main
from pi_app.config.settings import LightSettings, Settings
from pi_app.devices.led_layout import route
from pi_app.doctor.colours import ColourFinder
from pi_app.doctor.emulated_operator import EmulatedOperator
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.guided_loop import run_guided_test
from tests.support.evening import RED, RED_IN_THE_LOUNGE, YELLOW, cluedo_record
from tests.support.screens import assert_fits

ORDERS = ["".join(order) for order in permutations("rgb")]
SWAPPED = '[lights]\nswap_boards = true\nsegments = ["dice", "quintet", "cluedo"]\n'
BOX = ("hall", "study", "library", "billiard_room", "conservatory")
BOX += ("ballroom", "kitchen", "dining_room", "lounge")


def seen(table):
    (colour,) = set(table.bench.colours())
    (name,) = (name for name, value in zip(("Red", "Green", "Blue"), colour, strict=True) if value)
    return name


def lit(table):
    return [number for number, colour in enumerate(table.bench.colours(), 1) if any(colour)]


def open_the_finder(table):
    table.menu(RED, "The table", "Fix the colours")
    table.wait(0.5)


def answer(table, pod, label):
    while label not in table.choice(pod):
        table.press(pod, "right")
    table.press(pod, "ok")
    table.wait(0.5)


@pytest.mark.parametrize("chip", ["sk9822", "ws2812b"])
def test_two_answers_from_another_pod_find_each_colour_order(evening, chip):
    table = evening(settings=f'lights = {{chip = "{chip}", brightness = 0}}')
    for order in ORDERS:  # each search starts from the order that the last one left
        table.bench.strip.order = order
        open_the_finder(table)
        answer(table, YELLOW, seen(table))
        answer(table, YELLOW, seen(table))
        assert f"now {order}" in table.says(RED)
        assert seen(table) == "Red"
        table.press(RED, "ok")
        table.wait(0.5)
        while table.page(RED).prompt.id != table.page(YELLOW).prompt.id:
            table.hold(RED, "left")


def test_the_order_is_kept_and_shown_until_the_string_is_changed(evening, tmp_path, capsys):
    table = evening(cluedo_record(), folder="home")
    table.bench.strip.order = "gbr"
    open_the_finder(table)
    answer(table, RED, seen(table))
    answer(table, RED, seen(table))
    table.close()
    main(["config", "--state-dir", str(tmp_path / "home" / "state")])
    (line,) = (line for line in capsys.readouterr().out.split("\n") if "colour_order" in line)
    assert '"gbr"' in line and "changed at the table" in line

    table = evening(folder="home")
    table.bench.strip.order = "gbr"
    open_the_finder(table)
    assert seen(table) == "Red"
    answer(table, RED, "Red")
    assert seen(table) == "Green"
    table.close()
    table = evening(folder="home", settings='lights.chip = "ws2812b"')
    open_the_finder(table)
    assert seen(table) == "Red"


@pytest.mark.parametrize("way_out", ["dark", "hold", "silence"])
def test_an_unfinished_search_changes_nothing(evening, way_out):
    table = evening()
    open_the_finder(table)
    answer(table, RED, "Blue")
    if way_out == "dark":
        answer(table, RED, "Dark")
        assert "Nothing changed" in table.says(RED)
    elif way_out == "hold":
        table.hold(RED, "left")
    else:
        table.wait(61)
    assert "What colour" not in table.says(RED)
    assert table.settings.lights.colour_order == "chip"


def test_every_screen_of_the_search_fits():
    prompts = []
    for replies in (("r", "g"), ("other",)):
        finder = ColourFinder(Settings(), ["dice.1.0"], {}, 0.0, lambda order: None)
        for reply in replies:
            prompts.append(finder.step.prompt)
            finder.reply(reply, 0.0)
        prompts.append(finder.step.prompt)
    lights = LightSettings(swap_boards=True, segments=("quintet", "cluedo"))
    walk = GuidedTest(
        Settings(lights=lights), [], {}, frozenset(), 0, parts=["lights"], ask_board=True
    )
    assert_fits([*prompts, walk.step.prompt])


def test_the_plug_follows_the_game_and_goes_dark_in_between(evening):
    table = evening(settings=SWAPPED + "board_skip.cluedo = [15]")
    assert lit(table) == list(range(16, 26))
    assert {name.split(".")[0] for name in table.lights()} == {"dice", "cluedo"}
    table.choose(RED, "Join")
    frames = []
    table.bench.watch(lambda: frames.append(len(lit(table))))
    table.choose(RED, "Quintet")
    assert list(dict.fromkeys(frames))[-2:] == [0, 39]
    assert lit(table) == list(range(15, 54))
    assert {name.split(".")[0] for name in table.lights()} == {"dice", "quintet"}


def test_the_self_test_walks_the_board_that_is_picked(evening):
    table = evening(settings=SWAPPED)
    table.menu(RED, "The table", "Self-test")
    assert len(table.emulation.service._mode.state.leds) == 14 + 10


def test_the_doctor_asks_which_board_is_plugged_in():
    settings = Settings(lights=LightSettings(swap_boards=True, segments=("cluedo", "quintet")))
    operator, steps = EmulatedOperator(settings), []
    walk = GuidedTest(
        settings, operator.leds, {}, frozenset(), 0.0, parts=["lights"], ask_board=True
    )
    run_guided_test(walk, settings, operator.bench.wires, operator, steps.append, {})
    operator.bench.wires.close()
    assert [step.prompt.id for step in steps].count("led") == 10
    assert walk.finished == ["lights"] and not walk.state.problems


@pytest.mark.parametrize(
    ("settings", "lounge"),
    [
        ("", 40),
        ("lights.pitch_mm = 50", 40),  # far too short, and no reason to refuse a game
        ("lights.skip = [1, 41]", 42),
        (SWAPPED, 15),
        (SWAPPED + "skip = [1]\nboard_skip = {cluedo = [16], quintet = [20, 21]}", 17),
        ('lights = {swap_boards = true, segments = ["quintet", "cluedo"]}', 1),
        (f'lights = {{segments = ["cluedo"], cluedo_box = {list(BOX)}}}', 9),
        (f'lights = {{segments = ["cluedo"], cluedo_box = {["Cellar", *BOX]}}}', 10),
    ],
)
def test_the_lounge_lights_at_its_place_along_the_string(evening, settings, lounge):
    table = evening(cluedo_record(*RED_IN_THE_LOUNGE), settings=settings)
    red, green, blue = table.bench.colours()[lounge - 1]
    assert red and not green and not blue
    assert table.lights()["cluedo.lounge"] == (red, 0, 0)
    if "pitch" not in settings:
        holes = {led.name: led.number for led in route(table.emulation.settings.lights)}
        assert holes["cluedo.lounge"] == lounge
