from math import ceil
from random import Random

import pytest

from pi_app.config.settings import LightSettings, Settings
from pi_app.devices.drivers.lights import RESEND, RETRY, LedChain
from pi_app.devices.led_layout import led_names
from pi_app.devices.virtual.bench import Bench
from pi_app.devices.virtual.strip import Ws2812b
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault
from pi_app.table import lights
from tests.support.pi import Clock

DARK, WHITE = (0, 0, 0), (255, 255, 255)
any_chip = pytest.mark.parametrize("chip", ["sk9822", "apa102", "ws2812b", "ws2811", "ws2801"])


def chain(count, chip="sk9822", brightness=100, max_milliamps=100_000, **more):
    settings = Settings(
        lights=LightSettings(chip=chip, brightness=brightness, max_milliamps=max_milliamps, **more)
    )
    bench = Bench(settings, count, Clock())
    return LedChain(bench.wires, settings, count), bench


def sent(chip, colours, **more):
    lights, bench = chain(len(colours), chip, **more)
    frames = []
    bench.strip.writebytes2 = frames.append
    lights.show(colours)
    return frames[0], bench.strip.max_speed_hz


def milliamps(colours):
    return sum(1 + sum(colour) * 20 / 255 for colour in colours)


def test_the_bytes_for_an_sk9822():
    frame, _ = sent("sk9822", [(1, 2, 3), (4, 5, 6)])
    assert frame == bytes.fromhex("00000000 ff030201 ff060504 00000000 00")


def test_the_bytes_for_a_ws2812b():
    frame, hertz = sent("ws2812b", [(0x80, 0x01, 0x0F)])
    pulses = bytes.fromhex("c0c0c0c0c0c0c0f8 f8c0c0c0c0c0c0c0 c0c0c0c0f8f8f8f8")
    assert hertz == 6_400_000
    assert frame == bytes(240) + pulses + bytes(240), "300 µs at that speed, before and after"


@pytest.mark.parametrize("gap", ["", "0"], ids=["no gap", "a low clock after each byte"])
@pytest.mark.parametrize("megahertz", [200, 250, 400, 500])
def test_a_ws2812b_reads_the_speed_that_an_even_divisor_gives(megahertz, gap):
    colours = [(255, 0, 129), (1, 254, 85)]
    frame, asked = sent("ws2812b", colours)
    line = "".join(f"{byte:08b}{gap}" for byte in frame)
    strip = Ws2812b(2)
    strip.max_speed_hz = megahertz * 1e6 / (2 * ceil(megahertz * 1e6 / asked / 2))
    strip.writebytes2(int(line, 2).to_bytes(ceil(len(line) / 8)))
    assert strip.colours == colours


def test_the_longest_ws2812b_chain_fits_one_transfer():
    assert len(sent("ws2812b", [WHITE] * 150)[0]) == 4080


@any_chip
@pytest.mark.parametrize("count", [1, 16, 17, 63, 150])
def test_every_led_gets_its_colour(chip, count):
    rng = Random(count)
    lights, bench = chain(count, chip)
    for _ in range(3):
        colours = [rng.choice([DARK, WHITE, tuple(rng.randbytes(3))]) for _ in range(count)]
        lights.show(colours)
        assert bench.colours() == colours


def test_brightness_dims_every_channel():
    lights, bench = chain(1, brightness=60)
    lights.show([(255, 100, 0)])
    assert bench.colours() == [(153, 60, 0)]


def test_the_cap_counts_what_dark_leds_draw():
    lights, bench = chain(63, max_milliamps=63 + 20)
    lights.show([WHITE])
    assert bench.colours() == [(85, 85, 85)] + [DARK] * 62


@pytest.mark.parametrize("seed", range(40))
def test_no_frame_passes_the_cap_or_is_dimmed_much_below_it(seed):
    rng = Random(seed)
    cap, brightness = rng.randrange(63, 2500), rng.randrange(101)
    colours = [rng.choice([WHITE, tuple(rng.randbytes(3))]) for _ in range(63)]
    capped, bench = chain(63, brightness=brightness, max_milliamps=cap)
    free, free_bench = chain(63, brightness=brightness)
    capped.show(colours)
    free.show(colours)

    target = min(cap, milliamps(free_bench.colours()))
    assert target - 15 <= milliamps(bench.colours()) <= target + 1e-9


