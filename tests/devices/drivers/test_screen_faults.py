from dataclasses import replace
from random import Random

import pytest

from pi_app.devices.drivers.screens import JAM_RETRY, REFRESH, RETRY
from pi_app.model.faults import Fault
from tests.support.rig import BLANK, MIXED, Rig, edited, either_chip, picture

ROUND = 7 * REFRESH + 1
NO_RESET = replace(MIXED, screens=replace(MIXED.screens, reset_pin=None))
PICTURES = [picture(n) for n in range(7)]
either_bus = pytest.mark.parametrize("notices_jams", [True, False], ids=["error", "zeros"])


def lit(settings=MIXED, notices_jams=True):
    rig = Rig(settings, refreshing=True)
    rig.bench.bus.notices_jams = notices_jams
    for number in range(7):
        rig.show(number, PICTURES[number])
    rig.drain()
    return rig


def glasses(rig):
    return [rig.glass(n) for n in range(7)]


def looks(rig, numbers):
    """Every look that these screens have from now on, after each message on the bus."""
    seen = set()
    chips = {n: rig.bench.screen(n) for n in numbers}
    rig.bench.watch(lambda: seen.update((n, c.pixels(), c.contrast) for n, c in chips.items()))
    return seen


@either_chip
def test_a_brown_out_is_mended_and_no_healthy_screen_blinks(seat):
    rig = lit()
    seen = looks(rig, (3, 4))
    rig.bench.brown_out(seat)
    assert rig.glass(seat) == BLANK
    rig.wait(ROUND)
    assert (glasses(rig), rig.told, len(seen)) == (PICTURES, [], 2)
    assert rig.bench.screen(seat).contrast == rig.bench.screen(3).contrast


def test_a_press_goes_before_the_rest_of_a_refresh():
    rig = lit()
    rig.now = rig.screens.deadline()
    assert rig.pump() and rig.pump()
    rig.show(5, edited(PICTURES[5], 0, b"rope"), urgent=True)
    rig.pump()
    assert rig.glass(5).startswith(b"rope")


def test_an_idle_screen_is_missed_and_taken_back():
    rig = lit()
    rig.bench.unplug_screen(4)
    rig.wait(ROUND)
    rig.bench.plug_screen(4)
    rig.wait(RETRY)
    assert (rig.told, glasses(rig)) == ([{Fault("screen", 4)}, set()], PICTURES)


@pytest.mark.parametrize("part", ["screen", "multiplexer"])
def test_one_glitch_is_no_fault(monkeypatch, part):
    def fail_once(message):
        monkeypatch.undo()
        raise OSError(121, "Remote I/O error")

    rig = lit()
    chip = rig.bench.screen(1) if part == "screen" else rig.bench.multiplexer
    monkeypatch.setattr(chip, "receive", fail_once)
    rig.show(1, picture(9))
    rig.wait(0.05)
    assert (rig.told, rig.glass(1)) == ([], picture(9))


@pytest.mark.parametrize("settings", [MIXED, NO_RESET], ids=["reset", "no reset"])
def test_a_dead_multiplexer_is_one_fault(settings):
    rig = lit(settings)
    rig.bench.break_multiplexer()
    for number in range(7):
        rig.show(number, BLANK)
    rig.wait(ROUND)
    rig.bench.mend_multiplexer()
    rig.wait(RETRY)
    assert (rig.told, glasses(rig)) == ([{Fault("multiplexer")}, set()], [BLANK] * 7)


@either_bus
def test_a_jammed_pod_is_left_out_and_the_others_never_flicker(notices_jams):
    rig = lit(notices_jams=notices_jams)
    seen = looks(rig, (1, 2))
    rig.bench.jam(0)  # its channel is the one that is connected
    rig.wait(ROUND)
    rig.show(3, picture(9), urgent=True)
    rig.drain()
    assert (rig.told, rig.glass(3)) == ([{Fault("jam", 0)}], picture(9))
    rig.bench.unjam(0)
    rig.wait(JAM_RETRY)
    assert (rig.screens.faults, rig.glass(0), len(seen)) == (set(), PICTURES[0], 2)


