"""`parlour setup`, on emulated parts and on a pretend Pi."""

import os
import tomllib

import pytest

from pi_app.app.settings import load_settings
from pi_app.buttons import Button
from pi_app.cli import main, setup
from pi_app.config.kits import KITS, kit_defaults
from pi_app.config.wiring import wiring
from pi_app.setup import boot_files, hardware, installed
from pi_app.setup.screens import picture
from pi_app.setup.settings_text import values_in
from pi_app.system import paths
from pi_app.system.lock import hardware_lock
from pi_app.testing import VirtualTable
from tests.support.installer import CONFIG, Pi
from tests.support.pi import PretendPi

BREADBOARD = 'table.kit = "breadboard"\n'
OURS = '# ours\n[table]\nlanguage = "fr"\npods = [2, 3]\n[lights]\nskip = [4]\n'


class Person:
    """Answers by a word of the question, says what the screens show, and else presses Enter."""

    def __init__(self, capsys):
        self.capsys, self.said, self.asked = capsys, "", 0
        self.answers, self.stop_at, self.stop, self.bench = {}, None, "q", None

    def __call__(self, prompt):
        question = self.hear() + prompt
        self.said += f"{prompt}\n"
        self.asked += 1
        assert self.asked < 40, self.said
        if self.asked == self.stop_at:
            if isinstance(self.stop, str):
                return self.stop
            raise self.stop
        for words, answers in self.answers.items():
            if words in question and answers:
                wanted = answers.pop(0)
                listed = (line for line in question.splitlines() if line.startswith("  "))
                return next((line.split()[0] for line in listed if wanted in line), wanted)
        if "every screen" in question:
            return "yes" if {self.look(n) for n in self.screens} == {"1"} else "no"
        if "Can you read" in question:
            return self.look(0 if '"Public"' in question else int(question.split('"Pod ')[1][0]))
        return ""

    def hear(self):
        self.said += (heard := "".join(self.capsys.readouterr()))
        return heard

    def look(self, number):
        shown = self.bench.screen(number).pixels()
        turned = bytes(int(f"{byte:08b}"[::-1], 2) for byte in reversed(shown))
        return {shown: "1", turned: "2"}.get(picture(number), "3") if any(shown) else "4"


@pytest.fixture
def person(capsys, monkeypatch, tmp_path):
    person = Person(capsys)

    def emulated(plugged_in):
        parts = hardware.EmulatedHardware(plugged_in)
        person.bench, person.screens = parts.bench, plugged_in.wired_screens
        person.meddle(parts)
        return parts

    person.meddle = lambda parts: None
    monkeypatch.setattr("builtins.input", person)
    monkeypatch.setattr(setup, "EmulatedHardware", emulated)
    monkeypatch.setattr(paths, "SERVICE_UNIT", tmp_path / "no unit")
    monkeypatch.setenv("PARLOUR_LOCK", str(tmp_path / "lock"))
    return person


@pytest.fixture
def file(tmp_path):
    return tmp_path / "etc/parlour/parlour.toml"


@pytest.fixture
def run(person, file, tmp_path):
    def run(parts, code=0):
        (tmp_path / "parts.toml").write_text(parts)
        exit_code = main(["setup", "--virtual", str(tmp_path / "parts.toml"), f"--config={file}"])
        person.hear()
        assert exit_code == code, person.said
        return load_settings(tmp_path / "parts.toml")

    return run


def test_pods_with_only_a_screen_for_a_board_do_not_wait_for_hands(run, person, file):
    kit = 'table.kit = "usb-pods"'
    run(kit)
    person.answers = {"show the board": ["yes"], "real board": ["no"]}
    run(kit)
    wanted = {"table.kit": "usb-pods", "table.board": "screen", "web.kiosk": True}
    assert values_in(file.read_text()) == wanted

    run(kit)
    assert values_in(file.read_text()) == wanted


def ours(file):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(OURS)