def test_a_supply_too_small_for_the_dark_chain_lights_nothing():
    lights, bench = chain(63, max_milliamps=10)
    lights.show([WHITE] * 63)
    assert bench.colours() == [DARK] * 63


def test_an_unchanged_frame_is_not_sent():
    lights, bench = chain(2)
    colours = [WHITE, DARK]
    lights.show(colours)
    lights.show(colours)
    assert bench.strip.writes == 1
    colours[1] = WHITE
    lights.show(colours)
    assert bench.colours() == [WHITE, WHITE]


def test_a_frame_that_failed_is_sent_again(monkeypatch, caplog):
    def fail(data):
        raise OSError(5, "Input/output error")

    lights, bench = chain(1)
    monkeypatch.setattr(bench.strip, "writebytes2", fail)
    lights.show([WHITE])
    lights.show([WHITE])
    assert lights.faults == {Fault("lights")}
    monkeypatch.undo()
    assert lights.deadline() == RETRY
    lights.tick(RETRY)
    assert not lights.faults
    assert bench.colours() == [WHITE]
    assert len(caplog.records) == 1


@any_chip
def test_closing_leaves_the_chain_dark(chip):
    lights, bench = chain(3, chip)
    lights.show([WHITE] * 3)
    lights.close()
    lights.show([WHITE] * 3)
    assert bench.colours() == [DARK] * 3


def test_a_ws2812b_chain_too_long_for_one_transfer_is_refused():
    with pytest.raises(ParlourError, match="at most 150 LEDs"):
        chain(151, "ws2812b")


def test_one_glitch_is_no_fault(monkeypatch):
    def fail_once(data):
        monkeypatch.undo()
        raise OSError(5, "Input/output error")

    lights, bench = chain(1)
    monkeypatch.setattr(bench.strip, "writebytes2", fail_once)
    lights.show([WHITE])
    assert (bench.colours(), lights.faults) == ([WHITE], set())


@any_chip
def test_a_string_that_is_plugged_back_in_lights_up_again(chip):
    lights, bench = chain(1, chip)
    lights.show([WHITE])
    bench.break_lights(silently=True)
    lights.tick(RESEND)
    bench.mend_lights()
    assert (bench.colours(), lights.deadline()) == ([DARK], 2 * RESEND)
    lights.tick(2 * RESEND)
    assert bench.colours() == [WHITE]


def test_dimming_shows_at_the_next_frame_and_a_dark_chain_sleeps():
    lights, bench = chain(1)
    lights.show([WHITE])
    for percent, value in ((20, 51), (0, 0)):
        lights.set_brightness(percent)
        lights.show([WHITE])
        assert bench.colours() == [(value,) * 3]
    assert lights.deadline() is None


@any_chip
@pytest.mark.parametrize("order", ["rgb", "rbg", "grb", "gbr", "brg", "bgr"])
def test_a_string_in_another_colour_order_shows_the_right_colours(chip, order):
    lights, bench = chain(1, chip, colour_order=order)
    lights.show([(1, 2, 3)])
    assert bench.colours() == [(1, 2, 3)]


def test_the_colour_order_is_the_order_on_the_wire():
    frame, _ = sent("sk9822", [(1, 2, 3)], colour_order="gbr")
    assert frame[4:8] == bytes.fromhex("ff020301")


def test_skipped_leds_move_the_rest_along():
    names = led_names(LightSettings(segments=("dice",), skip=(17, 1, 4)))
    assert names == (None, *lights.DICE_LEDS[:2], None, *lights.DICE_LEDS[2:], None)


@pytest.mark.parametrize(
    ("skip", "cause"), [((0,), "no LED 0"), ((16,), "from 1 to 15"), ((3, 3), "3 is listed twice")]
)
def test_an_impossible_layout_is_refused(skip, cause):
    with pytest.raises(ParlourError, match=f"lights.skip: .*{cause}"):
        led_names(LightSettings(segments=("dice",), skip=skip))


def test_the_bytes_for_a_ws2811_and_a_ws2801():
    pulses = bytes.fromhex("f0c0c0c0c0c0c0c0 c0c0c0c0c0c0c0f0 c0c0c0c0f0f0f0f0")
    assert sent("ws2811", [(0x80, 0x01, 0x0F)]) == (bytes(240) + pulses + bytes(240), 6_400_000)
    assert sent("ws2801", [(1, 2, 3), (4, 5, 6)]) == (bytes((1, 2, 3, 4, 5, 6)), 1_000_000)
