import atexit
import threading
from random import Random

import pytest

from pi_app.config.settings import ScreenSettings, Settings, TableSettings
from pi_app.devices.builder import build_screens
from pi_app.devices.drivers.screens import JAM_RETRY, RETRY
from tests.support.rig import BLANK, MIXED, Rig, edited, either_chip, picture


@pytest.fixture
def rig():
    rig = Rig()
    rig.drain()
    return rig


def test_nothing_touches_the_bus_before_the_first_pump():
    rig = Rig()
    rig.show(1, picture(1), urgent=True)
    assert rig.bench.bus.seconds == 0
    assert rig.screens.deadline() <= rig.now


def test_noise_is_never_lit_and_no_exit_hook_is_left(monkeypatch):
    import pi_app.devices.drivers.panels  # noqa: F401  (its imports may have hooks of their own)

    hooks, seen, rig = [], set(), Rig()
    monkeypatch.setattr(atexit, "register", hooks.append)
    rig.bench.watch(lambda: seen.update((rig.glass(1), rig.glass(2))))
    rig.show(1, picture(1))
    rig.show(2, picture(1))
    rig.drain()
    assert seen == {BLANK, picture(1)}
    assert hooks == []


def test_a_killed_tables_last_picture_is_wiped(rig):
    rig.show(3, picture(3))
    rig.drain()
    rig.screens = build_screens(rig.bench.wires, MIXED)
    rig.drain()
    assert rig.glass(3) == BLANK


@either_chip
def test_only_what_changed_is_sent(rig, seat):
    before = rig.bench.i2c_bytes
    rig.show(seat, edited(edited(BLANK, 130, b"\1\0\0\1"), 250, b"\xff"))
    rig.drain()
    assert rig.bench.i2c_bytes - before == 2 + (3 + 4) + (3 + 1) + 1


def test_a_picture_taken_back_before_its_turn_costs_nothing(rig):
    before = rig.bench.bus.seconds
    rig.show(1, picture(1))
    rig.show(1, BLANK)
    rig.drain()
    assert (rig.bench.bus.seconds, rig.screens.deadline()) == (before, None)


def test_one_pump_is_about_a_page_of_wire_time():
    rig, more = Rig(), True
    while more:
        before = rig.bench.bus.seconds
        more = rig.pump()
        assert rig.bench.bus.seconds - before < 0.0035


def test_the_seat_that_pressed_is_served_between_another_screens_pages(rig):
    for number in range(7):
        rig.show(number, picture(number))
    rig.pump()
    rig.show(6, picture(66), urgent=True)
    rig.show(5, picture(55), urgent=True)
    for _ in range(8):
        rig.pump()

    assert rig.glass(6) == picture(66)
    assert rig.glass(0) == edited(BLANK, 0, picture(0)[:128])
    assert rig.glass(5) == BLANK


def test_a_screen_that_never_rests_starves_neither_its_own_foot_nor_the_others(rig):
    rig.show(1, picture(0))
    rig.show(2, picture(2))
    for frame in range(16):
        rig.show(1, picture(frame))
        rig.pump()
    assert rig.glass(1)[-128:] == picture(7)[-128:]
    assert rig.glass(2) == picture(2)


@either_chip
def test_an_unplugged_screen_holds_nobody_up_and_comes_back_whole(rig, seat, caplog):
    channel = rig.bench.multiplexer.channels[seat - 1]
    chip = channel.pop(0x3C)
    one_word = edited(BLANK, 300, b"rope")
    rig.show(seat, one_word, urgent=True)
    rig.show(3, picture(3))
    rig.wait(1.5 * RETRY)
    assert rig.glass(3) == picture(3)
    assert len(caplog.records) == 1

    chip.power_up()
    channel[0x3C] = chip
    rig.wait(RETRY)
    assert (rig.glass(seat), rig.screens.deadline()) == (one_word, None)


@pytest.mark.parametrize("heard", [None, 0b1, 0b11], ids=["lost", "wrong", "two channels"])
def test_a_select_that_goes_wrong_without_an_error_shows_no_secret(rig, monkeypatch, heard):
    rig.show(1, picture(1))
    rig.drain()
    mux = rig.bench.multiplexer
    monkeypatch.setattr(mux, "receive", lambda _: heard and setattr(mux, "control", heard))
    rig.show(2, picture(2))
    rig.drain()
    assert rig.glass(1) == picture(1)

    monkeypatch.undo()
    rig.now += RETRY
    rig.drain()
    assert rig.glass(2) == picture(2)


@pytest.mark.parametrize("seed", range(20))
def test_after_any_pictures_and_faults_each_screen_holds_its_own(rig, monkeypatch, seed):
    rng = Random(seed)
    fault_rate = [0, 0.02][seed % 2]

    def flaky(receive):
        def hear(message):
            if rng.random() >= fault_rate:
                return receive(message)
            receive(message[: rng.randrange(len(message) + 1)])
            raise OSError(rng.choice([5, 110, 121]), "the write broke off")

        return hear

    def garbled(message):
        rig.bench.multiplexer.control = (
            rng.randrange(256) if rng.random() < fault_rate else message[0]
        )

    monkeypatch.setattr(rig.bench.multiplexer, "receive", garbled)
    for number in range(7):
        chip = rig.bench.screen(number)
        monkeypatch.setattr(chip, "receive", flaky(chip.receive))

    # Each screen's bytes are zero or carry its own number, so a stray one is recognised.
    own = {n: bytes([0, *range(n + 1, 256, 8)]) for n in range(7)}
    wanted = dict.fromkeys(range(7), BLANK)
    for _ in range(120):
        number = rng.randrange(7)
        patch = bytes(rng.choices(own[number], k=rng.choice([1, 3, 9, 40, 300])))
        wanted[number] = edited(wanted[number], rng.randrange(1024), patch)
        rig.show(number, wanted[number], urgent=rng.random() < 0.3)
        for _ in range(rng.randrange(6)):
            rig.pump()
        rig.now += 0.2
        assert not any(rig.glass(n).translate(None, own[n]) for n in range(7))

    fault_rate = 0
    rig.wait(JAM_RETRY + RETRY)
    assert {n: rig.glass(n) for n in range(7)} == wanted
    assert rig.screens.deadline() is None


def test_a_picture_that_arrives_from_another_thread_in_mid_write_is_not_lost(rig):
    def interrupt():
        other = threading.Thread(target=rig.show, args=(1, BLANK))
        other.start()
        other.join(5)
        assert not other.is_alive(), "show waited for the bus"

    rig.bench.watch(interrupt)
    rig.show(1, picture(1))
    rig.drain()
    assert rig.glass(1) == BLANK
    assert rig.bench.screen(1).on
    assert rig.screens.deadline() is None


def test_closing_darkens_every_screen_that_answers(rig):
    for number in range(7):
        rig.show(number, picture(number))
    rig.drain()
    del rig.bench.multiplexer.channels[0][0x3C]
    rig.screens.close()
    rig.show(2, picture(9))

    assert not rig.pump()
    assert [n for n in range(7) if rig.bench.screen(n).on] == [1]


def test_a_small_table_ignores_the_screens_it_lacks():
    screens = ScreenSettings(public=False, reset_pin=None, address=0x3D, channels={4: 7})
    rig = Rig(Settings(table=TableSettings(pods=(4,)), screens=screens))
    for number in range(7):
        rig.show(number, picture(number))
    rig.drain()
    assert rig.glass(4) == picture(4)


def test_a_picture_of_the_wrong_size_is_refused(rig):
    with pytest.raises(ValueError, match="1024 bytes, not 512"):
        rig.show(1, bytes(512))
