"""This opens gpiozero's pin factory by name: left alone, gpiozero picks one that half works.

Whatever the libraries raise on the way becomes an error that gives the fix.
"""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from pi_app.errors import ParlourError
from pi_app.system.boot_config import pin_advice
from pi_app.system.lazy_import import lazy_import

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
"""The chip behind the 40-pin header has one of these labels. Its number varies by kernel."""

APPLY = "Run `sudo parlour setup --apply`, then reboot."
"""This is the fix for a bus that the boot files do not turn on."""

_SPI_PINS = (7, 8, 9)


def missing_package(name: str, debian: str) -> ParlourError:
    """Returns an error that says how to install a missing Python package."""
    return ParlourError(
        f"The Python package {name} is missing. Install Parlour with its `pi` extra "
        f"(`pip install '.[pi]'` in its folder), or run `sudo apt install {debian}` and use a "
        "virtual environment made with --system-site-packages."
    )


def no_permission(device: str, group: str) -> ParlourError:
    """Returns an error that says which group a user must join to open a device."""
    return ParlourError(
        f"This user may not open {device}. Run `sudo usermod -aG {group} $USER`, then log in again."
    )


def importing_gpiozero() -> AbstractContextManager[None]:
    """Spares an import of gpiozero its search for plug-ins, which is a twentieth of a launch."""
    return lazy_import("importlib.metadata", "entry_points")


def open_pins(library: str, model: str, root: Path) -> Any:
    """Returns the gpiozero pin factory for the library that the settings name."""
    return _rpigpio_factory(model) if library == "rpigpio" else _lgpio_factory(root)


def claim_input(pins: Any, number: int, purpose: str) -> Any:
    """Returns the gpiozero pin with this BCM number, as an input that is pulled up."""
    with _claiming(number, purpose):
        pin = pins.pin(number)
        pin.pull = "up"
    return pin


def claim_output(pins: Any, number: int, purpose: str) -> Any:
    """Returns the gpiozero pin with this BCM number, as an output that is low."""
    with _claiming(number, purpose):
        pin = pins.pin(number)
        pin.output_with_state(False)
    return pin


@contextmanager
def _claiming(number: int, purpose: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each library has exceptions of its own
        if "/dev/mem" in str(error):
            raise no_permission("/dev/gpiomem", "gpio") from error
        if "busy" not in str(error).lower():
            raise ParlourError(f"GPIO {number} cannot be {purpose}: {error}.") from error
        fix = "Stop the program that holds it (`gpioinfo` names it), such as another Parlour."
        if number in _SPI_PINS:
            fix += (
                " SPI holds this pin unless /boot/firmware/config.txt has "
                "`dtoverlay=spi0-0cs,no_miso`: add that line, then reboot."
            )
        fix = pin_advice(number) or fix
        raise ParlourError(f"GPIO {number}, {purpose}, is busy. {fix}") from error


def _rpigpio_factory(model: str) -> Any:
    if re.match(r"Raspberry Pi (Compute Module )?5", model):
        raise ParlourError(
            f'RPi.GPIO does not work on a {model}. Set `library = "lgpio"` under [buttons].'
        )
    try:
        # On stock images RPi.GPIO is rpi-lgpio, which imports lgpio.
        with _scratch_directory(), importing_gpiozero():
            from gpiozero.pins.rpigpio import RPiGPIOFactory

        return RPiGPIOFactory()
    except ImportError:
        raise missing_package("RPi.GPIO", "python3-rpi.gpio") from None
    except (RuntimeError, OSError) as error:
        raise ParlourError(
            f'RPi.GPIO will not start ({error}). Set `library = "lgpio"` under [buttons].'
        ) from error


def _lgpio_factory(root: Path) -> Any:
    try:
        with _scratch_directory():
            import lgpio
    except ImportError:
        raise missing_package("lgpio", "python3-lgpio") from None
    except OSError as error:
        raise ParlourError(
            f"lgpio cannot make its pipe ({error}). Set TMPDIR to a folder that can be written."
        ) from error
    if not hasattr(lgpio, "gpiochip_open"):  # release 0.0.0.2 is an empty module
        raise missing_package("lgpio 0.2.2 or later", "python3-lgpio")

    with importing_gpiozero():
        from gpiozero.pins.lgpio import LGPIOFactory

    from pi_app.devices.drivers.gpio_edges import EdgeWatcher, watched_pin_class

    factory = LGPIOFactory(chip=(chip := _header_chip(lgpio, root)))
    watcher = EdgeWatcher(root / f"dev/gpiochip{chip}")
    factory.pin_class = watched_pin_class(factory.pin_class, lgpio, watcher)
    return factory


@contextmanager
def _scratch_directory() -> Iterator[None]:
    """Gives lgpio a temporary folder in LG_WD, since importing it moves there and opens a pipe.

    An open pipe needs no name, so the folder can go at once, and we can move back.
    """
    before = os.environ.get("LG_WD")
    try:
        home = Path.cwd()
    except OSError:
        home = Path("/")
    with tempfile.TemporaryDirectory(prefix="parlour-") as scratch:
        os.environ["LG_WD"] = scratch
        try:
            yield
        finally:
            with suppress(OSError):  # `sudo -u` can start us where we may not return
                os.chdir(home)
            if before is None:
                del os.environ["LG_WD"]
            else:
                os.environ["LG_WD"] = before


def _header_chip(lgpio: Any, root: Path) -> int:
    names = (path.name.removeprefix("gpiochip") for path in root.glob("dev/gpiochip*"))
    labels, refused = [], []
    for number in sorted(int(name) for name in names if name.isdecimal()):
        try:
            handle = lgpio.gpiochip_open(number)
        except lgpio.error:
            refused.append(number)
            continue
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return number
        labels.append(label)
    if refused:
        raise no_permission(f"/dev/gpiochip{refused[0]}", "gpio")
    raise ParlourError(
        f"No /dev/gpiochip* is the Pi's header (found: {', '.join(labels) or 'none'}). "
        "In a container or a sandbox, let it see those devices."
    )
