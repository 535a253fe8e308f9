"""The emulated LEDs against literal bytes, with none of our drivers."""

import pytest

from pi_app.devices.virtual.strip import Apa102, Sk9822, Ws2801, Ws2811, Ws2812b

DARK = (0, 0, 0)
ORANGE_IN_PULSES = "f8c0c0c0c0c0c0c0" + "f8" * 8 + "c0" * 7 + "f8"
PAUSE = "00" * 240


def after(kind, hexadecimal, count=1, hertz=6_400_000):
    strip = kind(count)
    strip.max_speed_hz = hertz
    strip.writebytes2(bytes.fromhex(hexadecimal))
    return strip.colours


@pytest.mark.parametrize("kind", [Apa102, Sk9822])
def test_a_clocked_led_takes_brightness_blue_green_red(kind):
    frame = "00000000 ff030201 e11f3ef8 00000000 00"
    assert after(kind, frame, 3) == [(1, 2, 3), (8, 2, 1), DARK]
    assert after(kind, "ff030201 00000000 00") == [DARK], "no start frame"


def test_only_the_sk9822_waits_for_four_more_zeros():
    assert after(Apa102, "00000000 ff030201") == [(1, 2, 3)]
    assert after(Sk9822, "00000000 ff030201") == [DARK]
    assert after(Sk9822, "00000000 ff030201 ffffffff") == [DARK]


def test_the_far_end_needs_extra_clocks():
    colours = after(Apa102, "00000000" + "ff010101" * 63, 63)
    assert (colours[0], colours[-1]) == ((1, 1, 1), DARK)


def test_a_ws2812b_takes_green_red_blue():
    assert after(Ws2812b, PAUSE + ORANGE_IN_PULSES + PAUSE, 2) == [(255, 128, 1), DARK]


def test_a_ws2812b_shows_nothing_without_the_pause():
    assert after(Ws2812b, PAUSE + ORANGE_IN_PULSES + "00" * 100) == [DARK]


def test_a_line_that_idles_high_spoils_a_frame_with_no_pause_before_it():
    assert after(Ws2812b, "00" * 4 + ORANGE_IN_PULSES + PAUSE) == [DARK]


@pytest.mark.parametrize("hertz", [4_000_000, 12_800_000])
def test_a_ws2812b_needs_the_right_speed(hertz):
    assert after(Ws2812b, 3 * PAUSE + ORANGE_IN_PULSES + 3 * PAUSE, hertz=hertz) == [DARK]


def test_a_ws2812b_and_a_ws2811_each_need_their_own_long_pulse():
    longer, shorter = (PAUSE + pulse * 24 + PAUSE for pulse in ("f8", "f0"))
    assert after(Ws2812b, shorter, hertz=6_250_000) == after(Ws2811, longer) == [DARK]
    assert after(Ws2811, shorter, hertz=6_250_000) == [(255, 255, 255)]


def test_a_ws2801_takes_a_new_frame_only_after_a_rest(monkeypatch):
    strip = Ws2801(1)
    strip.max_speed_hz = 1_000_000
    for now, sent, shown in ((0, 1, 1), (0.0004, 2, 1), (0.001, 3, 3)):
        monkeypatch.setattr("time.perf_counter", lambda now=now: now)
        strip.writebytes2(bytes([sent] * 3))
        assert strip.colours == [(shown,) * 3]
