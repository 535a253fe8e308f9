"""config.txt, read as each Pi reads it."""

import random

import pytest

from pi_app.system.boot_config import BEGIN, END, pin_advice, read_boot_config

PI_4 = "4 Model B Rev 1.4"
SEES = {
    "3 Model B Rev 1.2": {"pi3"},
    "3 Model B Plus Rev 1.3": {"pi3", "pi3+"},
    PI_4: {"pi4"},
    "400 Rev 1.0": {"pi4", "pi400"},
    "Compute Module 4 Rev 1.0": {"pi4", "cm4"},
    "5 Model B Rev 1.0": {"pi5"},
    "500 Rev 1.0": {"pi5", "pi500"},
    "Compute Module 5 Rev 1.0": {"pi5", "cm5"},
    "Zero W Rev 1.1": {"pi0", "pi0w"},
    "Zero 2 W Rev 1.0": {"pi0", "pi0w", "pi02"},
}
FILTERS = {"pi1", "pi2", "cm1", "cm3", "cm3+", "cm4s", "pi9", "none"}.union(*SEES.values())


@pytest.fixture
def boot(tmp_path):
    def boot(text, model=PI_4, **others):
        files = {
            "boot/firmware/config.txt": text,
            "proc/device-tree/model": f"Raspberry Pi {model}\0",
            "proc/cpuinfo": "Revision\t: c03114\nSerial\t\t: 10000000a1b2c3d4\n",
            **{f"boot/firmware/{name}.txt": text for name, text in others.items()},
        }
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode())
        return read_boot_config(tmp_path)

    return boot


def test_the_last_value_counts(boot):
    config = boot("core_freq_min=500\ngpu_mem=16\ncore_freq_min = 200  # cooler\r\n")

    assert config.value("core_freq_min") == "200"
    assert config.last("core_freq_min").number == 3


@pytest.mark.parametrize("model", SEES)
def test_each_pi_sees_its_own_filters_and_no_others(boot, model):
    config = boot("".join(f"[{name}]\n{name}=1\n" for name in sorted(FILTERS - {"none"})), model)

    assert {line.key for line in config.lines} == SEES[model]


@pytest.mark.parametrize(
    ("filters", "applies"),
    [
        ("[pi5] [pi4]", True),
        ("[PI4]", True),
        ("[pi5] [all]", True),
        ("[none]", False),
        ("[none] [pi4]", False),
        ("[none] [all]", True),
        ("[pi5] [HDMI:0]", False),
        ("[pi4] [HDMI:1]", True),
        ("[EDID=VSC-TD2220] [pi4]", False),
        ("[gpio4=1]", False),
        ("[tryboot]", False),
        ("[board-type=0x11]", True),
        ("[board-type=0x14]", False),
        ("[0xA1B2C3D4]", True),
        ("[0x12345678] [pi4]", False),
    ],
)
def test_filters_of_one_kind_replace_each_other_and_others_combine(boot, filters, applies):
    assert bool(boot("\n".join([*filters.split(), "a=1"])).lines) == applies


def test_an_include_obeys_the_filter_above_it_and_may_loop_or_be_missing(boot):
    text = "include gone.txt\ninclude a.txt\n[pi5]\ninclude b.txt"
    config = boot(text, a="\n\nx=1\ninclude a.txt", b="[all]\ny=1")

    assert {str(line) for line in config.lines} == {"`x=1` (/boot/firmware/a.txt, line 3)"}


@pytest.mark.parametrize(
    ("text", "pins"),
    [
        ("dtoverlay=pps-gpio,gpiopin=4", {4}),
        ("dtoverlay=pps-gpio", {18}),
        ("dtoverlay=w1-gpio\ndtparam=gpiopin=17", {17}),
        ("dtoverlay=w1-gpio\ndtoverlay=\ndtparam=gpiopin=17", {4}),
        ("dtoverlay=w1-gpio-overlay:gpiopin=0x10", {16}),
        ("dtoverlay=gpio-fan,temp=55000\ndtoverlay=gpio-ir,gpio_pin=23", {12, 23}),
        ("dtoverlay=gpio-shutdown,gpio_pin=21,active_low=1,gpio_pull=up", {21}),
        ("dtoverlay=i2c-gpio,bus=3,i2c_gpio_sda=5", {5, 24}),
        ("dtoverlay=pwm-2chan,pin=12,func=4", {12, 19}),
        ("dtoverlay=hifiberry-dac", {18, 19, 20, 21}),
        ("dtoverlay=audremap,pins_18_19", {18, 19}),
        ("dtoverlay=uart3", {4, 5}),
        ("dtoverlay=some-new-hat,irq_pin=22,speed=16", {22}),
        ("dtparam=act_led_gpio=26", {26}),
        ("dtparam=audio=on,spi", {7, 8, 9, 10, 11}),
        ("dtparam=spi=on\ndtparam=spi=off", set()),
        ("dtparam=spi=on\ndtoverlay=spi0-0cs,no_miso", {10, 11}),
        ("dtoverlay=spi0-1cs,cs0_pin=22", {9, 10, 11, 22}),
        ("dtoverlay=spi1-2cs", {17, 18, 19, 20, 21}),
        ("#dtoverlay=w1-gpio\ndtoverlay=vc4-kms-v3d\n[cm5]\ndtoverlay=pps-gpio", set()),
    ],
)
def test_the_pins_that_overlays_hold(boot, text, pins):
    assert {held.pin for held in boot(text).held_pins()} == pins


def test_the_advice_names_the_overlay_its_place_and_the_way_out(boot, tmp_path):
    assert pin_advice(4, tmp_path) is None
    boot(f"\ndtoverlay=pps-gpio,gpiopin=4\n{BEGIN}\ndtoverlay=spi1-1cs\n{END}\n")

    advice = pin_advice(4, tmp_path)
    assert "`dtoverlay=pps-gpio,gpiopin=4` (/boot/firmware/config.txt, line 2)" in advice
    assert "Put a # before that line, or give its `gpiopin` a free pin" in advice
    assert "parlour setup --apply" in pin_advice(20, tmp_path)
    assert pin_advice(5, tmp_path) is None


def test_no_jumble_of_config_lines_raises(boot):
    pieces = "dtoverlay= dtparam= [ ] 0x pi4 board-type= , : = spi0-9cs spi pin pins_1_ 4 é \0"
    choices = [*pieces.split(" "), "\n", "\n", "include ", "audremap"]
    for seed in range(200):
        config = boot("".join(random.Random(seed).choices(choices, k=40)))
        assert all(0 <= held.pin < 100 for held in config.held_pins())
