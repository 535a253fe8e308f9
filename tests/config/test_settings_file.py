import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from random import Random
from typing import Literal

import pytest

from pi_app.app.settings import check_settings, load_settings
from pi_app.config.parse import fill
from pi_app.config.settings import BUTTON_PINS, Settings
from pi_app.errors import ParlourError

SMALL_TABLE = """\
# Le café
[table]
language = "fr"
pods = [1, 2, 3]

[buttons]
hold_seconds = 1
pins.2 = [5, 6, 12]

[screens]
reset_pin = "none"
address = 0x3D
controllers = { 0 = "ssd1306" }

[lights]
segments = ["dice", "cluedo"]
"""


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        path = tmp_path / "parlour.toml"
        path.write_bytes(text.encode(encoding))
        return load_settings(path)

    return load


def test_no_file_and_an_empty_file_both_give_the_reference_build(load):
    assert load_settings(None) == load("") == Settings()
    check_settings(Settings())


def test_a_small_table_changes_only_what_it_names(load):
    settings = load(SMALL_TABLE)
    assert settings.table.language == "fr"
    assert settings.screen_numbers == (1, 2, 3, 0)
    assert settings.buttons.hold_seconds == 1.0
    assert settings.buttons.pins == {**BUTTON_PINS, 2: (5, 6, 12)}
    assert settings.screens.reset_pin is None
    assert settings.screens.address == 0x3D
    assert settings.screens.controllers == {0: "ssd1306"}
    assert settings.lights.segments == ("dice", "cluedo")
    assert settings.lights.brightness == Settings().lights.brightness


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_it_reads_the_same_from_notepad_and_in_capitals(load, encoding):
    typed = SMALL_TABLE.upper().replace("0X", "0x").replace("\n", "\r\n\r\n").rstrip()
    assert load(typed, encoding) == load(SMALL_TABLE)


def test_a_part_that_is_not_fitted_frees_its_pins(load):
    assert load("lights.chip = 'none'\nbuttons.pins.1 = [10, 11, 4]").buttons.pins[1] == (10, 11, 4)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[lights]\nbrightnes = 5", "line 2: lights.brightnes: no such setting; did you mean "
         "lights.brightness?"),
        ("\n[light]\nbrightness = 5", "line 2: light: no such setting; did you mean lights?"),
        ("language = 'fr'", "did you mean table.language?"),
        ("[table]\nzzz = 1", "the settings here are language, pace"),
        ("table = 3", "table: must be a table"),
        ("[table]\nlanguage = 'de'", 'table.language: must be one of en, fr, nl, not "de"'),
        ("[table]\npace = 'slow'\nPace = 'fast'", "table.pace: set twice"),
        ("[table]\npace = 'slow'\npace = 'fast'\n", "this key is set twice"),
        ("[table]\npace = fast", "line 2: not valid TOML: 'pace = fast': Invalid value; words go"),
        ("[table]\npods = []", "at least one pod"),
        ("[table]\npods = 3", "must be a list"),
        ("[table]\npods = [1, 1]", "1 is listed twice"),
        ("[table]\npods = [7]", "table.pods: must be 1 to 6, not 7"),
        ("[lights]\nbrightness = 101", "line 2: lights.brightness: must be 0 to 100, not 101"),
        ("[lights]\nbrightness = true", "must be a whole number, not true"),
        ("[lights]\nsegments = ['chess']", "'chess' is not one of"),
        ("[buttons]\nhold_seconds = nan", "must be an ordinary number"),
        ("[buttons]\nhold_seconds = " + "9" * 400, "must be an ordinary number"),
        ("[buttons.pins]\n1 = [4, 17]", "line 2: buttons.pins.1: must list 3 values, not 2"),
        ("[buttons.pins]\n1 = [4, 17, 40]", "buttons.pins.1: must be 0 to 27, not 40"),
        ("[buttons.pins]\n7 = [0, 1, 14]", "buttons.pins.7: the keys are 1 to 6"),
        ("[buttons.pins]\nred = [0, 1, 14]", "the keys here are numbers"),
        ("[buttons.pins]\n1 = [4, 17, 22]", "line 2: buttons.pins.2: GPIO 22 is both pod 2's left "
         "button and pod 1's right button (buttons.pins.1)"),
        ("[buttons.pins]\n1 = [2, 17, 27]", "the screens' I2C bus"),
        ("[buttons.pins]\n1 = [10, 17, 27]", "the lights' SPI bus"),
        ("[screens]\nreset_pin = 4", "the multiplexer's reset"),
        ("[screens]\nreset_pin = 'eight'", 'or "none"'),
        ("[screens]\naddress = 0x78", "must be 0x3C to 0x3D, not 0x78"),
        ("[screens]\nchannels = { 1 = 6 }", "line 2: screens.channels.0: channel 6 is both"),
        ("x = " + "[\n" * 5000, "nested too deeply"),
        ("a." * 600 + "a = 1", "line 1: longer than the limit"),
        ("#\n" * 60_000, "larger than the limit"),
    ],
    ids=lambda value: value[:30],
)  # fmt: skip
def test_a_wrong_setting_names_the_file_the_key_and_the_cause(load, text, said):
    with pytest.raises(ParlourError, match=r"parlour\.toml") as refusal:
        load(text)
    assert said in str(refusal.value)


def test_a_new_setting_needs_only_its_type_hint():
    @dataclass(frozen=True)
    class Reader:
        kind: Literal["none", "pn532"] = "none"
        port: str | None = None

    @dataclass(frozen=True)
    class Later:
        reader: Reader = field(default_factory=Reader)

    written = {"reader": {"kind": "PN532", "port": "/dev/ttyAMA0"}}
    assert fill(Later(), written) == Later(Reader("pn532", "/dev/ttyAMA0"))


def test_any_slip_of_the_keyboard_is_read_or_refused(load):
    random = Random(1)
    slips = [*"[]{}=\"'.,#-09 \n", "", "true", "1979-05-27", "[[table]]", "inf", "-1", "é"]
    refused = 0
    for _ in range(600):
        at = random.randrange(len(SMALL_TABLE))
        try:
            load(SMALL_TABLE[:at] + random.choice(slips) + SMALL_TABLE[at + random.randrange(6) :])
        except ParlourError as error:
            assert "parlour.toml, line " in str(error)
            refused += 1
    assert 300 < refused < 600


def test_the_manual_has_every_setting_and_an_example_that_works(load):
    manual = (Path(__file__).parents[2] / "docs/reference/settings.md").read_text(encoding="utf-8")
    keys = {f"{section}.{key}" for section, keys in asdict(Settings()).items() for key in keys}
    assert set(re.findall(r"^\| `(\w+\.\w+)`", manual, re.MULTILINE)) == keys
    assert load(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]).lights.brightness == 40