@pytest.mark.parametrize("kit", KITS)
def test_each_kit_is_recognised_and_written_as_its_name_alone(run, person, file, kit):
    person.answers = {"What does this table have": ["Waveshare"] * (kit == "waveshare-oled-hat")}

    run(f'table.kit = "{kit}"')

    pace = {"table.pace": "wait"} if kit_defaults(kit).on_paper else {}
    assert values_in(file.read_text()) == {"table.kit": kit, **pace}


@pytest.mark.parametrize(
    ("before", "kit", "pace"),
    [
        ("", "breadboard", "wait"),
        ("", "screen-and-phones", "normal"),
        ('table.pace = "normal"', "breadboard", "normal"),
        ('table.board = "screen"', "breadboard", "normal"),
        ('table.pace = "wait"', "screen-and-phones", "normal"),
        ('table = {pace = "wait", kit = "screen-and-phones"}', "screen-and-phones", "wait"),
    ],
)
def test_bots_wait_on_a_paper_board_unless_a_pace_was_chosen(person, file, before, kit, pace):
    ours(file)
    file.write_text(before)

    assert main(["setup", "--kit", kit, f"--config={file}"]) == 0

    assert load_settings(file).table.pace == pace


@pytest.mark.parametrize(
    ("parts", "answers"),
    [
        (BREADBOARD + 'screens = {controller = "sh1106", address = 0x3D}', {}),
        (BREADBOARD + "screens.upside_down = true\nbuttons.pins.1 = [21, 20, 16]", {}),
        (BREADBOARD + "table.pods = [1, 2]\nscreens.upside_down = [2]", {}),
        (BREADBOARD + "screens.public = true", {"second screen": ["public"]}),
        (BREADBOARD + 'screens.connection = "spi"', {"table have": ["Another"]}),
        ('table.pods = [2, 5]\nscreens = {multiplexer = 0x72, controllers.5 = "ssd1306"}', {}),
        (
            'table.kit = "screen-and-phones"\nweb = {touch = true, lan = false}',
            {"touchscreen to play on": ["yes"], "phones take": ["no"]},
        ),
        (BREADBOARD + 'reader.kind = "keyboard"', {"card reader": ["On USB"]}),
        (BREADBOARD + 'reader.kind = "pn532"', {"card reader": ["On USB"]}),
        (BREADBOARD + 'reader.kind = "rc522"', {"card reader": ["RC522"]}),
        (
            BREADBOARD + 'lights.chip = "ws2811"\nsound.buzzer_pin = 18\nweb.lan = true',
            {"lights": ["WS2811"], "buzzer": ["Y"], "phones": ["what?", "yes"]},
        ),
    ],
)
def test_a_table_of_ones_own_is_written_as_it_is_wired(run, person, file, parts, answers):
    person.answers = answers

    wired = run(parts)

    found = load_settings(file)
    assert wiring(found) == wiring(wired)
    assert (found.reader.kind, found.lights.chip) == (wired.reader.kind, wired.lights.chip)
    assert (found.web, found.screens.multiplexer) == (wired.web, wired.screens.multiplexer)
    for n in wired.screen_numbers:
        assert found.screen_address(n) == wired.screen_address(n)
        assert found.screens.controller_of(n) == wired.screens.controller_of(n)
        assert found.screens.is_upside_down(n) == wired.screens.is_upside_down(n)


def test_a_table_answers_the_buttons_that_setup_found(run, file):
    run(BREADBOARD + "buttons.pins.1 = [5, 6, 13]")

    with VirtualTable(file.parent, config=file) as table:
        lobby = table.screen(1).text
        table.press(1, "ok")
        assert table.screen(1).text != lobby


def test_the_old_file_is_kept_and_so_is_all_that_names_no_part(run, file):
    ours(file)

    run(BREADBOARD)
    first = file.read_text()
    run('table.kit = "adafruit-oled-bonnet"')

    assert tomllib.loads(first) == {
        "table": {"language": "fr", "kit": "breadboard", "pace": "wait"},
        "lights": {"skip": [4]},
    }
    assert first.startswith("# ours\n")
    assert [path.read_text() for path in sorted(file.parent.glob("*.old-*"))] == [OURS, first]


