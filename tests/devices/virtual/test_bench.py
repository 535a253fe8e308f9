import threading

from pi_app.buttons import Button, Hold, Press
from pi_app.config.settings import LightSettings, Settings
from pi_app.devices.builder import build_screens
from pi_app.devices.drivers.buttons import GpioButtons
from pi_app.devices.drivers.lights import LedChain
from pi_app.devices.virtual.bench import Bench
from tests.support.pi import Clock

SETTINGS = Settings()


def test_a_finger_on_another_thread_wakes_the_loop_and_is_timed_by_the_benchs_clock():
    clock, woken = Clock(), threading.Event()
    bench = Bench(SETTINGS, 0, clock)
    buttons = GpioButtons(bench.wires, SETTINGS, clock, woken.set)
    threading.Thread(target=bench.drive, args=(3, Button.LEFT, True)).start()
    assert woken.wait(5)

    clock.now += 0.7
    bench.drive(3, Button.LEFT, False)
    assert buttons.read(clock.now) == [Press(3, Button.LEFT), Hold(3, Button.LEFT)]


def test_a_closed_button_beats_the_pull_up():
    bench = Bench(SETTINGS, 0, Clock())
    bench.drive(1, Button.OK, True)
    bench.wires.pins.pin(17).pull = "up"
    assert not bench.wires.pins.pin(17).state


def test_pins_keep_no_history():
    bench = Bench(SETTINGS, 0, Clock())
    for edge in range(100):
        bench.drive(1, Button.OK, edge % 2 == 0)
    assert len(bench.wires.pins.pin(17).states) == 1


def test_gpio_8_resets_the_multiplexer():
    bench = Bench(SETTINGS, 0, Clock())
    bench.bus.write_byte(0x70, 4)
    bench.wires.pins.pin(8).output_with_state(False)
    assert bench.multiplexer.control == 0


def test_a_watcher_sees_each_write_after_it_has_landed():
    bench, seen = Bench(SETTINGS, 1, Clock()), []
    bench.watch(lambda: seen.append((bench.colours(), bench.screen(1).on)))
    LedChain(bench.wires, SETTINGS, 1).show([(100, 0, 0)])
    assert seen == [([(60, 0, 0)], False)]
    screens = build_screens(bench.wires, SETTINGS)
    while screens.pump(0):
        pass
    assert seen[-1] == ([(60, 0, 0)], True)


def test_a_table_without_lights_is_dark():
    bench = Bench(Settings(lights=LightSettings(chip="none")), 2, Clock())
    assert (bench.wires.spi, bench.colours()) == (None, [(0, 0, 0)] * 2)