@either_bus
def test_with_no_reset_line_a_jam_is_still_traced_to_its_pod(notices_jams):
    rig = lit(NO_RESET, notices_jams)
    rig.bench.jam(0)
    rig.show(3, picture(9))
    rig.drain()
    assert rig.glass(3) == picture(9)
    rig.wait(ROUND)
    rig.show(3, PICTURES[3])
    rig.bench.unjam(0)
    rig.wait(RETRY)
    assert (rig.told, glasses(rig)) == ([{Fault("jam", 0)}, set()], PICTURES)


def test_a_register_that_flips_within_a_page_has_the_neighbour_darkened_next(monkeypatch):
    def flip(message):
        monkeypatch.undo()
        rig.bench.multiplexer.control |= 0b100

    rig = lit()
    monkeypatch.setattr(rig.bench.screen(1), "receive", flip)
    rig.show(1, picture(9), urgent=True)
    rig.pump()
    rig.pump()
    assert rig.glass(3) == BLANK
    rig.wait(0.05)
    assert (rig.glass(1), rig.glass(3)) == (picture(9), PICTURES[3])


@either_chip
def test_dimming_sleeping_and_waking(seat):
    rig = lit()
    chip = rig.bench.screen(seat)
    assert chip.contrast == 191
    rig.screens.set_brightness(10)
    rig.drain()
    assert (chip.contrast, rig.glass(seat)) == (25, PICTURES[seat])

    rig.screens.set_brightness(0)
    rig.drain()
    rig.show(seat, picture(9))
    assert (glasses(rig), rig.screens.deadline()) == ([BLANK] * 7, None)

    rig.bench.brown_out(seat)
    seen = looks(rig, [seat])
    rig.screens.set_brightness(100)
    rig.drain()
    assert {pixels for _, pixels, _ in seen} == {BLANK, picture(9)}
    assert chip.contrast == 255


@pytest.mark.parametrize("seed", range(16))
def test_whatever_breaks_each_screen_gets_its_own_picture_and_never_anothers(seed, monkeypatch):
    rng = Random(seed)
    rig = Rig(NO_RESET if seed % 4 == 3 else MIXED, refreshing=True)
    bench = rig.bench
    bench.bus.notices_jams = rng.random() < 0.5

    # Each screen's bytes are zero or carry its number, so a stray one is caught as it is stored.
    own = {n: bytes([0, *range(n + 1, 256, 8)]) for n in range(7)}
    strays = []
    for n in range(7):
        real = bench.screen(n)._store

        def store(data, n=n, real=real):
            strays.extend(data.translate(None, own[n]))
            real(data)

        monkeypatch.setattr(bench.screen(n), "_store", store)

    mishaps = [
        *(bench.unplug_screen, bench.brown_out, bench.jam),
        *(bench.plug_screen, bench.unjam) * 3,
        lambda _: bench.break_multiplexer(),
        *[lambda _: bench.mend_multiplexer()] * 4,
        *[lambda _: setattr(bench.multiplexer, "control", rng.randrange(256))] * 3,
        lambda _: rig.screens.set_brightness(rng.choice([0, 30, 100, 100])),
    ]
    wanted = [BLANK] * 7
    for _ in range(150):
        n = rng.randrange(7)
        patch = bytes(rng.choices(own[n], k=rng.choice([1, 9, 300])))
        wanted[n] = edited(wanted[n], rng.randrange(1024), patch)
        rig.show(n, wanted[n], urgent=rng.random() < 0.3)
        for _ in range(rng.randrange(20)):
            if rng.random() < 0.1:
                rng.choice(mishaps)(rng.randrange(7))
            rig.pump()
        rig.now += rng.choice([0.01, 0.3, 2])

    bench.mend_multiplexer()
    rig.screens.set_brightness(100)
    for n in range(7):
        bench.plug_screen(n)
        bench.unjam(n)
    rig.wait(2 * ROUND)
    assert (strays, rig.screens.faults) == ([], set())
    assert glasses(rig) == wanted
    assert {bench.screen(n).contrast for n in range(7)} == {255}
