"""This probe finds the serial devices, and which kind of reader each seems to be."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from pi_app.config.settings import Settings
from pi_app.devices.drivers.ports import Ports, why_not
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
TALK = 4
"""Fewer bytes than this are only the noise of opening a port."""
SAMPLE = 60
_AGAIN = "Lay a tag on it and run `parlour doctor --only reader`."


class Heard(NamedTuple):
    """This is what a serial device sent while it was listened to."""

    kind: str = ""
    reading: Reading | None = None
    unknown: bytes = b""
    """With no reading, these are the bytes that looked most like text."""
    baud: int = 0


def probe(
    settings: Settings, ports: Ports, pause: Callable[[float], None], pods: Sequence[str] = ()
) -> ProbeResults:
    """Listens to each serial device, and fails unless one can be the reader in the settings."""
    wanted = settings.reader
    named = [] if wanted.device == "auto" else ports.find(wanted.device, True)
    found = ports.find("auto", not uses_uart_pins(settings))
    others = [device for device in found if not any(ports.same(device, n) for n in (*named, *pods))]
    usable = False
    for device in (*named, *others):
        chosen = wanted.kind != "none" and (device in named or wanted.device == "auto")
        try:
            kind, reading, unknown, baud = listen(ports, device, pause)
        except Exception as error:  # pyserial raises several kinds
            fix = ""
            if "dialout" in (why := why_not(device, error)):
                fix = "Run `sudo usermod -aG dialout $USER`, then log in again."
            yield Check(CheckStatus.NOTE, TOPIC, why, fix), None
            continue
        if unknown:
            # A sketch may well print a greeting, and noise at another speed may be a passing tag.
            if chosen and not KINDS[wanted.kind].speaks_when_idle:
                usable |= wanted.kind == "lines" or baud not in KINDS[wanted.kind].bauds
            yield _talks(device, unknown, baud), None
            continue
        if reading is None:
            if chosen and not KINDS[wanted.kind].speaks_when_idle:
                usable = True
                said = f"{device} opens. Only a tag can show that it is {KINDS[wanted.kind].name}."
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


def listen(ports: Ports, device: str, pause: Callable[[float], None]) -> Heard:
    """Opens a device and listens at each speed, until it says what some kind of reader says."""
    parsers = {kind: make() for kind, make in PARSERS.items()}
    sent = {baud: b"" for baud, _ in LISTEN}
    with closing(ports.open(device, LISTEN[0][0])) as port:
        for baud, seconds in LISTEN:
            port.baudrate = baud
            if baud in KINDS["pn532"].bauds:
                port.write(PN532_WAKE)
            for _ in range(round(seconds / PAUSE)):
                data = port.read(4096)
                sent[baud] = (sent[baud] + data)[: 4 * SAMPLE]
                for kind, parser in parsers.items():
                    # A PN532's bare acknowledgement is too like noise to go by.
                    for reading in parser.feed(data):
                        if kind != "pn532" or reading.what != "alive":
                            return Heard(kind, reading)
                pause(PAUSE)
    talk = [(_text_share(data), -baud, data) for baud, data in sent.items() if len(data) >= TALK]
    if not talk:
        return Heard()
    _, slowest, data = max(talk)
    return Heard(unknown=data, baud=-slowest)


def _text_share(data: bytes) -> float:
    """Returns how much of the data is text, to a tenth."""
    text = data.decode(errors="replace")
    good = sum(c in "\r\n\t" or (c.isprintable() and c != "\ufffd") for c in text)
    return round(good / len(text), 1)


def _talks(device: str, data: bytes, baud: int) -> Check:
    kinds = [f'"{name}"' for name, kind in KINDS.items() if kind.bauds]
    fix = f"The kinds to try under [reader] are {', '.join(kinds[:-1])} and {kinds[-1]}. "
    if _text_share(data) >= 0.8:
        sample = repr(data.decode(errors="replace").strip()[:SAMPLE])  # no escape gets through
        fix += 'For "lines", a sketch must print a line such as "UID: 45 C5 25 83" at each tag. '
    else:
        sample = data[: SAMPLE // 3].hex(" ").upper()
        fix += "It must send at 9600 or 115200 baud. "
    said = f"{device} talks, but in no form that Parlour knows. At {baud} baud it sent {sample}."
    return Check(CheckStatus.NOTE, TOPIC, said, fix + _AGAIN)


def _heard(device: str, kind: str, reading: Reading, works: bool) -> Iterator[Check]:
    said = f"{device} seems to be {KINDS[kind].name}"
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
        said = f"{device} seems to be {KINDS['lines'].name}, by its name."
        return Check(CheckStatus.NOTE, TOPIC, said, _setting("lines", device))
    said = f"{device} says nothing, like an RDM6300 or a sketch with no tag near."
    return Check(CheckStatus.NOTE, TOPIC, said, _AGAIN)


def _setting(kind: str, device: str) -> str:
    return f'To use it, write kind = "{kind}" and device = "{device}" under [reader].'
