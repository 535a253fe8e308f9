"""Starts the modes that borrow the pods from the table. Each is imported only when it is used."""

from collections.abc import Callable, Sequence

from pi_app.config.preferences import COLOUR_ORDER
from pi_app.devices.builder import Devices
from pi_app.model.mode import Mode
from pi_app.store.tags import TagFile
from pi_app.table.events import Prefer
from pi_app.table.table import Table


def self_test(table: Table, leds: Sequence[str | None], now: float, devices: Devices) -> Mode:
    """Starts the test of every button, screen and light, less the USB pods that are not there."""
    from pi_app import doctor

    settings = table.settings.with_usb_pods(devices.usb.seats if devices.usb else ())
    return doctor.self_test(settings, leds, _languages(table), table.faults, now)


def colour_finder(
    table: Table, leds: Sequence[str | None], now: float, post: Callable[[Prefer], None]
) -> Mode:
    """Starts the search for the LEDs' colour order, which posts what it finds."""
    from pi_app.doctor.colours import ColourFinder

    def keep(order: str) -> None:
        post(Prefer(COLOUR_ORDER, order))

    return ColourFinder(table.settings, leds, _languages(table), now, keep)


def enrolment(table: Table, file: TagFile, pod: int, now: float) -> Mode:
    """Starts the enrolment of tags, led from one pod."""
    from pi_app.tags.enrolment import Enrolment

    (tags, save), screens = file.edit(), table.settings.screen_numbers
    return Enrolment(tags, save, pod, screens, _languages(table), table.settings.names, now)


def _languages(table: Table) -> dict[int, str]:
    return {screen: table.page(screen).language for screen in table.settings.screen_numbers}
