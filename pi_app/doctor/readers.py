"""This probe checks the card reader in the settings, and points out any other that it finds."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from json import dumps

from pi_app.config.settings import Settings
from pi_app.devices.builder import build_reader
from pi_app.devices.drivers.readers.input_devices import InputDevice, Inputs, why_no_grab
from pi_app.devices.drivers.readers.keystrokes import EVENT, TypedLines, typed_id
from pi_app.devices.drivers.wires import Wires
from pi_app.doctor import serial_readers
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.doctor.probes import ProbeResults
from pi_app.doctor.serial_readers import PAUSE, TOPIC
from pi_app.model.faults import Fault

RC522_SECONDS = 2.0
TYPING_SECONDS = 3.0


def probe(
    settings: Settings, wires: Wires, pause: Callable[[float], None], pods: Sequence[str] = ()
) -> ProbeResults:
    """Checks the reader that the settings name. The serial devices in `pods` are left alone."""
    if settings.reader.kind == "keyboard":
        yield from _keyboard(settings.reader.device, wires.inputs, pause)
        return
    for name in dict.fromkeys(d.name for d in wires.inputs.keyboards() if d.is_reader):
        said = f"{name} seems to be a keyboard-style reader."
        fix = 'To use it, write kind = "keyboard" under [reader].'
        yield Check(CheckStatus.NOTE, TOPIC, said, fix), None
    if settings.reader.kind != "rc522":
        yield from serial_readers.probe(settings, wires.serial, pause, pods)
    elif trouble := rc522_trouble(settings, wires, pause):
        fix = (
            "It needs 3.3 V, ground, MOSI, MISO, SCK, its SDA pin on the chip select, and RST on "
            "reader.reset_pin. `no_miso` in config.txt cuts it off: `sudo parlour setup --apply`."
        )
        yield Check(CheckStatus.FAIL, TOPIC, trouble, fix), Fault("reader")
    else:
        yield Check(CheckStatus.OK, TOPIC, "The RC522 answers."), None


def rc522_trouble(settings: Settings, wires: Wires, pause: Callable[[float], None]) -> str:
    """Polls the place where the settings put an RC522, and returns "" if one works there."""
    settings, now = replace(settings, reader=replace(settings.reader, kind="rc522")), 0.0
    with closing(build_reader(wires, settings, lambda: now, lambda: None)) as reader:
        while not (reader.heard or reader.trouble) and now < RC522_SECONDS:
            due = reader.deadline() or now
            pause(due - now)
            reader.read(now := due)
        return "" if reader.heard else reader.trouble or "The RC522 does not answer."


def _keyboard(wanted: str, inputs: Inputs, pause: Callable[[float], None]) -> ProbeResults:
    devices, lines, why = inputs.find(wanted), None, ""
    with ExitStack() as stack:
        ports = []
        for device in devices:
            try:
                ports.append((stack.enter_context(closing(inputs.grab(device))), TypedLines()))
            except OSError as error:
                why = why_no_grab(device, error)
        try:
            for _ in range(round(TYPING_SECONDS / PAUSE) if ports else 0):
                lines = [n for port, keys in ports for n in keys.feed(port.read(256 * EVENT.size))]
                if lines:
                    break
                pause(PAUSE)
        except OSError:
            lines, why = None, f"{devices[0].name} has gone."
    if lines is None:
        fix = "Check its plug, or correct [reader] in the settings."
        if "group input" in why:
            fix = "Run `sudo usermod -aG input $USER`, then log in again."
        yield from ((check, None) for check in (() if devices else _others(inputs.keyboards())))
        where = "has a card reader's name" if wanted == "auto" else f"is the reader {wanted}"
        said = why or f"No input device {where}."
        yield Check(CheckStatus.FAIL, TOPIC, said, fix), Fault("reader")
        return
    name, typed = devices[0].name, max((*lines, *(keys.unfinished for _, keys in ports)), key=len)
    if any(map(typed_id, lines)):
        yield Check(CheckStatus.OK, TOPIC, f"{name} typed a tag's number."), None
    elif lines or len(typed) >= 8:
        said = f'{name} talks, but not in ten digits and Enter. It typed "{typed}".'
        fix = "Set it to ten decimal digits and Enter, with its switches or its maker's tool."
        yield Check(CheckStatus.FAIL, TOPIC, said, fix), Fault("reader")
    else:
        said = f"{name} opens. Only a tag can show that it is a reader."
        yield Check(CheckStatus.OK, TOPIC, said), None


def _others(devices: list[InputDevice]) -> Iterator[Check]:
    for name in dict.fromkeys(device.name for device in devices):
        fix = (
            f"If it is the reader, write device = {dumps(name, ensure_ascii=False)} under [reader]."
        )
        yield Check(CheckStatus.NOTE, TOPIC, f"{name} may be a keyboard, and was left alone.", fix)
