"""These are setup's questions. They find the parts and return settings, and write nothing."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from pi_app.app.settings import check_settings
from pi_app.config.kits import KITS, from_tables, kit_defaults
from pi_app.config.parse import WrongSetting
from pi_app.devices.drivers.usb.probe import Found
from pi_app.doctor.serial_readers import listen
from pi_app.errors import ParlourError
from pi_app.setup.asking import choose, confirm
from pi_app.setup.buttons import find_buttons
from pi_app.setup.hardware import Hardware
from pi_app.setup.screens import find_screens, try_screens
from pi_app.setup.settings_file import OTHER_PART_KEYS, POD_KEYS, settings_of, without
from pi_app.setup.settings_text import Values, assignment, nest
from pi_app.setup.usb_pods import find_usb_pods, seat_usb_pods

_LIGHTS = {
    "None": "none",
    "A string with a clock wire: SK9822 or APA102": "sk9822",
    "A WS2812B string or strip": "ws2812b",
    "A WS2811 string, as most 12 mm pixels are": "ws2811",
    "A WS2801 string": "ws2801",
}
_SERIAL_KINDS = {
    "An RDM6300, ID-12 or ID-20": "rdm6300",
    "A PN532": "pn532",
    "An Arduino that prints each tag's id": "lines",
    "A Pico with Parlour's bridge": "bridge",
}
_HEADER_READERS: dict[str, Values] = {
    "An RC522 on the Pi's SPI": {"reader.kind": "rc522"},
    "An RDM6300 on GPIO 14 and 15": {"reader.kind": "rdm6300", "reader.device": "auto"},
    "A PN532 on GPIO 14 and 15": {"reader.kind": "pn532", "reader.device": "auto"},
}
_CANNOT_BE_FOUND = ("screens.reset_pin",)
_NO_OTHER_PARTS = {"lights.chip": "none", "sound.buzzer_pin": "none"}


def interview(hardware: Hardware, old: Values) -> Values:
    """Returns the values for what is plugged in, with the old ones that name no part."""
    kept = without(old, (*POD_KEYS, *OTHER_PART_KEYS, "web.lan", "web.kiosk", "web.touch"))
    kept |= {key: old[key] for key in _CANNOT_BE_FOUND if key in old}
    pods = find_usb_pods(hardware, old.get("usb.devices", "auto"))
    if hardware.has_header:
        values = kept | find_screens(hardware, old.get("screens.bus", 1), bool(pods))
    elif pods:
        values = kept | {"table.kit": "usb-pods"}
    else:
        raise ParlourError(
            "This is not a Raspberry Pi, and it has no USB pod, so there are no parts to find. "
            "Name a kit with --kit, or try setup on emulated parts with --virtual."
        )
    values |= try_screens(hardware, values)
    values |= find_buttons(hardware, values)
    values["table.kit"] = _kit_by_buttons(values)
    values |= seat_usb_pods(values, old, pods)
    has_pods = bool(settings_of(values).table.pods)
    values |= _NO_OTHER_PARTS

    values = _fitting(values, partial(_lights, hardware, values, old, pods))
    values = _fitting(values, partial(_reader, hardware, old, pods))
    if hardware.has_header:
        values = _fitting(values, partial(_buzzer, values, old))
    web = from_tables(nest(old)).web  # the old kit may have turned these on
    kiosk = bool(old.get("web.kiosk", web.kiosk or web.touch or hardware.has_monitor()))
    kiosk = confirm("Will a TV or monitor show the board?", kiosk)
    touch = kiosk and confirm("Is it a touchscreen to play on?", web.touch)
    if kiosk and has_pods:
        values = _with_board(values)
    lan = bool(old.get("web.lan", web.lan or not has_pods))
    lan = not (has_pods or touch) or confirm("May phones take seats too?", lan)
    values |= {"web.lan": lan, "web.kiosk": kiosk, "web.touch": touch}
    return _without_defaults(values, kept)


def _with_board(values: Values) -> Values:
    """Asks whether there is a real board too, since pods would otherwise give orders for one."""
    on_paper = settings_of(values).on_paper
    if confirm("Will you move pieces on a real board as well?", on_paper) == on_paper:
        return values
    return values | {"table.board": "screen" if on_paper else "paper"}


def _kit_by_buttons(values: Values) -> str:
    """Returns the kit of a board with these buttons, since its screen looks like any other."""
    found = settings_of(values)
    for name, kit in KITS.items():
        board = kit_defaults(name)
        same = (board.table.pods, board.buttons.pins[1], board.screens.connection)
        ours = (found.table.pods, found.buttons.pins[1], found.screens.connection)
        if kit.spare_buttons and same == ours and not found.has_multiplexer:
            print(f"Those are the buttons of the kit {name}.")
            return name
    return found.table.kit


def _fitting(values: Values, ask: Callable[[], Values]) -> Values:
    """Asks about a part until the answer fits with the parts so far."""
    while True:
        wanted = values | ask()
        try:
            check_settings(settings_of(wanted))
        except WrongSetting as error:
            print(f"That does not fit. {error}.")
            print("Go on without it, and add it to the settings file afterwards.")
        else:
            return wanted


def _as_now(old: Values, keys: tuple[str, ...], key: str) -> dict[str, Values]:
    """Returns a first choice that keeps a part as the old file has it, if it has it."""
    if old.get(key, "none") == "none":
        return {}
    return {f"As now: {assignment(key, old[key])}": {k: old[k] for k in old if k.startswith(keys)}}


def _lights(hardware: Hardware, values: Values, old: Values, pods: list[Found]) -> Values:
    choices = _as_now(old, ("lights.",), "lights.chip")
    usual = old.get("lights.chip", kit_defaults(values["table.kit"]).lights.chip)
    for label, chip in sorted(_LIGHTS.items(), key=lambda item: item[1] != usual):
        choices[label] = {"lights.chip": chip, "lights.bus": old.get("lights.bus", 0)}
    chosen = choose("Which lights does it have? (For plain LEDs, see the manual.)", choices)
    usual = old.get("lights.connection", kit_defaults(values["table.kit"]).lights.connection)
    could_be_either = hardware.has_header and (pods or usual == "pod")
    if could_be_either and chosen["lights.chip"] not in ("none", "gpio"):
        on_pod = confirm("Are they wired to a USB pod, and not to the Pi?", usual == "pod")
        return chosen | {"lights.connection": "pod" if on_pod else "header"}
    return chosen


def _buzzer(values: Values, old: Values) -> Values:
    usual = kit_defaults(values["table.kit"]).sound.buzzer_pin
    pin = old.get("sound.buzzer_pin", usual)
    has_one = type(pin) is int
    pin = pin if has_one else 18
    return {"sound.buzzer_pin": pin} if confirm(f"Is a buzzer on GPIO {pin}?", has_one) else {}


def _reader(hardware: Hardware, old: Values, pods: list[Found]) -> Values:
    choices = _as_now(old, ("reader.",), "reader.kind")
    if any(pod.reader for pod in pods):
        choices["The RC522 on a USB pod"] = {"reader.kind": "pod"}
    choices["None"] = {}
    with hardware.wires(kit_defaults("screen-and-phones")) as wires:
        for keyboard in wires.inputs.keyboards():
            warning = "" if keyboard.is_reader else " (if this is a keyboard, it will stop typing)"
            device = "auto" if keyboard.is_reader else keyboard.name
            choices[f"On USB: {keyboard.name}{warning}"] = _reader_at("keyboard", device)
        for device in wires.serial.find("auto", False):
            if not any(wires.serial.same(device, pod.device) for pod in pods):
                choices[f"On USB: {device}"] = _reader_at("", device)
        choices |= _HEADER_READERS if hardware.has_header else {}
        chosen = choose("Which card reader does it have?", choices) if len(choices) > 1 else {}
        if chosen.get("reader.kind") == "":
            print("Listening to it. Hold a tag against it for a few seconds.")
            with suppress(Exception):  # pyserial raises several kinds
                chosen["reader.kind"] = listen(
                    wires.serial, chosen["reader.device"], hardware.pause
                ).kind
    if chosen.get("reader.kind") == "":
        chosen["reader.kind"] = choose("It did not say what it is. Which is it?", _SERIAL_KINDS)
    return chosen


def _reader_at(kind: str, device: str) -> Values:
    return {"reader.kind": kind, "reader.device": device}


def _without_defaults(values: Values, kept: Mapping[str, object]) -> Values:
    """Leaves out each new key that only repeats its kit."""
    settings = settings_of(values)
    for key in [key for key in values if key not in kept and key != "table.kit"]:
        fewer = {other: value for other, value in values.items() if other != key}
        with suppress(WrongSetting):
            values = fewer if settings_of(fewer) == settings else values
    return values
