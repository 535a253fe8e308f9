"""This checks the USB pods, and seats them for the guided test."""

from collections.abc import Iterator, Mapping, Sequence

from pi_app.config.settings import Settings
from pi_app.devices.drivers.usb.probe import Found
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.doctor.probes import ProbeResults
from pi_app.doctor.serial_readers import TOPIC as READER
from pi_app.model.faults import Fault

TOPIC = "USB pod"
_FIRMWARE = "Stop the table, and run `parlour firmware --device {}`."


def is_a_pod(found: Found) -> bool:
    """Returns whether a device greeted as a pod, with whichever firmware."""
    return found.kind in ("pod", "older", "newer")


def check_usb_pods(
    settings: Settings, plugged: Sequence[Found], seats: Mapping[str, int]
) -> Iterator[Check]:
    """Yields a check for each Pico, and a failure if the table needs a pod and has none."""
    pods = [found for found in plugged if is_a_pod(found)]
    if not settings.uses_usb:
        fix = "To play on it, run `sudo parlour setup`."
        for pod in pods:
            yield Check(CheckStatus.NOTE, TOPIC, f"{pod.device} is a pod, but is not set up.", fix)
        if not pods:
            yield Check(CheckStatus.OK, "USB pods", "The settings say that there are none.")
        return
    for found in plugged:
        if found.kind != "bridge":
            yield _check(settings, found, f"Pod {seats[found.id]}" if found.id in seats else TOPIC)
    if not pods and all(found.kind != "unopenable" for found in plugged):
        fix = "Plug one in, with a cable that carries data. A new Pico needs `parlour firmware`."
        yield Check(CheckStatus.FAIL, "USB pods", "No pod is plugged in.", fix)
    if (playing := len(_with_screens(plugged))) > (room := len(settings.usb.pods)) > 0:
        said = f"{playing} pods have screens, but usb.pods has room for {room}."
        yield Check(CheckStatus.NOTE, "USB pods", said, "Add a free seat to usb.pods.")


def probe_reader(plugged: Sequence[Found]) -> ProbeResults:
    """Checks that some pod carries an RC522."""
    if carriers := [found.device for found in plugged if found.kind == "pod" and found.reader]:
        yield Check(CheckStatus.OK, READER, f"The RC522 on {carriers[0]} answers."), None
        return
    fix = (
        "Check its wires: 3.3V to the Pico's pin 36, MISO to 21, SDA to 22, GND to 23, SCK to 24, "
        "MOSI to 25 and RST to 26."
    )
    yield Check(CheckStatus.FAIL, READER, "No pod has an RC522 that answers.", fix), Fault("reader")


def probe_lights(plugged: Sequence[Found]) -> ProbeResults:
    """Checks that there is a pod to drive the LED chain."""
    if any(found.kind == "pod" for found in plugged):
        said = "A pod can drive it. LEDs cannot answer, so only the walk proves them."
        yield Check(CheckStatus.OK, "LED chain", said), None
    else:
        fix = 'Plug in its pod, or set lights.connection = "header" if it is on the Pi.'
        yield Check(CheckStatus.FAIL, "LED chain", "No pod drives it.", fix), Fault("lights")


def _check(settings: Settings, found: Found, topic: str) -> Check:
    fix = _FIRMWARE.format(found.device)
    if found.kind == "unopenable":
        fix = "Stop the table, Thonny or whatever has it. If nothing has, plug it in again."
        if "dialout" in found.trouble:
            fix = "Run `sudo usermod -aG dialout $USER`, then log in again."
        return Check(CheckStatus.FAIL, TOPIC, found.trouble, fix)
    if found.kind == "other":
        said = f"{found.device} does not greet as a pod."
        return Check(CheckStatus.NOTE, TOPIC, said, f"If it should be one: {fix}")
    name = f"{found.id} on {found.device}"
    if found.kind != "pod":
        said = f"{name} has {found.kind} firmware than this table (version {found.version})."
        fix += " Or upgrade Parlour." if found.kind == "newer" else ""
        return Check(CheckStatus.FAIL, TOPIC, said, fix)
    has = ["a screen"] * found.screen + ["an RC522"] * found.reader
    if has or not settings.usb.pods:
        return Check(CheckStatus.OK, topic, f"{name} has {' and '.join(has) or 'no screen'}.")
    # A Pico may be there only for the lights, and it cannot tell whether it has them.
    status = CheckStatus.NOTE if settings.lights.on_a_pod else CheckStatus.FAIL
    fix = "Check the screen's wires: VCC to the Pico's pin 36, SDA to 6, SCL to 7 and GND to 8."
    return Check(status, TOPIC, f"{name} finds no screen.", fix)


def seat_pods(
    settings: Settings, plugged: Sequence[Found], known: Mapping[str, int]
) -> dict[str, int]:
    """Returns each working pod's seat: the one that it is known by, or else the first free."""
    working = _with_screens(plugged)
    seats = {id: known[id] for id in working if known.get(id) in settings.usb.pods}
    free = sorted({*settings.usb.pods} - {*seats.values()})
    return seats | dict(zip((id for id in working if id not in seats), free, strict=False))


def _with_screens(plugged: Sequence[Found]) -> list[str]:
    return [found.id for found in plugged if found.kind == "pod" and found.screen]