@pytest.mark.parametrize(("stop", "code"), [("q", 1), (KeyboardInterrupt, 130), (EOFError, 2)])
def test_stopping_at_any_question_changes_nothing_and_leaves_the_screen_dark(
    run, person, file, stop, code
):
    run(BREADBOARD)
    questions = person.asked
    ours(file)
    for person.stop_at in range(1, questions + 1):
        person.asked, person.stop = 0, stop

        run(BREADBOARD, code)

        assert [path.read_text() for path in file.parent.iterdir()] == [OURS]
        assert not any(person.bench.screen(1).pixels())
    assert questions == 7


def test_a_part_that_does_not_fit_is_explained_and_asked_again(run, person, file):
    person.answers = {"table have": ["Waveshare"], "Which lights": ["WS2812B", "None"]}

    run('table.kit = "waveshare-oled-hat"')

    assert "needs a bus to itself" in person.said
    assert load_settings(file).lights.chip == "none"


def test_a_stuck_button_is_never_taken_for_another_and_a_silent_one_may_keep_its_pin(
    run, person, file
):
    person.meddle = lambda parts: parts.bench.drive(1, Button.RIGHT, True)
    person.answers = {"What now": ["Try again", "Go on"]}

    run(BREADBOARD + "buttons.pins.1 = [5, 6, 13]")

    assert load_settings(file).buttons.pins[1] == (5, 6, 27)
    assert person.said.count("Nothing was pressed") == 2


def test_phones_and_the_lights_bus_stay_when_a_table_gains_a_pod(run, person, file):
    ours(file)
    file.write_text('table.kit = "screen-and-phones"\nlights.bus = 1')
    person.answers = {"Which lights": ["WS2801"]}

    run(BREADBOARD)

    found = load_settings(file)
    assert (found.table.pods, found.web.lan, found.lights.bus) == ((1,), True, 1)


def test_a_wrong_value_that_would_be_kept_is_refused_before_any_question(run, person, file):
    ours(file)
    file.write_text(OURS + "brightness = 500\n")

    run(BREADBOARD, 2)

    assert "line 7: lights.brightness" in person.said
    assert not person.asked


def test_a_file_that_is_edited_meanwhile_is_left_alone(run, person, file):
    person.meddle = lambda parts: ours(file)

    run(BREADBOARD, 2)

    assert file.read_text() == OURS


@pytest.mark.parametrize("old", [OURS, "[table", "table = {language = 'fr'}", "web.lam = true"])
def test_a_kit_asks_nothing_and_keeps_the_old_file_even_a_broken_one(person, file, old):
    ours(file)
    file.write_text(old)

    for _ in range(2):
        assert main(["setup", "--kit", "Waveshare OLED HAT", "--config", str(file)]) == 0

    assert wiring(load_settings(file)) == wiring(kit_defaults("waveshare-oled-hat"))
    assert (load_settings(file).table.language == "fr") == ("fr" in old)
    assert [path.read_text() for path in file.parent.glob("*.old-*")] == [old]
    assert not person.asked


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--kit bread --config {file}", "breadboard"),
        ("--virtual", "--config"),
        ("--virtual bread --config {file}", "neither a settings file nor a kit"),
        ("--config {file}", "not a Raspberry Pi"),
        ("--apply --config {file}", "No installed table"),
        ("--kit breadboard --config {folder}", "cannot go there"),
    ],
)
def test_bad_input_is_refused_before_any_question(
    person, file, tmp_path, monkeypatch, options, words
):
    monkeypatch.setattr(setup, "ROOT", tmp_path)

    assert main(["setup", *(o.format(file=file, folder=tmp_path) for o in options.split())]) == 2
    assert words in person.hear()
    assert not (person.asked or file.exists())


