"""This finds the pods on USB, and gives them the seats that no wired pod has."""

from pi_app.devices.drivers.usb.probe import Found, probe
from pi_app.doctor.usb_pods import is_a_pod
from pi_app.seats import SEATS
from pi_app.setup.asking import choose, confirm
from pi_app.setup.hardware import Hardware
from pi_app.setup.settings_file import settings_of
from pi_app.setup.settings_text import Values

_SCREENS = {"0.96-inch, with an SSD1306": "ssd1306", "1.3-inch, with an SH1106": "sh1106"}


def find_usb_pods(hardware: Hardware, devices: str) -> list[Found]:
    """Returns the pods, and says what is wrong with any Pico that is not ready."""
    with hardware.wires(settings_of({"table.kit": "usb-pods", "usb.devices": devices})) as wires:
        plugged = probe(wires.pod_ports, hardware.now, hardware.pause) if wires.pod_ports else []
    if pods := [found for found in plugged if is_a_pod(found)]:
        print(f"Found {'a pod' if len(pods) == 1 else f'{len(pods)} pods'} on USB.")
    for found in plugged:
        if found.trouble:
            print(found.trouble)
    return pods


def seat_usb_pods(values: Values, old: Values, pods: list[Found]) -> Values:
    """Returns the values for the USB pods. Each asks for its own seat once the table runs."""
    settings = settings_of(values)
    usual = old.get("screens.controller", "ssd1306")
    screens = dict(sorted(_SCREENS.items(), key=lambda item: item[1] != usual))
    question = "Which screens do the USB pods have?"
    if settings.usb.pods:
        return {"screens.controller": choose(question, screens)}
    free = [seat for seat in SEATS if seat not in settings.table.pods]
    wanted = "usb.pods" in old or any(pod.screen for pod in pods)
    if not (free and wanted and confirm("May USB pods take the seats with no wired pod?", True)):
        return {}
    kind = choose(question, screens)
    kinds = {f"screens.controllers.{seat}": kind for seat in free}
    same = kind == settings.screens.controller
    return {"table.pods": list(SEATS), "usb.pods": free} | ({} if same else kinds)
