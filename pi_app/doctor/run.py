"""One run of the doctor checks the machine, probes each part, and then runs the guided test."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from pi_app.config.preferences import with_preferences
from pi_app.config.settings import ReaderSettings, Settings
from pi_app.config.wiring import wiring
from pi_app.devices.drivers.usb.probe import Found, probe
from pi_app.devices.drivers.wires import Wires, pod_ports
from pi_app.devices.hardware import open_hardware
from pi_app.devices.led_layout import boards, led_names
from pi_app.doctor import access, guided_steps, machine, probes, readers, usb_pods
from pi_app.doctor.findings import Check, CheckStatus
from pi_app.doctor.games import check_games
from pi_app.doctor.guided import GuidedTest
from pi_app.doctor.guided_loop import HumanOperator, Operator, run_guided_test
from pi_app.doctor.narrator import check_narrator
from pi_app.doctor.report import Report
from pi_app.doctor.screens import probe_screens
from pi_app.errors import ParlourError
from pi_app.model.faults import Fault
from pi_app.store.reading import read_notes
from pi_app.system import paths
from pi_app.system.lock import HardwareBusy
from pi_app.words import Words

_ENGLISH = Words("en")
_PROBES = {
    "buttons": probes.buttons,
    "screens": probe_screens,
    "lights": probes.lights,
    "buzzer": probes.buzzer,
}
_FIXES = {
    "silent": "Check its wire and its ground. `parlour config` lists the pins.",
    "nobody": "If somebody was pressing, check the ground wire that the buttons share.",
    "crossed": "Swap the two wires, or their numbers under [buttons.pins].",
    "picture": "For noise or a cut frame, set the other kind in screens.controller or "
    "screens.controllers. For a wrong number, swap the plugs or correct screens.channels. "
    "If it is upside down, change screens.upside_down.",
    "colour": "If they are dark, check the chain's power, lights.chip, and that data enters at its "
    "input end. For another colour, correct lights.colour_order, or choose "
    '"Fix the colours" in the table\'s menu.',
    "no_tag": "Hold the tag flat and close. An RDM6300 reads only 125 kHz tags, and the others "
    "only 13.56 MHz. Check reader.kind and reader.device, and that a serial reader's TX goes to "
    "the Pi's RX.",
    "no_tune": "For silence, check sound.buzzer_pin, the driver's 5V and the transistor's legs. "
    "A buzzer that keeps to one pitch is an active one: fit a passive one.",
    "order": "Correct lights.segments and lights.skip. If all are dark from one LED on, check the "
    "joint before it. For plain LEDs, check lights.pins, and that each long leg faces its pin.",
}
_USB_PINS = "On a USB pod, left, OK and right join the Pico's pins 14, 15 and 16 to ground."
_SEEN = {
    "buttons": "Each button answered in its own place.",
    "screens": "Each screen showed its number and a whole frame.",
    "lights": "Each LED lit as it should, in its own place.",
    "reader": "It read a tag.",
    "buzzer": "The tune was heard.",
}
_UNCONFIRMED = {"reader": "Skipped.", "buzzer": "Played, but nobody said that they heard it."}


@dataclass
class DoctorRun:
    """This checks the parts named in `only`, and adds each result to the report."""

    settings: Settings
    report: Report
    only: Collection[str]
    guided: bool
    root: Path = Path("/")
    operator: Operator = field(default_factory=HumanOperator)
    state_dir: Path | None = None

    @property
    def _parts(self) -> list[str]:
        return [part for part in guided_steps.PARTS if part in self.only]

    @property
    def _wants_parts(self) -> bool:
        return bool(self._parts) or "usb" in self.only

    def check_machine(self, config: Path | None, state_dir: Path, *, virtual: bool) -> None:
        """Checks the board, the permissions, the stored games and the installed games."""
        model = None if virtual else machine.pi_model(self.root)
        wrong_board = not (virtual or model) and wiring(self.settings).header
        if "machine" not in self.only and not (wrong_board and self._wants_parts):
            return
        self.report.heading("The machine")
        if wrong_board:
            fix = (
                "Run this on the table's Pi, or try `parlour doctor --virtual` here. For USB pods "
                "on this computer, name their settings with --config."
            )
            self.report.add(Check(CheckStatus.FAIL, "Board", "This is not a Raspberry Pi.", fix))
        if "machine" not in self.only:
            return
        if not wrong_board:
            other = "Emulated" if virtual else "The settings need no Pi"
            found = model or f"{other}, so the Pi's own checks are left out."
            self.report.add(Check(CheckStatus.OK, "Board", found))
        self.report.add(Check(CheckStatus.OK, "Settings", str(config or "The reference build.")))
        if model:
            self.report.add(*access.check_groups(self.settings, self.root, access.User.current()))
            self.report.add(*machine.check_pi(self.settings, self.root))
        self.report.add(*access.check_state(state_dir, self.root))
        self.report.add(*check_games())

    def check_narrator(self) -> None:
        """Has the narrator speak. One that is off is left out, unless it was asked for."""
        if "narrator" in self.only and (self.settings.narrator.on or "machine" not in self.only):
            self.report.heading("The narrator")
            self.report.add(*check_narrator(self.settings, self.root))

    def check_emulated_parts(self) -> None:
        """Checks the parts on an emulated bench, with an emulated operator."""
        from pi_app.doctor.emulated_operator import EmulatedOperator

        if self._wants_parts:
            self.report.heading("The parts, emulated")
            operator = EmulatedOperator(self.settings)
            with closing(operator.bench.wires) as wires, _quiet_drivers():
                self._check_parts(
                    wires, operator.leds, operator, wires.seated_pods, in_terminal=False
                )

    def check_real_parts(self) -> None:
        """Checks the parts on this machine, unless another process has them."""
        on_a_pi = bool(machine.pi_model(self.root))
        if not self._wants_parts or (wiring(self.settings).header and not on_a_pi):
            return
        if not on_a_pi and self.settings.reader.kind == "none" and "machine" in self.only:
            # The search for a reader opens every serial device, which resets a 3D printer.
            self.only = [part for part in self.only if part != "reader"]
        self.report.heading("The parts")
        # The colour order may have been found at the table, which never writes the file.
        notes = read_notes(self.state_dir or paths.state_dir_to_read())
        self.settings = replace(self.settings, lights=with_preferences(self.settings, notes).lights)
        leds = led_names(self.settings.lights)
        try:
            with _quiet_drivers(), open_hardware(self.settings, root=self.root) as wires:
                if "usb" in self.only:
                    wires.pod_ports = wires.pod_ports or pod_ports(self.settings, self.root)
                seats = notes.get("usb.seats", {})
                self._check_parts(wires, leds, self.operator, seats, in_terminal=True)
        except HardwareBusy as error:
            # A running table is no fault, unless nothing that was asked for could be checked.
            status = CheckStatus.NOTE if "machine" in self.only else CheckStatus.FAIL
            self.report.add(Check(status, "Hardware", "In use, so not checked.", str(error)))
        except ParlourError as error:
            self.report.add(Check(CheckStatus.FAIL, "Hardware", "It cannot be opened.", str(error)))

    def _find_usb_pods(
        self, wires: Wires, operator: Operator, known: Mapping[str, int]
    ) -> tuple[list[Found], dict[str, int]]:
        """Returns what is on USB, and the seats of the pods that work."""
        plugged = probe(wires.pod_ports, operator.now, operator.pause) if wires.pod_ports else []
        seats = usb_pods.seat_pods(self.settings, plugged, known)
        needed = self.settings.usb.pods and {"buttons", "screens"} & {*self.only}
        if needed or (
            "usb" in self.only and (plugged or self.settings.uses_usb or not self._parts)
        ):
            self.report.add(*usb_pods.check_usb_pods(self.settings, plugged, seats))
        if not self.settings.uses_usb:
            wires.pod_ports = None
        return plugged, seats

    def _probe(
        self, part: str, wires: Wires, operator: Operator, plugged: Sequence[Found]
    ) -> probes.ProbeResults:
        if part == "lights" and self.settings.lights.on_a_pod:
            return usb_pods.probe_lights(plugged)
        if part != "reader":
            return _PROBES[part](self.settings, wires)
        if self.settings.reader.kind == "pod":
            return usb_pods.probe_reader(plugged)
        pods = [found.device for found in plugged if usb_pods.is_a_pod(found)]
        return readers.probe(self.settings, wires, operator.pause, pods)

    def _check_parts(
        self,
        wires: Wires,
        leds: Sequence[str | None],
        operator: Operator,
        known_seats: Mapping[str, int],
        *,
        in_terminal: bool,
    ) -> None:
        plugged, seats = self._find_usb_pods(wires, operator, known_seats)
        faults: set[Fault] = set()
        parts = self._parts
        for part in self._parts:
            for check, fault in self._probe(part, wires, operator, plugged):
                self.report.add(check)
                faults |= {fault} if fault else set()
                if part == "buzzer" and (
                    check.status is CheckStatus.FAIL or self.settings.sound.buzzer_pin is None
                ):
                    parts.remove(part)
        self.settings = self.settings.with_usb_pods(seats.values())
        dark = all(Fault("screen", number) in faults for number in self.settings.screen_numbers)
        if "screens" in parts and (dark or Fault("multiplexer") in faults) and not seats:
            parts.remove("screens")
        if "buttons" in parts and not self.settings.table.pods:
            parts.remove("buttons")
        if "lights" in parts and (Fault("lights") in faults or self.settings.lights.chip == "none"):
            parts.remove("lights")
        if "reader" in parts and (Fault("reader") in faults or self.settings.reader.kind == "none"):
            parts.remove("reader")
        if not parts:
            return
        if not self.guided:
            fix = "Run `parlour doctor` in a terminal to try each button, screen and LED."
            self.report.add(Check(CheckStatus.NOTE, "Walk", "Left out.", fix))
            return
        self.report.heading(
            "The walk: left and right choose, OK answers, holding left stops"
            if in_terminal
            else "The walk, by emulated fingers"
        )
        swaps = self.settings.lights.swap_boards and len(boards(self.settings.lights)) > 1
        test = GuidedTest(
            self.settings, leds, {}, frozenset(faults), operator.now(), parts=parts, ask_board=swaps
        )
        known = len(test.state.problems)
        announce = self._announce if in_terminal else lambda step: None
        settings = self.settings
        if "reader" not in parts:
            settings = replace(settings, reader=ReaderSettings())
        run_guided_test(test, settings, wires, operator, announce, seats)
        for part in parts:
            self.report.add(*_guided_checks(test, part, known))

    def _announce(self, step: guided_steps.GuidedStep) -> None:
        """Prints a step's question in the terminal, since the screens may be what is broken."""
        prompt = step.other_prompt or step.prompt
        said = [_ENGLISH.say(line) for line in prompt.lines]
        if step.button:
            said = [line for line in said if not line.startswith("Hold")]
        elif prompt.headline:
            said = [f"{_ENGLISH.say(prompt.headline)}: {said[0]}"]
        elif len(prompt.choices) > 1:
            said.append(f"[{' / '.join(_ENGLISH.say(c.label) for c in prompt.choices)}]")
        if not step.shows_pattern:
            self.report.ask(" ".join(said))