@pytest.fixture
def pi(person, tmp_path, file, monkeypatch):
    """An installed table that is running, on a Pi with I2C off and buttons on 5, 13 and 26."""
    pins = PretendPi(tmp_path, monkeypatch)
    pi = Pi(tmp_path)
    pi.commands = []
    presses = iter((5, 13, 26))

    def command(*words):
        pi.commands.append(" ".join(words).removesuffix(" parlour.service"))
        return True

    for module in (hardware, installed):
        monkeypatch.setattr(module, "run_command", command)
    monkeypatch.setattr(
        hardware.RealHardware, "asked_to_press", lambda *_: pins.contact(next(presses), True)
    )
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(setup, "ROOT", tmp_path)
    monkeypatch.setattr(paths, "CONFIG", file)
    paths.SERVICE_UNIT.touch()
    ours(file)
    return pi


def test_on_a_pi_the_table_is_stopped_the_buses_tried_and_the_boot_files_changed(pi, person, file):
    person.answers = {"table have": ["Waveshare"]}

    assert main(["setup"]) == 0

    assert load_settings(file).table.kit == "waveshare-oled-hat"
    assert pi.commands[1:3] == ["systemctl stop", "dtparam i2c_arm=on"]
    assert "dtparam spi=on" in pi.commands
    assert pi.added() == ["dtparam=spi=on"]
    assert "sudo reboot" in person.hear()


def test_on_a_pi_the_table_starts_again_when_setup_is_stopped(pi, person, file):
    person.stop_at, person.stop = 2, KeyboardInterrupt

    assert main(["setup"]) == 130

    assert pi.commands[-1] == "systemctl start"
    assert (file.read_text(), pi.read("boot/firmware/config.txt")) == (OURS, CONFIG)


def test_without_root_setup_says_how_to_stop_the_table(pi, person, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)

    with hardware_lock():
        assert main(["setup"]) == 2

    assert "sudo systemctl stop parlour" in person.hear()
    assert not pi.commands


def test_apply_follows_a_file_that_was_edited_by_hand(pi, person, file):
    file.write_text(BREADBOARD)
    assert main(["setup", "--apply"]) == 0
    assert "dtparam=i2c_arm=on" in pi.added()
    assert "sudo reboot" in person.hear()

    assert main(["setup", "--apply"]) == 0

    assert pi.commands[-1] == "systemctl restart"
    assert file.read_text() == BREADBOARD
    assert "sudo reboot" in person.hear()
    (pi.root / boot_files.REBOOT_DUE).unlink()
    assert main(["setup", "--apply"]) == 0
    assert "reboot" not in person.hear()


def test_usb_pods_are_found_with_their_reader_and_asked_about_their_screens(run, person, file):
    person.answers = {"Which screens": ["1.3-inch"], "Which lights": ["WS2811"]}

    run('table.kit = "usb-pods"\ntable.pods = [1, 2]\nreader.kind = "pod"')

    written = load_settings(file)
    assert "Found 2 pods on USB." in person.said
    assert (written.usb.pods, written.screens.controller) == ((1, 2, 3, 4, 5, 6), "sh1106")
    assert written.reader.kind == "pod" and written.lights.on_a_pod
    assert not wiring(written).header


def test_usb_pods_take_the_seats_that_no_wired_pod_has_and_leave_with_another_kit(run, file):
    run(BREADBOARD + "usb.pods = [2]")
    written = load_settings(file)
    assert (written.wired_pods, written.usb.pods) == ((1,), (2, 3, 4, 5, 6))

    assert main(["setup", "--kit", "breadboard", f"--config={file}"]) == 0
    assert not load_settings(file).uses_usb


def test_a_laptop_is_asked_nothing_about_pins(run, person, file):
    person.meddle = lambda parts: setattr(parts, "has_header", False)
    run('table.kit = "usb-pods"')
    assert load_settings(file).table.kit == "usb-pods"
    assert "GPIO" not in person.said and "I2C" not in person.said
