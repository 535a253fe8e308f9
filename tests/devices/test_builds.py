"""Every kit, screen and light at a whole table: a game, its faults, and the doctor."""

import json
from random import Random

import pytest

from pi_app.app.settings import known_wiring, load_settings
from pi_app.app.shutdown_screen import refusal, show_refusal
from pi_app.cli import main
from pi_app.devices.drivers.lights import RESEND
from pi_app.devices.virtual.bench import Bench
from pi_app.model.faults import Fault
from tests.support.builds import BREADBOARD, BUILDS, HAT, PHONES, PLAIN_LEDS
from tests.support.evening import Evening

DARK = (0, 0, 0)


def builds(*without):
    kept = {name: text for name, text in BUILDS.items() if name not in without}
    return pytest.mark.parametrize("settings", kept.values(), ids=kept)


def lit(table):
    return {name for name, colour in table.lights().items() if colour != DARK}


@pytest.mark.long
@builds("screen-and-phones")
def test_a_whole_game_survives_each_part_failing(tmp_path, settings):
    with Evening(tmp_path, settings=settings) as table:
        bench, rng = table.bench, Random(1)
        screens, has_lights = table.settings.screen_numbers, table.settings.lights.chip != "none"
        table.start("Cluedo")
        table.play_like_novices(rng, 3)
        assert bool(lit(table)) == has_lights

        for screen in screens:
            for fail, mend in ((bench.unplug_screen, bench.plug_screen), (bench.jam, bench.unjam)):
                fail(screen)
                table.wait(6)
                mend(screen)
                table.wait(30)
                assert all(table.screen(n).text for n in screens) and not table.faults
        bench.break_lights()
        table.play_like_novices(rng, 3)
        table.wait(RESEND + 1)
        can_tell = has_lights and not table.settings.lights.on_a_pod
        assert table.faults == ({Fault("lights")} if can_tell else set())
        bench.mend_lights()
        table.wait(30)
        assert (bool(lit(table)), table.faults) == (has_lights, set())

        table.play_like_novices(rng)
        assert table.status.over
        assert all(table.screen(n).text for n in screens)
    assert not any(bench.screen(n).on for n in screens) and set(bench.colours()) <= {DARK}


@pytest.mark.long
def test_a_screen_and_phones_play_a_whole_game_with_no_other_part(tmp_path):
    with Evening(tmp_path, settings=PHONES) as table:
        phone, rng = table.phone(), Random(1)
        phone.join(1)
        phone.choose("Cluedo")
        phone.choose("Start")
        for _ in range(2000):
            if table.status.over:
                break
            if choices := [choice for choice in phone.page.prompt.choices if choice.then]:
                phone.pick(rng.choice(choices).id)
            else:
                table.wait(1)
        assert table.status.over and table.status.turn > 1
        assert (table.faults, table.bench.i2c_bytes) == (set(), 0)


@builds()
def test_the_doctor_finds_the_parts_in_the_settings_and_no_others(tmp_path, capsys, settings):
    (file := tmp_path / "parlour.toml").write_text(settings)
    only = [f"--only={part}" for part in ("buttons", "screens", "lights", "buzzer")]
    assert main(["doctor", "--virtual", "--json", "--config", str(file), *only]) == 0
    checks = json.loads(capsys.readouterr().out)["checks"]
    topics = {check["topic"] for check in checks}
    assert {check["status"] for check in checks} == {"ok"}
    assert ("Multiplexer" in topics) == ("table.kit" not in settings)
    first_screen = "Pod 1" if "usb-pods" in settings else "Screen 1"
    assert (first_screen in topics) == ("Buttons" in topics) == (settings != PHONES)
    assert ("Lights" in topics) == ("chip" in settings)


def test_the_bench_has_only_the_parts_in_the_settings(tmp_path):
    with Evening(tmp_path, settings=HAT) as table:
        assert (table.bench.wires.i2c, table.bench.wires.spi) == (None, None)
        with pytest.raises(ValueError, match="no multiplexer"):
            table.bench.break_multiplexer()
        with pytest.raises(ValueError, match="no screen 0"):
            table.screen(0)


@pytest.mark.parametrize("settings", [BREADBOARD, HAT])
def test_a_lone_pod_is_told_of_faults_and_can_play_on(tmp_path, settings):
    with Evening(tmp_path, settings=settings) as table:
        table.start("Cluedo")
        table.edge(1, "left", True)
        table.wait(11)
        assert "left button stuck" in table.says(1)
        table.edge(1, "left", False)
        table.wait(30)

        table.bench.jam(1)
        table.wait(5)
        assert table.faults == {Fault("screen", 1)}
        table.bench.unjam(1)
        table.wait(1.5)
        told = []
        for _ in range(20):
            told.append(table.says(1))
            table.wait(1)
        assert any("Screen 1 is back" in said for said in told)
        turn = table.status.turn
        table.play_like_novices(Random(1), 6)
        assert table.status.turn > turn


def test_plain_leds_show_whose_turn_it_is(tmp_path):
    with Evening(tmp_path, settings=BREADBOARD + "table.pods = [1, 2]\n" + PLAIN_LEDS) as table:
        table.start("Cluedo", 1, 2)
        seen, rng = set(), Random(1)
        for _ in range(8):
            seen.add(table.status.to_act)
            assert lit(table) == {f"turn.{table.status.to_act}", "cluedo.cellar"}
            table.play_like_novices(rng, 1)
        assert seen == {1, 2}


@builds("screen-and-phones", "usb pods, with lights")  # a USB pod with no table is dark
def test_the_reason_for_refusing_a_file_reaches_the_screens_that_it_describes(tmp_path, settings):
    (file := tmp_path / "parlour.toml").write_text(settings)
    built = load_settings(file)
    bench = Bench(built, 0, lambda: 0.0)
    file.write_text(f"{settings}\nbuttons.hold_seconds = 99")
    show_refusal(bench.wires, known_wiring(file), "settings", "too long")
    shown = {bench.screen(n).pixels() for n in built.screen_numbers}
    assert shown == {refusal("settings", "too long", "en").pixels}


def test_the_menu_offers_plain_leds_only_off_and_on(tmp_path):
    with Evening(tmp_path, settings=BREADBOARD + PLAIN_LEDS + "lights.brightness = 20") as table:
        table.start("Cluedo")
        table.menu(1, "The table", "Lights")
        assert "Now: On" in table.says(1)
        offered = []
        for _ in range(3):
            offered.append(table.choice(1))
            table.press(1, "right")
        assert offered == ["On", "Off", "On"] and lit(table)

        table.choose(1, "Off")
        assert not lit(table)
        table.choose(1, "Lights", "On")
        assert lit(table)