def _guided_checks(test: GuidedTest, part: str, known: int) -> Iterator[Check]:
    topic = part.capitalize()
    problems = [problem for problem in test.state.problems[known:] if problem.part == part]
    for problem in problems:
        fix = _FIXES.get(problem.kind) or _ENGLISH.say(problem.fix)
        if part == "buttons" and test.state.settings.usb.pods:
            fix = f"{fix} {_USB_PINS}" if test.state.settings.wired_pods else _USB_PINS
        yield Check(CheckStatus.FAIL, topic, _ENGLISH.say(problem.what), fix)
    if part not in test.finished:
        yield Check(CheckStatus.NOTE, topic, "The walk was stopped before the end.")
    elif part in test.state.unconfirmed:
        unseen = "Shown, but nobody said whether it looked right."
        yield Check(CheckStatus.NOTE, topic, _UNCONFIRMED.get(part, unseen))
    elif not problems:
        others = any(problem.part == part for problem in test.state.problems)
        yield Check(CheckStatus.OK, topic, "Those not named above work." if others else _SEEN[part])


@contextmanager
def _quiet_drivers() -> Iterator[None]:
    """Hides the drivers' warnings, which would only repeat the report."""
    logger, silence = logging.getLogger("pi_app.devices.drivers"), logging.NullHandler()
    logger.addHandler(silence)
    try:
        yield
    finally:
        logger.removeHandler(silence)
