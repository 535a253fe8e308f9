"""This probe finds the serial devices, and which kind of reader each seems to be."""

from collections.abc import Callable, Iterator
from contextlib import closing

from pi_app.config.settings import Settings
from pi_app.devices.drivers.ports import Port, Ports, why_not
from pi_app.devices.drivers.readers.frames import PARSERS, Reading
from pi_app.devices.drivers.readers.kinds import KINDS, PN532_WAKE
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.doctor.machine import uses_uart_pins
from pi_app.doctor.probes import ProbeResults
from pi_app.model.faults import Fault

TOPIC = "Card reader"
PAUSE = 0.05
LISTEN = ((115200, 2.5), (9600, 1.5))
"""Each speed is tried for its seconds. The first is long, as an Arduino restarts when opened."""
_NAMES = {
    "rdm6300": "an RDM6300, ID-12 or ID-20",
    "pn532": "a PN532",
    "lines": "an Arduino sketch",
    "bridge": "the Pico bridge",
}
_AGAIN = "Lay a tag on it and run `parlour doctor --only reader`."


def probe(settings: Settings, ports: Ports, pause: Callable[[float], None]) -> ProbeResults:
    """Listens to each serial device, and fails unless one can be the reader in the settings."""
    wanted = settings.reader
    named = [] if wanted.device == "auto" else ports.find(wanted.device, True)
    found = ports.find("auto", not uses_uart_pins(settings))
    others = [device for device in found if not any(ports.same(device, n) for n in named)]
    usable = False
    for device in (*named, *others):
        chosen = wanted.kind != "none" and (device in named or wanted.device == "auto")
        try:
            with closing(ports.open(device, LISTEN[0][0])) as port:
                kind, reading = _listen(port, pause)
        except Exception as error:  # pyserial raises several kinds
            fix = ""
            if "dialout" in (why := why_not(device, error)):
                fix = "Run `sudo usermod -aG dialout $USER`, then log in again."
            yield Check(CheckStatus.NOTE, TOPIC, why, fix), None
            continue
        if reading is None:
            if chosen and not KINDS[wanted.kind].speaks_when_idle:
                usable = True
                said = f"{device} opens. Only a tag can show that it is {_NAMES[wanted.kind]}."
                yield Check(CheckStatus.OK, TOPIC, said), None
            elif chosen or not ports.is_a_guess(device):
                yield _silent(device), None
            continue
        works = chosen and kind == wanted.kind and reading.what not in ("nochip", "version")
        usable |= works
        yield from ((check, None) for check in _heard(device, kind, reading, works))
    if wanted.kind == "none":
        yield Check(CheckStatus.OK, TOPIC, "The settings say that there is none."), None
    elif not usable:
        where = "any serial device" if wanted.device == "auto" else wanted.device
        fix = (
            'Check its plug and its wires, correct [reader] in the settings, or set kind = "none".'
        )
        said = f"No working {wanted.kind} reader is on {where}."
        yield Check(CheckStatus.FAIL, TOPIC, said, fix), Fault("reader")


def _listen(port: Port, pause: Callable[[float], None]) -> tuple[str, Reading | None]:
    parsers = {kind: make() for kind, make in PARSERS.items()}
    for baud, seconds in LISTEN:
        port.baudrate = baud
        if baud in KINDS["pn532"].bauds:
            port.write(PN532_WAKE)
        for _ in range(round(seconds / PAUSE)):
            data = port.read(4096)
            for kind, parser in parsers.items():
                # A PN532's bare acknowledgement is too like noise to go by.
                for reading in parser.feed(data):
                    if kind != "pn532" or reading.what != "alive":
                        return kind, reading
            pause(PAUSE)
    return "", None


def _heard(device: str, kind: str, reading: Reading, works: bool) -> Iterator[Check]:
    said = f"{device} seems to be {_NAMES[kind]}"
    if reading.what == "nochip":
        fix = "Check the wires between the Pico and the MFRC522."
        yield Check(CheckStatus.NOTE, TOPIC, f"{said}, but its MFRC522 does not answer.", fix)
    elif reading.what == "version":
        fix = "Put this release's firmware on the Pico."
        yield Check(CheckStatus.NOTE, TOPIC, f"{said}, but it speaks version {reading.value}.", fix)
    elif works:
        yield Check(CheckStatus.OK, TOPIC, f"{said}.")
    else:
        yield Check(CheckStatus.NOTE, TOPIC, f"{said}.", _setting(kind, device))


def _silent(device: str) -> Check:
    if "micropython" in device.lower():
        said = f"{device} is a Pico that says nothing."
        return Check(CheckStatus.NOTE, TOPIC, said, "Put the bridge's firmware on it.")
    if "arduino" in device.lower():
        said = f"{device} seems to be {_NAMES['lines']}, by its name."
        return Check(CheckStatus.NOTE, TOPIC, said, _setting("lines", device))
    said = f"{device} says nothing, like an RDM6300 or a sketch with no tag near."
    return Check(CheckStatus.NOTE, TOPIC, said, _AGAIN)


def _setting(kind: str, device: str) -> str:
    return f'To use it, write kind = "{kind}" and device = "{device}" under [reader].'
